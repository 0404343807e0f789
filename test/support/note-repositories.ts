/** Repositories that keep their notes in files, each with a contributor's branch checked out. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commit, git, repositoryWith } from './repositories';

export type Files = Record<string, string>;

export const REPOSITORY = 'example/pools';
export const NOTE = 'Idle gadgets are closed.';
export const DESCRIPTION = 'Idle gadgets are closed, so that a pool stays small.\n';

/** `condition` is the job's `if`. */
export function workflow(steps: string, condition?: string): Files {
  const job = [
    'runs-on: ubuntu-latest',
    ...(condition === undefined ? [] : [`if: \${{ ${condition} }}`]),
    `steps:\n${steps.replace(/^/gm, '      ')}`,
  ];
  return { '.github/workflows/notes.yml': `on: pull_request\njobs:\n  one:\n    ${job.join('\n    ')}\n` };
}

export const manifest = (name: string, more: object = {}) => JSON.stringify({ name, version: '1.0.0', ...more });

export const rootManifest = (version: string) =>
  manifest('pools', { private: true, workspaces: ['packages/*'], devDependencies: { '@changesets/cli': version } });

export const changeset = (releases: string, note = NOTE) => `---\n${releases}\n---\n\n${note}\n`;

export const CHANGESETS: Files = {
  'package.json': rootManifest('^2.31.0'),
  'package-lock.json': '{}',
  'packages/pool/package.json': manifest('@example/pool'),
  'packages/cache/package.json': manifest('@example/cache'),
  'packages/site/package.json': manifest('@example/site', { private: true }),
  'packages/old/package.json': manifest('@example/old'),
  '.changeset/config.json': JSON.stringify({ baseBranch: 'main', ignore: ['@example/old'] }),
  '.changeset/README.md': 'Each change adds a file here.\n',
  ...workflow('- run: npx changeset status --since=origin/main'),
};

export const TOWNCRIER: Files = {
  'pyproject.toml': '[tool.towncrier]\ndirectory = "news"\nname = "pools"\n',
  'news/7.feature.rst': 'Caches expire.\n',
  ...workflow('- run: towncrier check'),
};

export const CHANGIE: Files = {
  '.changie.yaml': [
    'changesDir: .changes',
    'unreleasedDir: unreleased',
    'versionExt: md',
    "kindFormat: '### {{.Kind}}'",
    "changeFormat: '* {{.Body}} (#{{.Custom.Issue}})'",
    'kinds: [{ label: Added }, { label: Fixed }]',
    'custom: [{ key: Issue, type: int, minInt: 1 }]',
  ].join('\n'),
  '.changes/unreleased/.gitkeep': '',
};

export const RENO: Files = { 'releasenotes/notes/caches-00000000000000aa.yaml': 'features:\n  - Caches expire.\n' };

export const CHLOGGEN: Files = {
  '.chloggen/TEMPLATE.yaml': '# The kind.\nchange_type:\n\n# Where.\ncomponent:\nnote:\nissues: []\nsubtext:\n',
  '.chloggen/config.yaml': 'components: [pkg/pool, pkg/cache]\n',
};

export const GO_CHANGELOG: Files = {
  '.changelog/7.txt': '```release-note:feature\ncache: Caches expire.\n```\n',
  '.changelog/changelog.tmpl':
    '{{ range .NotesByType.feature }}{{ end }}{{ range index .NotesByType "bug" }}{{ end }}\n',
};

export const RELEASED = '## 1.0.0 - 2026-01-02\n\n### Added\n\n- Pools exist. (#1)\n';

export const UNRELEASED: Files = {
  'CHANGELOG.md': `# Changelog\n\n## Unreleased\n\n### Fixed\n\n- Caches expire. (#8)\n\n${RELEASED}`,
  ...workflow('- uses: dangoslen/changelog-enforcer@v3'),
};

export const OWN_ARRANGEMENT: Files = {
  '.relnote.yaml': 'noteFiles:\n  folder: changes\n  name: "{issue}-{category}.md"\n  categories: [added, fixed]\n',
};

/** `main` has the files, and the branch `idle-gadgets` one commit if a message is given. */
export function branchOf(files: Files, message?: string, changes: Files = { 'src/pool.txt': 'closed' }) {
  const root = commit(repositoryWith(files, { origin: `https://github.com/${REPOSITORY}.git` }), 'Start');
  git(root, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  git(root, 'symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/main');
  git(root, 'switch', '--quiet', '--create', 'idle-gadgets');
  return message === undefined ? root : commit(root, message, changes);
}

export const textIn = (root: string, path: string) => readFileSync(join(root, path.trim()), 'utf8');
