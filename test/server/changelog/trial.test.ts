import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readWholeChangelog } from '../../../server/src/formats/changelog/document';
import { mergeOrders } from '../../../server/src/formats/changelog/learn-titles';
import { defaultLook } from '../../../server/src/formats/changelog/look';
import { textFault } from '../../../server/src/formats/changelog/trial';
import { describeLook, draftChangelog, listReview, reviewItem } from '../../../server/src/service';
import { applyEdits } from '../../../server/src/text/edits';
import { changelogIn, changelogOf, serviceAt, written } from '../../support/changelogs';
import { startGitHub } from '../../support/github/server';
import { addCommits, projectWith, SITE } from '../../support/histories';
import { write } from '../../support/repositories';

const STEPS = ['tag:v0.9.0 Start', 'tag:v1.0.0 Add pools (#1)', 'feat(login): add passkeys (#5)'];
const LIST = '\n\n- Add pools (#1)\n\n';
const OLD = '## 1.0.0\n\n### Added\n\n- Add pools (#1)\n';
const projectOf = (text: string, files = {}) => projectWith(STEPS, { 'CHANGELOG.md': text, ...files });

describe('a look that cannot give the last headings back', () => {
  it.each([
    ['two versions', `## v1.0.0/v0.13.0${LIST}`, 'changelog.heading'],
    ['a date in another language', `## 1.0.0 (3. März 2025)${LIST}`, 'changelog.heading'],
    ["one release's word", `## Hotfix 1.0.0${LIST}## 0.9.0${LIST}`, 'changelog.heading'],
    ['a link to other tags', `## [1.0.0](${SITE}/compare/r0.9.0...r1.0.0)${LIST}`, 'changelog.heading'],
    ['a link that has no version', `## [1.0.0]${LIST}[1.0.0]: ${SITE}/milestone/4\n`, 'Define it'],
    ['a date that can be read in two ways', `## 1.0.0 (04/05/2025)${LIST}`, 'changelog.date'],
    ['a heading that may be a release', `# Changes\n\n## Spring${LIST}${OLD}`, '`Spring` may be a release'],
    ['a release that is not understood', `# Changes\n\n## 2.x${LIST}${OLD}`, '`2.x` may be a release'],
    ['two "Unreleased"', `## Unreleased\n\n## Unreleased\n\n${OLD}`, 'Keep one'],
  ])('is not used with %s', async (_, old, advice) => {
    const root = projectOf(old);
    const { text, notices } = await changelogOf(root, { write: true, release: 'v1.1.0' });
    expect(notices.at(-1)).toEqual({ message: expect.stringContaining(advice) as string, isFailure: true });
    expect([changelogIn(root), text]).toEqual([old, expect.stringContaining('passkeys')]);
    expect(text).not.toMatch(/0\.13\.0|März|Hotfix/);
  });

  it('is settled by the setting that is named', async () => {
    const root = projectOf(`## v1.0.0/v0.13.0${LIST}`, {
      '.relnote.yaml': 'changelog: { heading: "## v{version}/v0.14.0" }',
    });
    expect(await written(root, 'v1.1.0')).toMatch(/^## v1\.1\.0\/v0\.14\.0\n/);
  });

  it.each([
    [`## 1.0.0 (01/03/2025)${LIST}`, '## 1.1.0 (03/06/2025)'],
    [`## 1.0.0 (3/1/2025)${LIST}`, '## 1.1.0 (6/3/2025)'],
    [`## 1.0.0 [YANKED]${LIST}## 0.9.0 [YANKED]${LIST}`, '## 1.1.0'],
    [`# OAuth 2.0 Client changelog\n\n## Contents\n\n- [1.0.0](#100)\n\n${OLD}`, '## 1.1.0'],
  ])('is no obstacle in %j', async (old, heading) => {
    const text = await written(projectOf(old), 'v1.1.0');
    expect(text.split('\n').find((line) => line.includes('1.1.0'))).toBe(heading);
    expect(text.replace(/## 1\.1\.0.*?(?=## 1\.0\.0)/s, '')).toBe(old);
  });
});

describe('a new text', () => {
  const faultOf = (after: string) => {
    const added = [{ group: 'Added', text: 'Add taps', isBreaking: false, isBot: false }];
    const intent = { version: '1.1.0', sources: [], added, look: defaultLook() };
    return textFault(readWholeChangelog(OLD), readWholeChangelog(after), intent);
  };
  const NEW = '## 1.1.0\n\n### Added\n\n- Add taps\n\n';

  it('passes if it says what was meant', () => expect(faultOf(NEW + OLD)).toBeUndefined());

  it.each([
    [`${OLD}\n${NEW}`, 'would stand below 1.0.0'],
    [NEW + OLD.replace('Added', 'Fixed'), 'the entry on line 5 would change its place'],
    [NEW.replace('Added', 'Known issues') + OLD, '1 new change would not stand under'],
    [`${NEW}\`\`\`\n${OLD}`, 'the section of 1.0.0 would no longer be found'],
    [OLD, 'would not be found again'],
  ])('fails as %j', (after, fault) => expect(faultOf(after)).toContain(fault));
});

describe('groups', () => {
  it("leave an old release's subgroups to their subjects", async () => {
    const root = projectOf('## 1.0.0\n\n### Features\n\n#### Pool\n\n- Add pools (#1)\n');
    expect(await written(root)).toMatch(/^## Unreleased\n\n### Features\n\n- login: add passkeys/);
    write(root, { 'CHANGELOG.md': changelogIn(root).replace('- login: ', '#### Login\n\n- ') });
    addCommits(root, ['feat: add taps (#6)']);
    expect(await written(root)).toContain('### Features\n\n- add taps (#6)\n\n#### Login\n\n- add passkeys');
  });

  it('do not take a new entry for a known issue', async () => {
    const root = projectOf(`## 1.0.0${LIST}`);
    await written(root);
    write(root, { 'CHANGELOG.md': changelogIn(root).replace('## 1.0.0', '### Known issues\n\n- Crashes\n\n$&') });
    addCommits(root, ['Add taps (#6)']);
    expect(await written(root)).toContain('- Add taps (#6)\n\n### Known issues\n\n- Crashes\n\n## 1.0.0');
  });

  it("are not learnt from a sentence or a highlight's title", async () => {
    const own = '### New dashboard\n\n- It shines (#3)\n\n### We fixed what you told us about.\n\n- A leak (#4)\n\n';
    const root = projectOf(`${OLD.replace('### Added', `${own}$&`)}\n${OLD.replace('1.0.0', '0.9.0')}`);
    const look = await describeLook(serviceAt(root), { folder: root, trusted: true });
    expect(look.match(/title: "[^"]*"/g)).toEqual(['title: "Added"']);
  });

  it('are put in one order from releases that each have some', () => {
    expect(mergeOrders([['Fixed'], ['Added', 'Fixed'], ['Added', 'Removed']])).toEqual(['Added', 'Removed', 'Fixed']);
  });

  it('include the category of a note that no release has had, also where that note is lost', async () => {
    const repository = 'prometheus/prometheus';
    const github = await startGitHub();
    onTestFinished(() => github.close());
    const fence = (tag: string, text: string) => `\`\`\`${tag}\n${text}\n\`\`\``;
    github.addPull(repository, {
      number: 2,
      state: 'merged',
      body: fence('release-notes', '[SECURITY] Close a hole.'),
    });
    github.addPull(repository, { number: 3, state: 'merged', body: fence('release-note', '[SECURITY] Check tokens.') });
    const old = '## 1.0.0\n\n### Enhancements\n\n- Add pools. #1\n\n### Fixed\n\n- Fix pools. #4\n';
    const root = projectWith(
      ['tag:v1.0.0 Start', 'Improve a (#2)', 'Improve b (#3)'],
      { 'CHANGELOG.md': old },
      repository,
    );
    const service = serviceAt(root, github.url);
    const { section } = await draftChangelog(service, { folder: root, isOnline: true, today: '2025-06-03' });
    const text = applyEdits(old, section ? [section.edit] : []);
    expect(text).toContain('### Security\n\n- Close a hole. #2\n');
    expect(section?.missing).toMatchObject([{ pull: 3, offer: { group: 'Security', words: 'Check tokens.' } }]);

    const target = { path: join(root, 'CHANGELOG.md'), text: text.replace('Security', 'Fixed'), missing: [] };
    const id = (await listReview(service, target)).sections[0]?.items[0]?.id ?? '';
    expect((await reviewItem(service, { ...target, id }))?.groups.map(({ title }) => title)).toContain('Security');
  });
});

describe('the file', () => {
  it.each([
    [{ 'CHANGELOG.en-US.md': OLD }, 'CHANGELOG.en-US.md'],
    [{ 'docs/changelog.md': OLD, 'docs/releases.md': '# How to release\n' }, 'docs/changelog.md'],
    [{ 'HISTORY.md': 'See the docs.\n', 'docs/release-notes.md': OLD }, 'docs/release-notes.md'],
  ])('is found among %j', async (files, name) => {
    const root = projectWith(STEPS, files);
    expect((await changelogOf(root, { write: true })).said).toContain(`Added 1 entry to Unreleased in ${name}.`);
  });

  it.each([
    [{ 'CHANGELOG.en-US.md': OLD, 'CHANGELOG.zh-CN.md': OLD }, 'both list releases'],
    [{ 'docs/changes.rst': '1.0.0\n=====\n' }, 'it is not Markdown'],
    [{ 'NEWS.txt': OLD, '.relnote.yaml': 'changelog: { file: NEWS.txt }' }, 'it is not Markdown'],
    [{ 'CHANGELOG/CHANGELOG-1.0.md': OLD }, 'their own files'],
  ])('is not started beside %j', async (files, reason) => {
    const root = projectWith(STEPS, files);
    const { notices } = await changelogOf(root, { write: true });
    expect(notices.at(-1)).toEqual({ message: expect.stringContaining(reason) as string, isFailure: true });
    expect(existsSync(join(root, 'CHANGELOG.md'))).toBe(false);
  });
});

it('refuses a release that would have no entry, and is content with an "Unreleased" that has none', async () => {
  const root = projectWith(['tag:v1.0.0 Start', 'ci: cache (#2)'], { 'CHANGELOG.md': OLD });
  const lastNotice = async (release?: string) => (await changelogOf(root, { write: true, release })).notices.at(-1);
  expect(await lastNotice('v1.0.1')).toEqual({
    message: expect.stringContaining('would have no entry') as string,
    isFailure: true,
  });
  expect(await lastNotice()).toEqual({ message: 'There is no new entry for Unreleased.' });
  expect(changelogIn(root)).toBe(OLD);
});
