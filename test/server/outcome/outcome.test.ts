import { describe, expect, it } from 'vitest';
import { block, crlf, described } from '../../support/drafts';

const outcomeOf = (text: string) => described(text).outcome;
const NEEDED = 'do-not-merge/release-note-label-needed';

describe('Prow', () => {
  it.each([
    ['', NEEDED],
    [block(' '), NEEDED],
    [block('**no**'), 'release-note-none'],
    [block('no_'), 'release-note'],
    [block('N/A'), 'release-note'],
    [block('Not an Action Required.'), 'release-note-action-required'],
    [`/kind deprecation\n${block('NONE')}`, NEEDED],
    ['**Release note**: <!-- a -->\n```\nNONE\n```', 'release-note-none'],
    ['**Release note**: <!-- <a> -->\n```\nNONE\n```', NEEDED],
    [`<!--\n${block('NONE')}\n-->\n${block()}`, 'release-note-none'],
  ])('labels %j as %s', (text, label) => expect(outcomeOf(text).noteLabel).toBe(label));

  it('trims as Go does', () => {
    expect(outcomeOf(block('\u0085a\ufeff\u00a0')).note).toBe('a\ufeff');
  });

  it.each([
    ['/kind Bug flake \r\n', ['kind/bug', 'kind/flake'], []],
    ['/kind  bug', ['kind/bug'], ['kind/']],
    ['/kind\n/sig node', [], ['kind/node']],
    ['/sight unseen', [], ['sig/unseen']],
    ['<!--\n/kind bug\n-->/sig node\n```\n/wg lts\n```', ['sig/node', 'wg/lts'], []],
    ['a\r/kind bug', [], []],
    ['@kubernetes/sig-cli-proposals @kubernetes/sig-nope-bugs', ['kind/design', 'sig/cli'], []],
  ])('reads the labels of %j', (text, labels, rejectedLabels) =>
    expect(outcomeOf(text)).toMatchObject({ labels, rejectedLabels }),
  );

  it('reads people and holds', () => {
    const text = '/ASSIGN @b a\n/unassign b\n/assign\n/assign c, d\n/cc  @org/team\n/hold on\n';
    expect(outcomeOf(text)).toMatchObject({ assignees: ['@me', 'a'], reviewers: ['org/team'], hold: true });
    expect(outcomeOf(`/hold cancel\n${text}`).hold).toBe(false);
  });
});

describe('the changelog generator', () => {
  it.each([
    [block('[Action Required] Use b.'), 'Use b.'],
    [block('* One\n  more.\n* Two\n  more.'), 'One\nmore.\n- Two\n  more.'],
    [`${crlf('```\na log\n```\n')}${block()}`, 'a log'],
    [crlf(`\`\`\`\na log\n\`\`\`\n${block('Mine.')}`), 'Mine.'],
    [`${block()}\n${block('n/a')}`, undefined],
    [`${block()}\nsee /release-note-none`, undefined],
    ['```release-note \nMine.\n```', undefined],
  ])('publishes %j as %j', (text, published) => expect(outcomeOf(text).changelog?.text).toBe(published));

  it.each([
    ['', 'A.', 'Uncategorized'],
    ['/kind dependency', 'A.', 'Dependency'],
    ['/kind flake regression', 'A.', 'Bug or Regression'],
    ['/kind bug', 'Action required: a.', 'Urgent Upgrade Notes'],
    ['/kind bug api-change', 'Action required: a.', 'API Change'],
  ])('files %j with %j under %s', (commands, note, section) => {
    expect(outcomeOf(`${commands}\n${block(note)}`).changelog?.section).toBe(section);
  });

  it('names the SIGs and reads the docs', () => {
    const docs = [
      '- [KEP]: https://github.com/kubernetes/enhancements/issues/1',
      '* Use - https://kubernetes.io/docs/a b',
      'http://a/%zz',
      'http://a b/',
    ];
    expect(
      outcomeOf(`/sig node cli api-machinery\n${block()}\n\`\`\`docs\n${docs.join('\n')}\n\`\`\``).changelog,
    ).toMatchObject({
      sigs: 'SIG API Machinery, CLI and Node',
      docs: [
        { description: '[KEP]', url: 'https://github.com/kubernetes/enhancements/issues/1', type: 'KEP' },
        { description: 'Use', url: 'https://kubernetes.io/docs/a b', type: 'official' },
      ],
    });
  });
});
