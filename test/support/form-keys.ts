/** Keys for a form on Kubernetes' template, which are pressed both in a real editor and without one. */
import { seeded } from './typist';

/** What stands at each stop, in their order. A label keeps its command. */
export function answersIn(text: string) {
  const plain = text.replace(/<!--[^]*?-->\n/g, '');
  const [top = '', labels = '', description = '', issue = '', , note = ''] = plain
    .split(/^#### .*$/m)
    .map((it) => it.trim());
  const [kind = '', ...sig] = labels.split('\n');
  return {
    title: top.replace(/^PR title: ?/, ''),
    kind: kind.trim(),
    sig: sig.join('\n'),
    description,
    issue,
    note: note.replace(/^```release-note\n|\n```$/g, ''),
  };
}

type Answers = Partial<ReturnType<typeof answersIn>>;

const TO_ISSUE = '⇥bug⇥node⇥Frees gadgets.⇥';

export const ROWS: [name: string, keys: string, expected: Answers][] = [
  ['a bare number', `${TO_ISSUE}310⇥Done.`, { issue: 'Fixes #310', note: 'Done.' }],
  [
    'Shift+Tab at a list',
    `${TO_ISSUE}310⇥⇤311⇥⇤⇤ Twice.`,
    { description: 'Frees gadgets. Twice.', issue: 'Fixes #311', note: '' },
  ],
  [
    'a sentence that ends in a number',
    '⇥⇥⇥Follow-up to #310⇥311⇥',
    { description: 'Follow-up to #310', issue: 'Fixes #311' },
  ],
  ['a sentence that ends in #word', '⇥⇥⇥Ask in #kubelet⇥⇥', { description: 'Ask in #kubelet', issue: 'N/A' }],
  [
    'Undo after Tab',
    '⇥⇥↶feature⇥node⇥',
    { kind: '/kind feature', sig: '/sig node', description: 'What changes, and why.' },
  ],
  ['Undo as the first key', '↶↶⇥fe⇥no⇥Frees.', { kind: '/kind feature', sig: '/sig node', description: 'Frees.' }],
  [
    'Escape, then Tab',
    '⎋⇥bug⇥⎋⇥Frees.⎋⇥310⇥',
    { kind: '/kind bug', sig: '/sig', description: 'Frees.', issue: 'Fixes #310' },
  ],
  [
    'whole lines',
    '⇥/kind bug⇥/sig no⇥Frees.⇥Fixes #310⇥',
    { kind: '/kind bug', sig: '/sig node', issue: 'Fixes #310' },
  ],
  ['a number with its mark', `${TO_ISSUE}#310⇥no⇥`, { issue: 'Fixes #310', note: 'NONE' }],
  ['no issue', `${TO_ISSUE}N/A⇥Ad⇥a pool.⇥⇥`, { issue: 'N/A', note: 'Added a pool.' }],
];

const WORDS = {
  title: ['Tidy pools', 'Mend it'],
  kind: ['fe', 'bug', '/kind cleanup'],
  sig: ['no', 'apps', '/sig cli'],
  description: ['Frees gadgets. ', 'Ask in #kubelet', 'Follow-up to #31'],
  issue: ['310', '#311', 'Fixes #312', 'N/A'],
  note: ['NONE', 'Mended a leak.'],
};
const STOPS = Object.keys(WORDS) as (keyof typeof WORDS)[];

/** What a stop may hold, if only its own answers were typed there. */
export const OWN_ANSWERS: Record<keyof typeof WORDS, RegExp> = {
  title: /^(?:Free gadgets|Tidy|Mend|pools|it| )*$/,
  kind: /^(?:\/kind|feature|fe|bug|cleanup| )*$/,
  sig: /^(?:\/sig|node|no|apps|cli|api-machinery| )*$/,
  description: /^(?:What changes, and why\.|Frees|gadgets\.|Ask|in|#kubelet|Follow-up|to|#31| )*$/,
  issue: /^(?:Fixes|#|31[012]|N\/A| )*$/,
  note: /^(?:NONE|Mended|a|leak\.| )*$/,
};

/** Random answers and keys. The typist keeps count of the stop, as someone does who is not looking. */
export function randomKeys(seed: number, length = 16) {
  const random = seeded(seed);
  /** The stop before each step that Undo takes back. */
  const past: number[] = [];
  let [keys, at, isTyped] = ['', 0, false];
  for (let count = 0; count < length; count++) {
    const move = '✎✎✎✎⇥⇥⇥⇥⇤⎋↶'.charAt(random(11));
    if (move === '✎' && !isTyped) {
      const words = WORDS[STOPS[at] ?? 'title'];
      const answer = words[random(words.length)] ?? '';
      past.push(...answer.split(' ').map(() => at));
      [keys, isTyped] = [keys + answer, true];
    } else if (move === '⎋') keys += move;
    else if (move === '↶') [keys, at, isTyped] = [keys + move, past.pop() ?? at, true];
    else {
      past.push(at);
      at = move === '⇤' ? Math.max(0, at - 1) : Math.min(STOPS.length - 1, at + 1);
      [keys, isTyped] = [keys + (move === '⇤' ? move : '⇥'), false];
    }
    // Where Undo has come back to is answered anew half of the time.
    if (move === '↶' && random(2) === 0) isTyped = false;
  }
  return keys;
}
