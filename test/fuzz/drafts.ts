/** Generators of drafts: plausible ones with mistakes, and noise made of everything that the patterns look for. */
import fc from 'fast-check';

const oneOf = (...choices: string[]) => fc.constantFrom(...choices);

const COMMANDS = oneOf(
  ...['/kind bug', '/kind feature', '/kind deprecation', '/kind flake', '/sig node', '/area kubelet', '/hold'],
  ...[
    ' /kind bug',
    '> /kind cleanup',
    '/Kind bug',
    '/kind/bug',
    '/sig-apps',
    '/kind  bug',
    '/kind bug, flake',
    '/kind',
  ],
  ...[
    '/kind bug /sig node',
    '/sig nod',
    '/knid bug',
    '/cleanup',
    '/approve',
    '/assign @a, @b',
    '/cc @a look',
    'sig/apps',
  ],
  ...[
    '/area kubelte',
    '/label refacter',
    '/release-note-none',
    '@kubernetes/sig-node-bugs',
    '\t/assign @a',
    '- /sig cli',
    '<!-- a -->/cc @a',
  ],
);
const PROSE = oneOf(
  ...[
    'Frees idle gadgets.',
    '🐳 池 é naïve 👩‍👩‍👧',
    'Fixes #7',
    '🐳 Fixes #7, #8 and #9',
    'Fixes #7/#8, 9',
    'Fixes #',
    '- Fixes #NONE',
    'Fixes#7',
  ],
  ...['池 fixes issue #8', 'This does not fix #7.', 'Fixes [x](https://github.com/a/b/issues/3)', 'KEP: <link>', 'No'],
  ...[
    '<!-- a hint -->',
    '<!--\n/hold\n-->',
    '<!-- open',
    '```\nlog 🐳\n```',
    '```sh\n/kind flake\n```',
    '    indented',
  ],
  ...[
    'Use a ```release-note``` block.',
    '```docs\n- [KEP]: https://github.com/a/b/blob/main/c\n```',
    '**Release note**:',
  ],
  ...['Cherry pick of #7 on release-1.30.', 'Fixes kubernetes/enhancements#1', ''],
);
const HEADINGS = oneOf(
  '#### What type of PR is this?',
  '**What this PR does / why we need it**:',
  '#### Which issue(s) this PR fixes:',
  '#### Does this PR introduce a user-facing change?',
);
const NOTES = oneOf(
  ...[
    'NONE',
    'N/A',
    'None.',
    'No changes for users',
    '',
    'TBD',
    'Fixed a leak.',
    'fix a 🐳 leak in k8s',
    'Add --pool to <node>/池',
  ],
  ...[
    '- Added a.\n- Removed b.',
    'Action-required: use `b`.',
    'No action required.',
    'Pools\n===\nAdded a pool.',
    'ACTION REQUIRED',
    'A:\n```sh\nb\n```',
    '# A\nb',
  ],
);
const OPENINGS = oneOf(
  ...[
    '```release-note\n',
    '```release-note\n',
    '```release-note\n',
    '```release-note \n',
    '``` release-note\n',
    '```release-note ',
  ],
  ...[
    '```Release Notes\n',
    '~~~release-note\n',
    '  ```release-note\n',
    '```\n',
    '````release-note\n',
    'Note: ```release-note\n',
  ],
);
const CLOSINGS = oneOf('\n```', '\n```', '\n```', '\n```', '```', '\n  ```', '\n~~~', '\n````', '', '\n``` text');
const BLOCK = fc.tuple(OPENINGS, NOTES, CLOSINGS).map((parts) => parts.join(''));

function withLineEnds(text: fc.Arbitrary<string>) {
  const endings = fc.oneof(
    fc.constant(['\n']),
    fc.constant(['\r\n']),
    fc.array(oneOf('\n', '\r\n'), { minLength: 2, maxLength: 7 }),
  );
  return fc.tuple(text, endings).map(([content, ends]) => {
    let line = 0;
    return content.replace(/\n/g, () => ends[line++ % ends.length] ?? '');
  });
}

export const plausibleDraft = withLineEnds(
  fc
    .array(fc.tuple(fc.oneof(COMMANDS, PROSE, HEADINGS, BLOCK), oneOf('\n', '\n\n', '\n\n')), { maxLength: 12 })
    .map((parts) => parts.flat().join('')),
);

export const TOKENS = [
  ...[
    '`',
    '``',
    '```',
    '~~~',
    '```release-note',
    '```release-notes',
    '```docs\n',
    '```dev-release-note',
    'Release note**:',
    'NONE',
  ],
  ...[
    '<!--',
    '-->',
    '<',
    '>',
    '<a>',
    '<pre>',
    '[a](',
    '[',
    ']',
    '(',
    ')',
    '*',
    '* ',
    '- ',
    '**',
    '_',
    '#',
    '#### ',
    '\\',
    '|',
    '1. ',
    '> ',
  ],
  ...[
    '\n',
    '\r\n',
    '\r',
    ' ',
    '\t',
    '\u00a0',
    '\ufeff',
    '\0',
    '\ud83d',
    '🐳',
    '池',
    'a',
    'A',
    'aB',
    '1',
    '.',
    ':',
    ',',
    '-',
    '/',
    '@',
    '"',
  ],
  ...[
    '/kind',
    '/kind x\n',
    '/sig ',
    '/assign @a',
    '/cc',
    '/hold\n',
    ' /kind bug\n',
    '/kind bug, flake\n',
    '/release-note-none',
    '@kubernetes/sig-',
  ],
  ...[
    'fixes ',
    'Fixes #\n',
    'Fixes #1',
    '#1, ',
    '/#1',
    ', 1',
    '\n===',
    'a/b',
    'a/b#1',
    'GH-1',
    'http',
    'https://github.com/a/b/issues/1',
    'not ',
    'action required ',
  ],
  ...[
    '#### What type of PR is this?\n',
    '**Release note**:\n',
    '#### Which issue(s) this PR fixes:\n',
    'Automatic merge from submit-queue\n',
  ],
  ...[
    '<!-- relnote-disable-next-line -->\n',
    '<!-- relnote-disable x -->',
    `\n${'-'.repeat(24)} >8 ${'-'.repeat(24)}\n`,
    'Cherry pick of #1 ',
  ],
  ...[
    '<!-- a bot -->',
    '<details>',
    '## Summary by Sourcery\n',
    'Made with [a](http',
    'Changelog: a\n',
    "'''",
    'a\\n\\n',
  ],
  ...['```release-note\nNONE\n```\n', '<link>', '--a ', 'k8s ', 'Add a. ', 'x-by: '],
  ...[
    '> ```\nb\n',
    '> > > # a\nb\n',
    '- - - - a\n',
    'Automatic merge from submit-queue\nx\nFixes #\n ```release-note\nfix\n```\n',
  ],
];

export const noise = fc.array(oneOf(...TOKENS), { maxLength: 60 }).map((tokens) => tokens.join(''));

/** The places where a long run of one token meets different patterns. */
export const SURROUNDINGS: Record<string, (run: string) => string> = {
  alone: (run) => run,
  'in a note': (run) => `/kind bug\n\`\`\`release-note\nAdd ${run} x\n\`\`\`\n`,
  'in docs': (run) =>
    `\`\`\`release-note\nAdded x.\n\`\`\`\n\`\`\`docs\n${run}x http://a${run.slice(0, run.length / 8)}\n\`\`\`\n`,
  'after a command': (run) => `/kind ${run}x`,
  'after a login': (run) => `/cc @a ${run}x`,
  'under a heading': (run) => `#### Does this PR introduce a user-facing change?\nFixes #1${run}x`,
};

export const runOf = (token: string, length: number) => token.repeat(Math.floor(length / token.length));
