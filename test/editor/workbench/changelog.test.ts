import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { commit, git, repositoryWith } from '../../support/repositories';
import { contentOf, useWindow } from './window';

const REPOSITORY = 'example/gadgets';
const RELEASED = `## 1.0.0 - 2025-03-01

### Added

- Added gadget pools. (#1)

### Fixed

- Fixed a crash at start. (#2)
`;
const CONFIG = `note: { syntax: fence, marker: release-note, none: NONE, required: true }
style: { tense: past, capital: true, period: true }
`;

const window = useWindow();
const press = (key: string) => window.page.keyboard.press(key);
const shows = (text: string) => window.editor.webview().getByText(text).first().waitFor();
const at = (pull: number) =>
  window.editor
    .webview()
    .locator('h1', { hasText: `#${pull}` })
    .waitFor();

function merge(root: string, number: number, title: string, note: string, label: string) {
  commit(root, `${title} (#${number})`);
  const body = `Some gadgets need this.\n\n\`\`\`release-note\n${note}\n\`\`\``;
  window.github.addPull(REPOSITORY, { number, state: 'merged', title, body, labels: [label] });
}

async function draft(tag: string) {
  await window.editor.runCommand('Relnote: Draft Changelog…');
  await window.question('The commits to gather').waitFor();
  expect(await window.page.locator('.quick-input-widget input').inputValue()).toBe('v1.0.0..HEAD');
  await press('Enter');
  await window.question('The tag of the new release').waitFor();
  await window.page.keyboard.type(tag);
  await press('Enter');
}

it("drafts, reviews and updates a small project's changelog by keyboard", async () => {
  const files = { 'CHANGELOG.md': `# Changelog\n\n${RELEASED}`, '.relnote.yaml': CONFIG };
  const root = commit(repositoryWith({}, { origin: `https://github.com/${REPOSITORY}.git` }), 'Start', files);
  git(root, 'tag', 'v1.0.0');
  merge(root, 3, 'Limit pools', 'add a --limit flag for pools', 'enhancement');
  merge(root, 4, 'Close idle gadgets', 'Closed idle gadgets.', 'enhancement');
  merge(root, 5, 'Tidy up', 'Renamed an inner class.', 'enhancement');
  merge(root, 6, 'Fix a race between gadgets', '', 'bug');
  const saved = () => contentOf(root, 'CHANGELOG.md');
  await window.open(root, join(root, 'CHANGELOG.md'));

  await draft('v1.1.0');
  await at(6);
  await shows('has no note');
  await shows('Some gadgets need this.');
  await window.editor.screenshot('changelog-missing');
  await press('a');
  await at(3);
  await shows('Polished');
  await window.page.mouse.move(600, 700);
  await window.page.locator('.workbench-hover').waitFor({ state: 'hidden' });
  await window.editor.screenshot('changelog-entry');
  await press('a');
  await at(4);
  await press('m');
  await window.question('Move the entry').waitFor();
  await press('Enter');
  await at(5);
  await press('d');
  await shows('Dropped.');
  await press('u');
  await shows('Took back the last step.');
  await at(5);
  await press('d');
  await at(6);
  await press('e');
  await press('ControlOrMeta+a');
  await window.page.keyboard.type('Fixed a race.');
  await press('Control+Enter');
  await at(4);
  await press('a');
  await shows('That was the last entry');
  await press('s');
  await shows('Saved.');
  const entries =
    '### Added\n\n- Added a `--limit` flag for pools. (#3)\n\n### Fixed\n\n- Fixed a race. (#6)\n- Closed idle gadgets. (#4)\n';
  expect(saved()).toMatch(/^# Changelog\n\n## 1\.1\.0 - \d{4}-\d\d-\d\d\n<!-- relnote: gathered up to \w+ -->\n\n###/);
  expect(saved().slice(saved().indexOf('###'))).toBe(`${entries}\n${RELEASED}`);

  merge(root, 7, 'Plug a leak', 'Fixed a leak.', 'bug');
  await draft('');
  await at(3);
  await press('p');
  await shows('That was the last entry');
  await press('s');
  await shows('Saved.');
  expect(saved().slice(saved().indexOf('###'))).toBe(`${entries}- Fixed a leak. (#7)\n\n${RELEASED}`);
  expect(existsSync(join(root, 'releases'))).toBe(false);
  await window.editor.runCommand('View: Focus First Editor Group');
  await window.editor.hover('#7', 'Plug a leak');
  await window.editor.screenshot('changelog-hover');
});
