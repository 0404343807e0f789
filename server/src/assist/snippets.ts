import type { Description } from '../analysis/analysis';
import { parseDraft, sectionOf } from '../draft/draft';
import { noteBlock } from '../profile/built-in';
import type { Profile } from '../profile/profile';
import type { Role } from '../profile/roles';
import { appendParagraph, fillBlock } from '../rules/placement';
import { applyEdits, type Edit } from '../text/edits';
import { textOf } from '../text/span';

export interface Snippet {
  /** What one types to get it. */
  name: string;
  description: string;
  /** In the snippet syntax of the Language Server Protocol. */
  body: string;
}

const VERBS = ['Added', 'Changed', 'Fixed', 'Deprecated', 'Removed', 'Graduated'];

const choice = (stop: number, options: readonly string[]): string =>
  options.length === 0
    ? `$${stop}`
    : `\${${stop}|${options.map((option) => option.replace(/[\\,|]/g, '\\$&')).join(',')}|}`;

/** The words of a note, with tab stops from `first` on. */
export function noteSnippet({ dialect }: Profile, first = 1): string {
  const categories = Object.keys(dialect.categories);
  return categories.length > 0
    ? `[${choice(first, categories)}] \${${first + 1}:Component}: \${${first + 2}:What changed}.`
    : `${choice(first, VERBS)} \${${first + 1}:what users will notice}.`;
}

export const ACTION_SNIPPET = `ACTION REQUIRED: ${choice(1, VERBS)} \${2:what changed}. \${3:What to do before upgrading}.`;

/** The repository's template, with a tab stop in each section that expects an answer and has none. */
function templateSnippet({ profile, context }: Description): string {
  const text = profile.template.replace(/[\\$]/g, '\\$&');
  const template = parseDraft(text, profile, context.host);
  const answers: Partial<Record<Role, string>> = {
    kind: profile.wantsKind ? `/kind ${choice(1, profile.kinds)}` : undefined,
    description: '${2:What changes, and why.}',
    issues: `${choice(3, ['Fixes #', 'Related to #', 'N/A'])}$4`,
  };
  const edits = template.sections.flatMap((section): Edit[] => {
    const answer = section.role && section === sectionOf(template, section.role) ? answers[section.role] : undefined;
    const isBlank = textOf(template.authored, section.body).trim() === '';
    return answer && isBlank ? [appendParagraph(template, section, answer)] : [];
  });
  if (template.note) edits.push(fillBlock(template.note, noteSnippet(profile, 5)));
  return applyEdits(text, edits);
}

function blockSnippets(profile: Profile): Snippet[] {
  const { dialect } = profile;
  const block = (note: string): string => noteBlock(dialect, note);
  const cherryPick = `Cherry pick of #\${1:123} on release-\${2:1.0}.\n\n/kind ${choice(3, profile.kinds)}\n\n${block(noteSnippet(profile, 4))}`;
  return [
    { name: dialect.noteTag, description: 'A release note in its block', body: block(noteSnippet(profile)) },
    dialect.hasNone && { name: 'none', description: 'A block that says no note is needed', body: block('NONE') },
    dialect.prow && {
      name: 'action-required',
      description: 'A note that tells upgraders to act',
      body: block(ACTION_SNIPPET),
    },
    dialect.generator && { name: 'cherry-pick', description: 'The description of a cherry-pick', body: cherryPick },
  ].filter((snippet) => snippet !== false);
}

/** The snippets that suit the project and the draft. None of them adds a second note block. */
export function snippetsFor(description: Description): Snippet[] {
  const { profile, draft } = description;
  const docs = `\`\`\`docs\n- [${choice(1, ['KEP', 'Usage', 'Other doc'])}]: \${2:https://}\n\`\`\``;
  const isFresh = !draft.note && draft.sections.length === 0 && profile.template.trim() !== '';
  const wantsDocs = profile.dialect.generator && !draft.codeBlocks.some(({ info }) => info === 'docs');
  return [
    isFresh && { name: 'template', description: 'The whole pull request template', body: templateSnippet(description) },
    ...(profile.wantsNote && !draft.note ? blockSnippets(profile) : []),
    wantsDocs && { name: 'docs', description: 'A block of links to documentation', body: docs },
    { name: 'fixes', description: 'Close an issue on merge', body: 'Fixes #${1:number}' },
  ].filter((snippet) => snippet !== false);
}
