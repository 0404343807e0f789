import type { Draft } from '../../draft/draft';
import { findDocsSource, readDocLinks } from '../../outcome/changelog-docs';
import { linesOf } from '../../text/lines';
import { findCovering, spanAt, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { SOURCES, structureRule, type Problem } from '../rule';

const IN_REPOSITORY = /^https?:\/\/github\.com\/[^/]+\/[^/]+\/(?:blob|tree)\/([^/\s]+)/;
const FIXED_REVISION = /^(?:[\da-f]{7,40}|v?\d+\.\d+\.\d+.*)$/;
const ATTEMPT =
  /https?:|www\.|\b[a-z\d-]{1,63}\.(?:io|com|org|dev)\/|#\d|^\W{0,4}(?:KEP|Usage|Other doc)\]:\s*(?!none|n\/a)\w/i;
const FORM = '`- [Usage]: URL`';

function lineProblem({ text }: Draft, span: Span): Problem | undefined {
  const content = textOf(text, span);
  const [link] = readDocLinks(text, span);
  if (!link) {
    const message = `The changelog will skip this line because it finds no URL in it. Write ${FORM}.`;
    return ATTEMPT.test(content) ? { span, message } : undefined;
  }
  const url = { start: span.start + content.indexOf('http'), end: span.end };
  if (/\s/.test(link.url) || (/[)>]\.?$/.test(link.url) && !/[(<]/.test(link.url)) || !/^https?:\/\//.test(link.url)) {
    const message = `The changelog will link to everything from \`http\` to the end of the line. Write ${FORM}, with nothing after it.`;
    return { span: url, message };
  }
  const [prefix = '', revision] = IN_REPOSITORY.exec(link.url) ?? [];
  if (revision === undefined || FIXED_REVISION.test(revision)) return undefined;
  return {
    span: spanAt(url.start + prefix.length - revision.length, revision.length),
    message: `This link will change or break as ${quote(revision)} moves on. Link to a commit: press \`y\` on the GitHub page.`,
  };
}

export const docsLink = structureRule({
  id: 'docs-link',
  severity: 'info',
  scope: 'generator',
  summary: 'A line of the `docs` block links to a branch or cannot be read, or the block swallows a later link.',
  why: 'The generator takes everything from `http` to the end of each line as the URL, and reads on to the last fence in the description.',
  source: SOURCES.generator,
  examples: [
    {
      wrong: '```docs\n- [Usage](https://example.com/gadgets)\n```',
      right: '```docs\n- [Usage]: https://example.com/gadgets\n```',
    },
  ],
  *check({ draft, outcome }) {
    const source = findDocsSource(draft.text);
    const block = source && findCovering(draft.codeBlocks, source.start);
    // The links of a pull request without a note are never published.
    if (!source || block?.info !== 'docs' || outcome.noteLabel === 'release-note-none') return;
    for (const line of linesOf(draft.lines, source)) {
      const span = trimmed(draft.text, line);
      if (line.start < block.end) {
        const problem = lineProblem(draft, span);
        if (problem) yield problem;
      } else if (readDocLinks(draft.text, span).length > 0) {
        yield {
          span,
          message:
            'The changelog will list this as documentation, because it reads from the `docs` block to the last fence. Move the `docs` block below the other code blocks.',
        };
        return;
      }
    }
  },
});
