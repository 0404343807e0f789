import { describe, expect, it } from 'vitest';
import { fillTemplate } from '../../../server/src/assist/form/fill-template';
import { complete } from '../../../server/src/assist/completion/complete';
import { snippetsFor } from '../../../server/src/assist/snippets/snippets';
import { block, described, draft, findings, fixed, rulesIn } from '../../support/drafts';
import { KUBERNETES_REMOTES, repositoryWith } from '../../support/repositories';
import { projectAt } from '../../support/service';
import { TEMPLATES } from '../../support/templates';

const HOMES = new Map([
  [TEMPLATES.prometheus, { origin: 'git@github.com:prometheus/prometheus.git' }],
  [TEMPLATES.cilium, { origin: 'git@github.com:cilium/cilium.git' }],
]);

async function contextFor(
  template: string | undefined,
  remotes: Record<string, string> = HOMES.get(template ?? '') ?? {},
) {
  const folder = repositoryWith(
    template === undefined ? {} : { '.github/PULL_REQUEST_TEMPLATE.md': template },
    remotes,
  );
  return { profile: (await projectAt(folder)).profile, host: 'github.com' };
}

const NOTE_BLOCK = /(?<=```release-notes?\n).*/;

describe.each([
  { name: 'knative', dialect: 'prow', kind: 'enhancement', wrong: '', says: /^Prow will block/ },
  { name: 'tekton', dialect: 'prow', kind: 'tep', wrong: 'N/A', says: /^Prow will label/ },
  { name: 'kubevirt', dialect: 'template', wrong: '', says: /^The release note that the template asks for/ },
  { name: 'certManager', dialect: 'prow', kind: 'documentation', wrong: 'TBD', says: /taken as the note/ },
  { name: 'crio', dialect: 'prow', kind: 'dependency-change', wrong: '', says: /^Prow will block/ },
  { name: 'podman', dialect: 'template', wrong: '', says: /^The release note that the template asks for/ },
  {
    name: 'prometheus',
    dialect: 'prometheus',
    note: '[BUGFIX] TSDB: Close idle files.',
    wrong: 'Close files.',
    says: /^Prometheus' release-notes check/,
  },
  { name: 'cilium', dialect: 'cilium', wrong: 'NONE', says: /^Cilium's release tool will publish/ },
] as const)('a template shaped like that of $name', ({ name, dialect, wrong, says, ...rest }) => {
  const { kind, note = 'Closed idle files.' }: { kind?: string; note?: string } = rest;

  async function filledWith(text: string) {
    const context = await contextFor(TEMPLATES[name]);
    const body = fillTemplate(context, ['Close files that have been idle\n\nFixes #77'])
      .replace(NOTE_BLOCK, text)
      .replaceAll('[ ]', '[x]');
    return { context, body: kind ? `${body.replace(/^\/kind\n/m, '')}\n/kind ${kind}\n` : body };
  }

  it(`has the ${dialect} dialect, and asks for a kind only if the template does`, async () => {
    const { profile } = await contextFor(TEMPLATES[name]);
    expect([profile.dialect.id, profile.wantsKind]).toEqual([dialect, kind !== undefined]);
  });

  it('has nothing to say about a right draft', async () => {
    const { context, body } = await filledWith(note);
    expect(rulesIn(body, context)).toEqual([]);
    expect(described(body, context).outcome.changelog?.section ?? null).toBeNull();
  });

  it("words a mistake in the project's own terms", async () => {
    const { context, body } = await filledWith(wrong);
    expect(findings(body, context).map(({ message }) => message)).toEqual([expect.stringMatching(says)]);
  });
});

it("reports a template's unanswered slots, and never its guidance", async () => {
  const marked = async (template: string) => findings(template, await contextFor(template)).map(({ rule }) => rule);
  expect(await marked(TEMPLATES.cilium)).toEqual(['section-empty', 'issue-empty', 'note-placeholder']);
  expect(await marked(TEMPLATES.podman)).toEqual(['section-empty', 'note-empty']);
  expect(await marked(TEMPLATES.tekton)).toEqual(['kind-missing', 'section-empty']);
  expect(
    await marked(
      `Ticket: <ticket id>\n\nThe <ticket id> is the one that stands in the tracker.\n${block('Your words here')}`,
    ),
  ).toEqual(['section-empty', 'template-leftover', 'note-placeholder']);
});

it("puts the commits' text where the template asks for it", async () => {
  const filled = async (template: string) => fillTemplate(await contextFor(template), ['Free gadgets']);
  expect(await filled(TEMPLATES.cilium)).toContain('<!-- Describe the change -->\n\nFree gadgets\n');
  expect(await filled('## Proposed Changes\n\n*\n*\n\n## Other\n')).toBe(
    '## Proposed Changes\n\nFree gadgets\n\n## Other\n',
  );
});

it("moves the commits' commands to where they work, and leaves fixups out", async () => {
  const context = await contextFor(TEMPLATES.crio);
  const filled = fillTemplate(context, ['Free gadgets\n\n/kind bug', 'fixup! Free gadgets', 'Test them']);
  expect([described(filled, context).outcome.labels, filled.includes('- Free gadgets\n- Test them\n')]).toEqual([
    ['kind/bug'],
    true,
  ]);
});

it('reads a template with non-breaking spaces and CRLF like the clean one', async () => {
  expect(await contextFor(TEMPLATES.tekton.replaceAll(' ', '\u00a0').replaceAll('\n', '\r\n'))).toEqual(
    await contextFor(TEMPLATES.tekton),
  );
});

it("offers the template's kinds, and doubts others", async () => {
  const context = await contextFor(TEMPLATES.tekton);
  expect(complete(described('/kind ', context), 6).suggestions.map(({ label }) => label)).toEqual([
    'bug',
    'cleanup',
    'design',
    'feature',
    'misc',
    'tep',
  ]);
  expect(rulesIn('/kind bug flake\n/area anything', context)).toContain('label-unknown');
  expect(described('/kind bug flake\n/area anything', context).outcome).toMatchObject({
    labels: ['area/anything', 'kind/bug', 'kind/flake'],
    rejectedLabels: [],
  });
});

it("mends, completes and has snippets in Prometheus' own form", async () => {
  const context = await contextFor(TEMPLATES.prometheus);
  expect(fixed(block('- [bugfix] TSDB: Close files.'), 'all', context)).toBe(
    '```release-notes\n[BUGFIX] TSDB: Close files.\n```',
  );
  expect(fixed('```release-notes\nnone\n```', 'all', context)).toBe('```release-notes\nNONE\n```');
  expect(complete(described('```release-notes\n[P\n```', context), 19).suggestions.map(({ label }) => label)).toEqual([
    '[PERF]',
  ]);
  expect(snippetsFor(described('', context)).map(({ name }) => name)).toEqual([
    'template',
    'release-notes',
    'none',
    'fixes',
  ]);
  expect(described('/kind bug\n/hold', context).outcome).toMatchObject({ noteLabel: null, labels: [], hold: false });
});

it('joins the lines of a Cilium note, and falls back to the title', async () => {
  const context = { ...(await contextFor(TEMPLATES.cilium)), title: 'The title' };
  expect(
    [block('One\n two'), '', block('<!-- a -->')].map((text) => described(text, context).outcome.changelog?.text),
  ).toEqual(['One two', 'The title', 'The title']);
  expect(rulesIn('Closes idle files.', context)).toEqual([]);
});

it.each([undefined, TEMPLATES.plain])(
  'applies only the rules about GitHub to a repository with the template %j',
  async (template) => {
    expect(rulesIn(`/knid bug\nFixes #1, #2\n${block('')}\n<link>\n\n<!-- open`, await contextFor(template))).toEqual([
      'issue-list',
      'comment-unclosed',
    ]);
  },
);

it("takes Kubernetes' sections from its checkout, and the rest from the built-in profile", async () => {
  const context = await contextFor(
    `${draft({ commands: '', description: '', issues: '', note: block('') })}\n#### AI usage disclosure\n`,
    KUBERNETES_REMOTES,
  );
  expect(findings(draft(), context).map(({ message }) => message)).toEqual([
    expect.stringContaining('"AI usage disclosure"'),
  ]);
  expect(described(draft(), context).outcome.changelog?.section).toBe('Bug or Regression');
});
