import type { Draft } from '../../draft/draft';
import { findDocsSource, readDocLinks } from '../../outcome/changelog-docs';
import { linesOf } from '../../text/lines';
import { findCovering, textOf, trimmed, type Span } from '../../text/span';
import { quote } from '../../text/words';
import { SOURCES, structureRule, type Problem } from '../rule';

/**
 * A link into a repository, up to its branch, tag or commit: `https://github.com/a/b/blob/main`.
 */
const IN_REPOSITORY = /^https?:\/\/github\.com\/[^/]+\/[^/]+\/(?:blob|tree)\/(?<revision>[^/\s]+)/;
/** A commit's hash, or a version's tag such as `v1.2.3`. */
const FIXED_REVISION = /^(?:[\da-f]{7,40}|v?\d+\.\d+\.\d+.*)$/;
/** A part of an address, such as `www.` or `kep.k8s.io/`, or an issue's number. */
const ADDRESS = /https?:|www\.|\b[a-z\d-]{1,63}\.(?:io|com|org|dev)\/|#\d/i;
/** One of the template's labels with an answer after it, such as `- [KEP]: 1234`. */
const ANSWERED_LABEL = /^\W{0,4}(?:KEP|Usage|Other doc)\]:\s*(?!none|n\/a)\w/i;
const FORM = '`- [Usage]: URL`';

/** Whether the generator took in more than a URL, as with the `)` of a Markdown link. */
function isMisread(url: string): boolean {
  const hasStrayBracket = /[)>]\.?$/.test(url) && !/[(<]/.test(url);
  return /\s/.test(url) || hasStrayBracket || !/^https?:\/\//.test(url);
}

/** The problem with a link to a branch. `start` is the URL's offset. */
function branchProblem(url: string, start: number): Problem | undefined {
  const match = IN_REPOSITORY.exec(url);
  const revision = match?.groups?.revision;
  if (!match || revision === undefined || FIXED_REVISION.test(revision)) {
    return undefined;
  }
  const end = start + match[0].length;
  return {
    span: { start: end - revision.length, end },
    message: `This link will change or break as ${quote(revision)} moves on. Link to a commit: press \`y\` on the GitHub page.`,
  };
}

function lineProblem({ text }: Draft, span: Span): Problem | undefined {
  const content = textOf(text, span);
  const [link] = readDocLinks(text, span);
  if (!link) {
    const isMeantAsLink = ADDRESS.test(content) || ANSWERED_LABEL.test(content);
    const message = `The changelog will skip this line because it finds no URL in it. Write ${FORM}.`;
    return isMeantAsLink ? { span, message } : undefined;
  }

  const urlStart = span.start + content.indexOf('http');
  if (isMisread(link.url)) {
    const message = `The changelog will link to everything from \`http\` to the end of the line. Write ${FORM}, with nothing after it.`;
    return { span: { start: urlStart, end: span.end }, message };
  }
  return branchProblem(link.url, urlStart);
}

export const docsLink = structureRule({
  id: 'docs-link',
  severity: 'info',
  scope: 'generator',
  summary:
    'A line of the `docs` block links to a branch or cannot be read, or the block swallows a later link.',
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
    if (!source) {
      return;
    }
    const block = findCovering(draft.codeBlocks, source.start);
    // The links of a pull request without a note are never published.
    if (block?.info !== 'docs' || outcome.noteLabel === 'release-note-none') {
      return;
    }

    for (const line of linesOf(draft.lines, source)) {
      const span = trimmed(draft.text, line);
      if (line.start < block.end) {
        const problem = lineProblem(draft, span);
        if (problem) {
          yield problem;
        }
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
