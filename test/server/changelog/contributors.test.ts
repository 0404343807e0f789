import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { draftChangelog, listReview, planDraft, takeStep } from '../../../server/src/service';
import { applyEdits } from '../../../server/src/text/edits';
import { changelogIn, changelogOf, ledgerOf, serviceAt, written } from '../../support/changelogs';
import { PROJECT, SITE } from '../../support/histories';
import { commit, git, repositoryWith, write } from '../../support/repositories';

const OLD = '## [1.0.0] - 2025-03-01\n\n### Added\n\n- Add pools (#1)\n';
const FIXED = '### Fixed\n\n- Idle gadgets no longer leak (#7)\n\n';
const HEADING = '## [1.1.0] - 2025-06-03\n\n';
const UNRELEASED = '## [Unreleased]\n\n';
const link = (label: string, from: string, to: string) => `[${label}]: ${SITE}/compare/${from}...${to}\n`;
const LINKS = `\n${link('Unreleased', 'v1.0.0', 'HEAD')}${link('1.0.0', 'v0.9.0', 'v1.0.0')}`;

const changing = (root: string, message: string, text: string) => commit(root, message, { 'CHANGELOG.md': text });

/** The changelog goes through the earlier texts, the last of which is tagged, and then through the later ones. */
function projectOf(earlier: string[], ...later: string[]) {
  const root = repositoryWith({}, { origin: `https://github.com/${PROJECT}.git` });
  for (const text of earlier) changing(root, 'Add pools (#1)', text);
  git(root, 'tag', 'v1.0.0');
  for (const [index, text] of later.entries()) changing(root, `Fix the leak (#${index + 2})`, text);
  return root;
}

describe('a release of what contributors wrote', () => {
  const kept = () =>
    commit(projectOf([UNRELEASED + OLD + LINKS], UNRELEASED + FIXED + OLD + LINKS), 'Fix the upload job (#3)');

  it('takes their entries, moves the links on, and names what has no entry', async () => {
    const root = kept();
    const { said, severities } = await changelogOf(root, { write: true, release: 'v1.1.0' });
    const links =
      link('Unreleased', 'v1.1.0', 'HEAD') + link('1.1.0', 'v1.0.0', 'v1.1.0') + link('1.0.0', 'v0.9.0', 'v1.0.0');
    expect(changelogIn(root)).toBe(`${UNRELEASED}${HEADING}${FIXED}${OLD}\n${links}`);
    expect(said.split('\n')).toEqual([
      'no entry: #3 `Fix the upload job`',
      'Moved 1 entry from "Unreleased" to 1.1.0 in CHANGELOG.md. 1 merged change has no entry.',
    ]);
    expect(severities).toEqual(['info']);
  });

  it('adds nothing without a release, or when it is cut again', async () => {
    const root = kept();
    const before = changelogIn(root);
    expect(await written(root)).toBe(before);
    const cut = await written(root, 'v1.1.0');
    expect(await written(root, 'v1.1.0')).toBe(cut);
  });

  it('takes in an entry that was written after the cut', async () => {
    const root = kept();
    const cut = await written(root, 'v1.1.0');
    changing(root, 'Add a tap (#4)', cut.replace(UNRELEASED, '$&### Added\n\n- Pools have taps (#4)\n\n'));
    expect(await written(root, 'v1.1.0')).toBe(cut.replace(HEADING, '$&### Added\n\n- Pools have taps (#4)\n\n'));
  });

  it('prints their section, and accounts for each commit', async () => {
    const root = kept();
    expect((await changelogOf(root, { release: 'next' })).text).toBe(`## [1.0.1] - 2025-06-03\n\n${FIXED.trimEnd()}\n`);
    expect(await ledgerOf(root)).toEqual([
      'left out nobody wrote an entry: Fix the upload job (#3)',
      'listed by an entry that it wrote: Fix the leak (#2)',
    ]);
  });

  it('offers each change with no entry in the review', async () => {
    const root = kept();
    const service = serviceAt(root);
    const query = { folder: root, today: '2025-06-03' };
    expect((await planDraft(service, query)).release?.tag).toBe('v1.0.1');
    const { section } = await draftChangelog(service, { ...query, release: 'v1.1.0', isOnline: false });
    const text = applyEdits(changelogIn(root), section ? [section.edit] : []);
    const target = { path: join(root, 'CHANGELOG.md'), text, version: '1.1.0', missing: section?.missing ?? [] };
    const [item] = (await listReview(service, target)).sections.flatMap(({ items }) => items);
    const { edit } = await takeStep(service, {
      ...target,
      step: { id: item?.id ?? '', action: 'accept', text: 'Uploads work' },
    });
    expect(applyEdits(text, edit ? [edit] : [])).toBe(text.replace('leak (#7)\n', '$&- Uploads work (#3)\n'));
  });

  it('refuses entries that came after the tag', async () => {
    const root = kept();
    git(root, 'tag', 'v1.1.0');
    changing(root, 'Add a tap (#4)', changelogIn(root).replace('(#7)\n', '$&- Taps no longer drip (#4)\n'));
    const { notices } = await changelogOf(root, { write: true, release: 'v1.1.0' });
    expect(notices.at(-1)).toEqual({
      message: expect.stringContaining('goes beyond v1.1.0') as string,
      isFailure: true,
    });
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  it('asks whose a section is that has prose and no list', async () => {
    const prose = '### Fixed\n\nIdle gadgets no longer leak.\n\n';
    const root = projectOf([OLD], UNRELEASED + prose + OLD);
    expect((await changelogOf(root, { write: true, release: 'v1.1.0' })).said).toContain('Set changelog.entriesBy');
    write(root, { '.relnote.yaml': 'changelog: { entriesBy: contributors }' });
    expect(await written(root, 'v1.1.0')).toBe(HEADING + prose + OLD);
  });

  it('names an entry that was merged into the last release by mistake', async () => {
    const root = kept();
    changing(root, 'Add a tap (#4)', changelogIn(root).replace('pools (#1)\n', '$&- Add taps (#4)\n'));
    expect((await changelogOf(root)).said).toContain(
      '#4 `Add a tap` put its entry under 1.0.0, which was released without it.',
    );
  });
});

describe('what a cut leaves of "Unreleased"', () => {
  const HINT = '### Added\n\n<!-- New things go here -->\n\n';
  const NOTHING = '- Nothing yet!\n\n';

  it.each([
    ['nothing, where the last one left nothing', [OLD], UNRELEASED + FIXED, HEADING + FIXED],
    [
      'its placeholder',
      [UNRELEASED + NOTHING + OLD],
      UNRELEASED + NOTHING + FIXED,
      UNRELEASED + NOTHING + HEADING + FIXED,
    ],
    ['its blank form', [UNRELEASED + HINT + OLD], UNRELEASED + HINT + FIXED, UNRELEASED + HINT + HEADING + FIXED],
    [
      'no hint that the last one removed too',
      [`${UNRELEASED}Not written yet.\n\n${HINT}`, OLD],
      `${UNRELEASED}Not written yet.\n\n${HINT}${FIXED}`,
      HEADING + FIXED,
    ],
    [
      'every other text, under the release',
      [OLD],
      `${UNRELEASED}Our best yet.\n\n${HINT}${FIXED}`,
      `${HEADING}Our best yet.\n\n${HINT}${FIXED}`,
    ],
    ['no empty subheading', [OLD], `${UNRELEASED}### Added\n\n${FIXED}### Security\n\n`, HEADING + FIXED],
    ['no "Unreleased" of a version', [OLD], `## 1.1.0 (Unreleased)\n\n${FIXED}`, HEADING + FIXED],
    ['nothing of "Dev", which means the same', [OLD], `## Dev\n\n${FIXED}`, HEADING + FIXED],
  ])('is %s', async (_, earlier, top, expected) => {
    expect(await written(projectOf(earlier, top + OLD), 'v1.1.0')).toBe(expected + OLD);
  });

  it('is no hint of a blank form that was started after the last release', async () => {
    const root = projectOf([OLD], UNRELEASED + HINT + OLD, UNRELEASED + HINT + FIXED + OLD);
    expect(await written(root, 'v1.1.0')).toBe(HEADING + FIXED + OLD);
  });

  it('has the line ends of the file', async () => {
    const crlf = (text: string) => text.replaceAll('\n', '\r\n');
    const root = projectOf([crlf(UNRELEASED + HINT + OLD)], crlf(UNRELEASED + HINT + FIXED + OLD));
    expect(await written(root, 'v1.1.0')).toBe(crlf(UNRELEASED + HINT + HEADING + FIXED + OLD));
  });
});

describe('a changelog that a tool writes', () => {
  const CHANGESETS = {
    'package.json': '{"name":"pools","version":"1.0.0"}',
    '.changeset/config.json': '{}',
    '.changeset/calm-owls.md': '---\n"pools": patch\n---\n\nPools can be drained.\n',
  };
  const withTool = () => commit(projectOf([OLD]), 'feat: wip drain (#2)', CHANGESETS);

  it('is left to it, and its pending notes are shown', async () => {
    const root = withTool();
    await expect(written(root, 'v1.1.0')).rejects.toThrow('Run "changeset version"');
    await expect(planDraft(serviceAt(root), { folder: root, today: '2025-06-03' })).rejects.toThrow(
      'changesets writes',
    );
    expect((await changelogOf(root)).text).toContain('Pools can be drained.');
  });

  it('is written if the config says so', async () => {
    const root = write(withTool(), { '.relnote.yaml': 'changelog: { entriesBy: relnote }' });
    expect(await written(root, 'v1.1.0')).toContain('drain (#2)');
  });

  it.each([
    ['tool', 'another tool writes'],
    ['contributors', '"Unreleased" has none'],
  ])('is not written if the config says "%s"', async (who, reason) => {
    const root = commit(projectOf([OLD]), 'Add a tap (#2)', { '.relnote.yaml': `changelog: { entriesBy: ${who} }` });
    const said = await changelogOf(root, { write: true, release: 'v1.1.0' }).then((it) => it.said, String);
    expect([said, changelogIn(root)]).toEqual([expect.stringContaining(reason), OLD]);
  });
});
