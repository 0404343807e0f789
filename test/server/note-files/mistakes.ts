/** Seeded note files. Relnote's verdict on each is tested, and compared with the real tool's where that is at hand. */
import { changeset, NOTE } from '../../support/note-files';

export interface Case {
  what: string;
  path?: string;
  text: string;
  /** `severity rule`. None for a sound file. */
  found?: string;
  /** The text, or the name, after the first fix. */
  mended?: string;
}

const POOL = '"@example/pool": patch';
const SOUND = changeset(POOL);
const VALUE = 'error note-file-value';
const INVALID = 'error note-file-invalid';
const LOST = 'error note-file-lost';
const NAME = 'error note-file-name';
const EMPTY = 'error note-file-empty';

export const CHANGESET_CASES: Case[] = [
  { what: 'a sound one', text: SOUND },
  { what: 'CRLF and single quotes', text: changeset("'@example/pool': minor").replaceAll('\n', '\r\n') },
  { what: 'a rule in the summary', text: `${SOUND}\n---\n\nMore.\n` },
  { what: 'a second package without a bump of its own', text: changeset(`${POOL}\n"@example/cache": none`) },
  { what: 'a mistyped package', text: changeset('"@example/pol": patch'), found: VALUE, mended: SOUND },
  { what: 'a package without its scope', text: changeset('pool: patch'), found: VALUE, mended: SOUND },
  { what: "the workspace's root", text: changeset('pools: patch'), found: VALUE },
  { what: 'a mistyped bump', text: changeset('"@example/pool": pach'), found: VALUE, mended: SOUND },
  { what: 'a bump with a capital', text: changeset('"@example/pool": Patch'), found: VALUE, mended: SOUND },
  { what: 'no bump', text: changeset('"@example/pool":'), found: VALUE },
  { what: 'a bare scoped name', text: changeset('@example/pool: patch'), found: INVALID, mended: SOUND },
  { what: 'no blank after the colon', text: changeset('"@example/pool":patch'), found: INVALID, mended: SOUND },
  { what: 'a package twice', text: changeset(`${POOL}\n${POOL}`), found: INVALID },
  { what: 'a list', text: changeset('- pool'), found: INVALID },
  { what: 'no front matter', text: `${NOTE}\n`, found: INVALID },
  { what: 'open front matter', text: `---\n${POOL}\n\n${NOTE}\n`, found: INVALID, mended: SOUND },
  { what: 'an empty file', text: '', found: INVALID },
  {
    what: 'an ignored package beside another',
    text: changeset(`${POOL}\n"@example/old": patch`),
    found: VALUE,
    mended: SOUND,
  },
  { what: 'only an ignored package', text: changeset('"@example/old": patch'), found: LOST },
  { what: 'text under the bump none', text: changeset('"@example/pool": none'), found: LOST },
  { what: 'text above the front matter', text: `${NOTE}\n${changeset(POOL, 'More.')}`, found: LOST },
  { what: 'no summary', text: changeset(POOL, ''), found: EMPTY },
  { what: 'another extension', path: '.changeset/owls.txt', text: SOUND, found: NAME, mended: 'owls.md' },
  { what: 'a subfolder', path: '.changeset/new/owls.md', text: SOUND, found: NAME, mended: '../owls.md' },
];

const misnamed = (name: string, mended?: string): Case => ({
  what: name,
  path: `news/${name}`,
  text: NOTE,
  found: NAME,
  mended,
});

export const TOWNCRIER_CASES: Case[] = [
  ...['310.bugfix.rst', '310.bugfix', '0310.feature.2.md', '+pools.doc.rst', '+pools.misc', 'v1.2.bugfix.rst'].map(
    (name) => ({ what: name, path: `news/${name}`, text: NOTE }),
  ),
  misnamed('310.fix.rst', '310.bugfix.rst'),
  misnamed('310.Bugfix.rst', '310.bugfix.rst'),
  misnamed('bugfix.310.rst', '310.bugfix.rst'),
  misnamed('310-bugfix.rst', '310.bugfix.rst'),
  misnamed('+pools.features.rst', '+pools.feature.rst'),
  misnamed('7.feat.rst', '7.feature.1.rst'),
  misnamed('310.rst'),
  misnamed('007.feature.md', '7.feature.1.md'),
  misnamed('new/310.bugfix.rst', '../310.bugfix.rst'),
  { what: 'an empty file', path: 'news/310.bugfix.rst', text: '\n', found: EMPTY },
];

const change = (body: string, more: Partial<Record<'kind' | 'time' | 'issue', string>> = {}) =>
  `kind: ${more.kind ?? 'Fixed'}\n${body}\ntime: ${more.time ?? '2026-03-04T10:00:00Z'}\ncustom:\n  Issue: ${more.issue ?? '310'}\n`;
const BODY = `body: ${NOTE}`;

export const CHANGIE_CASES: Case[] = [
  { what: 'a sound one', text: change(BODY) },
  { what: 'a block', text: change(`body: |-\n  pool: as in #7. ${NOTE}`) },
  { what: 'a time with a blank', text: change(BODY, { time: '2026-03-04 10:00:00' }) },
  { what: 'a kind in lower case', text: change(BODY, { kind: 'fixed' }), found: VALUE, mended: change(BODY) },
  { what: 'a kind by another word', text: change(BODY, { kind: 'Bugfix' }), found: VALUE, mended: change(BODY) },
  { what: 'no kind', text: change(BODY).replace('kind: Fixed\n', ''), found: VALUE },
  { what: 'a colon', text: change(`body: pool: ${NOTE}`), found: INVALID, mended: change(`body: "pool: ${NOTE}"`) },
  {
    what: 'a backtick first',
    text: change(`body: \`a\` ${NOTE}`),
    found: INVALID,
    mended: change(`body: "\`a\` ${NOTE}"`),
  },
  { what: 'bold first', text: change(`body: **a** ${NOTE}`), found: INVALID, mended: change(`body: "**a** ${NOTE}"`) },
  { what: 'a hash', text: change(`body: As in #7. ${NOTE}`), found: LOST, mended: change(`body: "As in #7. ${NOTE}"`) },
  { what: 'a hash first', text: change(`body: #7 ${NOTE}`), found: LOST, mended: change(`body: "#7 ${NOTE}"`) },
  { what: 'a key with a capital', text: change(`Body: ${NOTE}`), found: LOST, mended: change(BODY) },
  { what: 'a key twice', text: change(`${BODY}\nbody: More.`), found: INVALID },
  { what: 'no body', text: change('body:'), found: EMPTY },
  { what: 'a second document', text: `${change('body: More.')}---\n${change(BODY)}`, found: LOST },
  {
    what: 'a time without a zone',
    text: change(BODY, { time: '2026-03-04T10:00:00' }),
    found: VALUE,
    mended: change(BODY),
  },
  { what: 'a list as a field', text: change(BODY, { issue: '[310]' }), found: INVALID },
  { what: 'a word for a number', text: change(BODY, { issue: 'many' }), found: 'warning note-file-value' },
  { what: 'another extension', path: '.changes/unreleased/a.yml', text: change(BODY), found: NAME, mended: 'a.yaml' },
];

const FIXES = `fixes:\n  - ${NOTE}\n`;

export const RENO_CASES: Case[] = [
  { what: 'a prelude, a list and a bare text', text: `prelude: >\n  Pools.\n${FIXES}other: More.\n` },
  { what: 'a subfolder', path: 'releasenotes/notes/1.0/pools-0123456789abcdef.yaml', text: FIXES },
  { what: 'an unknown section', text: `fix:\n  - ${NOTE}\n`, found: VALUE, mended: FIXES },
  { what: 'a colon', text: 'fixes:\n  - Pools: closed.\n', found: INVALID, mended: 'fixes:\n  - "Pools: closed."\n' },
  {
    what: 'a literal first, over two lines',
    text: 'fixes:\n  - ``a`` is\n    closed.\n',
    found: INVALID,
    mended: 'fixes:\n  - >-\n    ``a`` is\n    closed.\n',
  },
  { what: 'a section twice', text: FIXES + FIXES, found: INVALID, mended: `${FIXES}  - ${NOTE}\n` },
  { what: 'an empty item', text: 'fixes:\n  -\n', found: EMPTY },
  {
    what: 'instructions',
    text: 'fixes:\n  - |\n    Add normal bug fixes here, or remove this section.\n',
    found: EMPTY,
  },
  { what: "another note's id", path: 'releasenotes/notes/pools-00000000000000aa.yaml', text: FIXES, found: NAME },
  {
    what: 'another extension',
    path: 'releasenotes/notes/a-0123456789abcdef.yml',
    text: FIXES,
    found: NAME,
    mended: 'a-0123456789abcdef.yaml',
  },
];

const ENTRY = `change_type: bug_fix\ncomponent: pkg/pool\nnote: ${NOTE}\nissues: [310]\n`;
const entry = (what: string, right: string, wrong: string, found: string, isMended = true): Case => ({
  what,
  text: ENTRY.replace(right, wrong),
  found,
  mended: isMended ? ENTRY : undefined,
});

export const CHLOGGEN_CASES: Case[] = [
  { what: 'a sound one', text: `${ENTRY}subtext: |\n  More.\n` },
  entry('a mistyped type', 'bug_fix', 'bugfix', VALUE),
  entry('a type that is not rendered', 'bug_fix', 'telemetry', VALUE, false),
  entry('a component without its folder', 'pkg/pool', 'pool', VALUE),
  entry('an issue with a hash', '[310]', '[#310]', INVALID),
  entry('an issue as text', '[310]', '["#310"]', VALUE),
  entry('an issue that is no list', '[310]', '310', VALUE),
  entry('no issue', '[310]', '[]', VALUE, false),
  entry('a mistyped key', 'note:', 'notes:', LOST),
  { what: 'an unknown changelog', text: `${ENTRY}change_logs: [api]\n`, found: VALUE },
  {
    what: 'the short extension',
    path: '.chloggen/a.yml',
    text: ENTRY,
    found: 'warning note-file-name',
    mended: 'a.yaml',
  },
];

const BLOCK = `\`\`\`release-note:bug\n${NOTE}\n\`\`\`\n`;

export const GO_CHANGELOG_CASES: Case[] = [
  { what: 'two blocks', text: `${BLOCK}\n${BLOCK}` },
  { what: 'a type that the template lacks', text: BLOCK.replace('bug', 'fix'), found: VALUE, mended: BLOCK },
  { what: 'no type', text: BLOCK.replace(':bug', ''), found: VALUE },
  { what: 'an indented block', text: `  ${BLOCK}`, found: INVALID, mended: BLOCK },
  { what: 'two backticks', text: BLOCK.slice(1), found: INVALID, mended: BLOCK },
  { what: 'an open block', text: BLOCK.slice(0, -4), found: INVALID, mended: BLOCK },
  { what: 'text outside', text: `${BLOCK}More.\n`, found: LOST },
  { what: 'an empty block', text: BLOCK.replace(NOTE, ''), found: EMPTY },
];

export const OWN_CASES: Case[] = [
  { what: 'a sound one', text: NOTE },
  { what: 'an unknown category', path: 'changes/310-fix.md', text: NOTE, found: NAME, mended: '310-fixed.md' },
  { what: 'another pattern', path: 'changes/pools.md', text: NOTE, found: NAME },
  { what: 'no text', text: '', found: EMPTY },
];
