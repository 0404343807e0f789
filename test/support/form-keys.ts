/** Keys for a form, which are pressed both in a real editor and without one. */
import { SHAPES, kubernetesTemplate } from './templates';

/** What stands at each stop of Kubernetes' template, in their order. A label keeps its command. */
export function answersIn(text: string) {
  const plain = text.replace(/<!--[^]*?-->\n/g, '');
  const [top = '', labels = '', description = '', issue = '', remarks = '', note = ''] = plain
    .split(/^#### .*$/m)
    .map((it) => it.trim());
  const [kind = '', ...sig] = labels.split('\n');
  return {
    title: top.replace(/^PR title: ?/, ''),
    kind: kind.trim(),
    sig: sig.join('\n'),
    description,
    issue,
    remarks,
    note: note.replace(/^```release-note\n|\n```$/g, ''),
  };
}

type Answers = Partial<ReturnType<typeof answersIn>>;

export const TO_ISSUE = '⇥bug⇥node⇥Frees gadgets.⇥';

export const ROWS: [name: string, keys: string, expected: Answers][] = [
  ['a bare number', `${TO_ISSUE}310⇥⇥Done.`, { issue: 'Fixes #310', remarks: '', note: 'Done.' }],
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
  ['a sentence that ends in #word', '⇥⇥⇥Ask in #kubelet⇥n⇥', { description: 'Ask in #kubelet', issue: 'N/A' }],
  ['Tab alone', '⇥⇥⇥⇥⇥⇥⇥⇥', { kind: '/kind', sig: '/sig', description: '', remarks: '', note: '' }],
  ['Undo as the first key', '↶↶⇥fe⇥no⇥Frees.', { kind: '/kind feature', sig: '/sig node', description: 'Frees.' }],
  [
    'whole lines',
    '⇥/kind bug⇥/sig no⇥Frees.⇥Fixes #310⇥',
    { kind: '/kind bug', sig: '/sig node', issue: 'Fixes #310' },
  ],
  ['a number with its mark', `${TO_ISSUE}#310⇥⇥no⇥`, { issue: 'Fixes #310', note: 'NONE' }],
  ['no issue', `${TO_ISSUE}N/A⇥⇥Ad⇥a pool.⇥⇥`, { issue: 'N/A', note: 'Added a pool.' }],
];

/** A stop, told by the template's own words and not by the code that is under test. */
export interface Place {
  /** What the typist writes there. Each leaves its `trace`, and no other place's answer does. */
  answers: string[];
  trace: RegExp;
  /** The answer belongs after the first and before the second. An empty one is the start or the end. */
  between: [string, string];
  /** Words of the template to click on, after which Tab leads here. */
  landmark?: string;
}

const words = (word: string, between: Place['between'], landmark?: string): Place => ({
  answers: [word, `${word} and ${word}.`, `${word}\n`, `See #31 for ${word}`],
  trace: new RegExp(word, 'g'),
  between,
  landmark,
});
/** Below an item, Enter and Tab begin a nested one. */
const item: typeof words = (...place) => ({ ...words(...place), answers: words(...place).answers.slice(0, 2) });
const issue = (between: Place['between'], landmark?: string): Place => ({
  answers: ['777', '#777', 'Fixes #777', 'Related to #777'],
  trace: /777/g,
  between,
  landmark,
});
const box = (label: string): Place => ({ answers: ['x', ' '], trace: /(?!)/g, between: ['', label] });
const title: Place = { answers: ['tansy', 'tansy too'], trace: /tansy/g, between: ['PR title:', '\n'] };

export interface Form {
  repository?: string;
  template: string;
  places: Place[];
  /** Lines that must come through any typing, but for a tick. */
  keeps: string[];
}

const kubernetes = (slot: string): Form => ({
  repository: 'kubernetes/kubernetes',
  template: kubernetesTemplate(slot),
  keeps: ['#### Special notes for your reviewer:', '```release-note', '```docs'],
  places: [
    title,
    {
      answers: ['flak', '/kind flake'],
      trace: /flak(?!e\n\/kind reg)/g,
      between: ['regression\n-->', '/sig'],
      landmark: 'What type',
    },
    { answers: ['wind', '/sig windows'], trace: /wind/g, between: ['/sig', '#### What this'] },
    words('alder', ['why we need it:', '#### Which'], 'why we need it:'),
    issue(['#### Which', '#### Special'], 'related to:'),
    words('birch', ['#### Special', '#### Does'], 'Special notes'),
    words('cedar', ['```release-note', '#### Additional'], 'user-facing'),
    words('daisy', ['```docs', ''], 'Additional documentation'),
  ],
});

export const FORMS: Record<string, Form> = {
  kubernetes: kubernetes(''),
  kubernetesWithSlot: kubernetes('Fixes #'),
  commentsAbove: {
    template: SHAPES.commentsAbove,
    keeps: ['<!-- Explain how you tried it. -->\n#### Testing', '] I wrote this myself.'],
    places: [
      title,
      words('alder', ['#### Description', '<!-- Its number'], '#### Description'),
      issue(['#### Tracking issue', '<!-- Explain'], '#### Tracking'),
      words('birch', ['#### Testing', '<!-- Do not'], '#### Testing'),
      box('I wrote'),
    ],
  },
  instructions: {
    template: SHAPES.instructions,
    keeps: ['\n\n---\n\nBy sending this change you agree to the licence.'],
    places: [
      title,
      item('alder', ['# Aim', '## Approach'], '# Aim'),
      words('birch', ['## Approach', '## Trials'], '## Approach'),
      item('cedar', ['## Trials', '---'], '## Trials'),
    ],
  },
  boldLabels: {
    template: SHAPES.boldLabels,
    keeps: ['**Tried on**\n', '] Ran the formatter.\n', '] Ran the tests.'],
    places: [
      title,
      issue(['**Links**', '**Summary:**'], '**Links'),
      words('alder', ['**Summary:**', '**Tried on**']),
      words('birch', ['**Tried on**', '**Checklist**'], '**Tried on**'),
      box('Ran the formatter'),
      box('Ran the tests'),
    ],
  },
  noHeadings: {
    template: SHAPES.noHeadings,
    keeps: ['\n\nBefore you send it, make sure that:\n', '] I signed the agreement.\n', '] The tests pass.'],
    places: [
      title,
      words('alder', ['\n\n', 'Before you']),
      issue(['\n\n', 'Before you']),
      box('I signed'),
      box('The tests'),
    ],
  },
  issueInChecklist: {
    template: SHAPES.issueInChecklist,
    keeps: ['(put the number in place of xxxx)\n', '] Added tests.'],
    places: [title, words('alder', ['\n\n', '- [']), box('(put'), issue(['- [', '(put']), box('Added tests')],
  },
  fields: {
    template: SHAPES.fields,
    keeps: ['\nRisk level:', '\nIssue: ', '\n\nThank you for your work.'],
    places: [
      title,
      words('alder', ['Description:', 'Risk level:']),
      words('birch', ['Risk level:', 'Issue:']),
      issue(['Issue:', 'Thank you']),
    ],
  },
  questions: {
    template: SHAPES.questions,
    keeps: ['* **Why is that needed?**\n', '\n* **Anything else**:'],
    places: [
      title,
      words('alder', ['a feature)', '* **Why'], 'What does it'),
      words('birch', ['needed?**', '* **Anything'], 'Why is that'),
      words('cedar', ['else**:', ''], 'Anything'),
    ],
  },
};

function rangeOf(text: string, [above, below]: Place['between']) {
  const start = text.indexOf(above) + above.length;
  return { start, end: below === '' ? text.length : text.indexOf(below, start) };
}

/** What is wrong with a text that was typed into a form, in words. */
export function misplacedIn(text: string, { places, keeps }: Form) {
  const strays = places.flatMap(({ trace, between }) => {
    const { start, end } = rangeOf(text, between);
    const outside = [...text.matchAll(trace)].filter(({ index }) => index < start || index >= end);
    return outside.map(([word]) => `${word} is not between ${JSON.stringify(between)}`);
  });
  const lost = keeps.filter((line) => !text.includes(line)).map((line) => `${line} is lost`);
  const damaged = text.match(/^- \[(?![ x]\]).*/gm) ?? [];
  return [...strays, ...lost, ...damaged];
}

/** What the typist of a seed can do, in an editor or in a model of one. */
export interface Keyboard {
  /** Does not wait for the editor. */
  hurry(keys: string): Promise<unknown>;
  click(words: string): Promise<unknown>;
  /** Waits for the editor, presses Undo, and waits again. */
  undo(): Promise<unknown>;
  reload(): Promise<unknown>;
}

/** Random answers, keys and clicks. The typist keeps count of the stop, as someone does who is not looking. */
export async function typeAtRandom(
  keyboard: Keyboard,
  { places }: Form,
  random: (limit: number) => number,
  moves: string,
) {
  let at = 0;
  let isAnswered = false;
  async function goByClick(target: number) {
    const index = places.findLastIndex(({ landmark }, it) => it <= target && landmark !== undefined);
    await keyboard.click(places[index]?.landmark ?? 'PR title:');
    await keyboard.hurry('⇥');
    at = Math.max(0, index);
  }
  for (let count = 0; count < 18; count++) {
    const move = moves.charAt(random(moves.length));
    const { answers = [] } = places[at] ?? {};
    if (move === '✎' && !isAnswered) await keyboard.hurry(answers[random(answers.length)] ?? '');
    else if (move === '☞') await goByClick(random(places.length));
    else if (move === '⟳') await keyboard.reload();
    else if (move === '↶') {
      // Undo also moves the cursor, so the typist looks for the place again.
      await keyboard.undo();
      await goByClick(at);
    } else if (move === '⇤' ? at > 0 : at < places.length - 1) {
      await keyboard.hurry(move === '⇤' ? move : '⇥');
      at += move === '⇤' ? -1 : 1;
    } else continue;
    if (move !== '⟳') isAnswered = move === '✎' && !isAnswered;
  }
}
