import { verdictSoFar, type Obstacle, type Report, type Unchecked } from '../../common/report';
import type { SubmitAction } from '../github/submit-actions';
import { escapeHtml, messageHtml, quiet, renderMarkdown } from './markdown';
import type { PreviewParts } from './messages';

const VERDICT_MARKS = { unfinished: '…', clear: '✓', unchecked: '?', flawed: '!', blocked: '✕' };
/** A finding with more fixes than this gets one button, which opens the editor's menu. */
const MOST_FIXES = 2;
const ISSUE_MARKS = {
  closed: 'already closed',
  merged: 'already merged',
  missing: 'does not exist',
};

const chip = (text: string, style: string): string =>
  `<span class="chip ${style}">${escapeHtml(text)}</span>`;

/**
 * A button that leads to a finding. `attributes` say where it is, and `caption` says so to the
 * reader.
 */
function goButton(attributes: string, message: string, caption: string): string {
  const content = `<span>${messageHtml(message)}</span><span class="line">${caption}</span>`;
  return `<button class="go" ${attributes}>${content}</button>`;
}

/** With an empty title, the button opens the editor's own menu of fixes. */
function fixButton(attributes: string, title: string, label: string): string {
  return `<button class="fix" ${attributes} data-fix="${escapeHtml(title)}">${messageHtml(label)}</button>`;
}

function fixButtons(attributes: string, { quickFixes }: Obstacle): string {
  const { titles = [], hasMore = false } = quickFixes ?? {};
  if (titles.length > MOST_FIXES || (titles.length === 0 && hasMore)) {
    return fixButton(attributes, '', 'Choose a fix…');
  }

  const buttons = titles.map((title) => fixButton(attributes, title, title));
  if (hasMore) {
    buttons.push(fixButton(attributes, '', 'More fixes…'));
  }
  return buttons.join('');
}

function obstacleItem(obstacle: Obstacle): string {
  const { message, line, quickFixes, inFile } = obstacle;
  if (inFile) {
    const attributes = `data-file="${escapeHtml(inFile.file)}" data-line="${inFile.line}"`;
    return `<li>${goButton(attributes, message, 'open')}</li>`;
  }

  const attributes = `data-line="${line}" data-character="${quickFixes?.character ?? 0}"`;
  const button = goButton(attributes, message, `line ${line + 1}`);
  return `<li>${button}${fixButtons(attributes, obstacle)}</li>`;
}

function obstacleList(obstacles: readonly Obstacle[]): string {
  if (obstacles.length === 0) {
    return '';
  }
  return `<ul>${obstacles.map(obstacleItem).join('')}</ul>`;
}

const quietParagraph = (text: string): string => `<p>${quiet(text)}</p>`;

/** The page's header: the draft's name, and the buttons that take it to GitHub. */
function sourcePart(
  { placeInLog }: Report,
  name: string,
  actions: readonly SubmitAction[],
): string {
  let caption = escapeHtml(name);
  if (placeInLog) {
    caption += ` ${quiet(`· message ${placeInLog.number} of ${placeInLog.count}`)}`;
  }
  const buttons = actions.map(
    ({ title, command }) => `<button data-action="${command}">${title}</button>`,
  );
  return `<span>${caption}</span>${buttons.join('')}`;
}

function uncheckedLine({ file, message }: Unchecked): string {
  const link = `<button class="file" data-file="${escapeHtml(file)}">${escapeHtml(file)}</button>`;
  return `<p class="unchecked quiet">Not checked: ${link}. ${messageHtml(message)}</p>`;
}

function verdictPart(report: Report): string {
  const { headline, blockers, flaws, questions = [], unchecked, repository, dialect } = report;
  const verdict = verdictSoFar(report);
  const origin = [repository, `${dialect} conventions`].filter(Boolean).join(' · ');

  const details = [quietParagraph(origin), obstacleList(blockers)];
  if (blockers.length > 0 && flaws.length > 0) {
    details.push(quietParagraph('Also wrong:'));
  }
  details.push(obstacleList(flaws));
  // The headline of an unfinished draft already says that questions are left.
  if (verdict !== 'unfinished' && questions.length > 0) {
    details.push(quietParagraph('Left to answer:'));
  }
  details.push(obstacleList(questions), ...unchecked.map(uncheckedLine));

  return `<div class="verdict ${verdict}">
    <h1><span class="mark" aria-hidden="true">${VERDICT_MARKS[verdict]}</span>${escapeHtml(headline)}</h1>
    ${details.join('')}</div>`;
}

function labelChips(labels: readonly string[], style = ''): string {
  const chips = labels.map((label) =>
    chip(label, label.startsWith('do-not-merge/') ? 'blocking' : style),
  );
  return chips.join(' ');
}

/**
 * `name` is "owner/name#12", or "#12" if the repository is unknown, so that there can be no link.
 */
function issueLink(name: string, host: string): string {
  if (name.startsWith('#')) {
    return escapeHtml(name);
  }
  const href = `https://${host}/${name.replace('#', '/issues/')}`;
  return `<a href="${escapeHtml(href)}">${escapeHtml(name)}</a>`;
}

function closedIssues(report: Report): string {
  if (report.closes.length === 0) {
    return quiet(report.closesNothingBecause ?? 'Nothing');
  }
  const lines = report.closes.map((name) => {
    const link = issueLink(name, report.host);
    const state = report.cannotClose[name];
    return state ? `${link} ${chip(ISSUE_MARKS[state], 'futile')}` : link;
  });
  return lines.join('<br>');
}

function labelsFromOwners({ ownersLabels = [] }: Report): string {
  const lines = ownersLabels.map(({ file, labels }) => `${quiet(file)}<br>${labelChips(labels)}`);
  return lines.join('<br>');
}

function unverifiedLabels(labels: readonly string[]): string {
  if (labels.length === 0) {
    return '';
  }
  return `${labelChips(labels, 'unverified')} ${quiet('if the repository has them')}`;
}

/** One row of the facts. A row with nothing to say is left out. */
function fact(name: string, html: string): string {
  return html === '' ? '' : `<dt>${name}</dt><dd>${html}</dd>`;
}

function factsPart(report: Report): string {
  const { labels, assignees, reviewers } = report;
  const setLabels = labels ? labelChips(labels.set) || quiet('None') : '';
  const facts = [
    fact('Labels', setLabels),
    fact('From OWNERS', labelsFromOwners(report)),
    fact('Rejected', labelChips(labels?.rejected ?? [], 'rejected')),
    fact('Unlisted', unverifiedLabels(labels?.unverified ?? [])),
    fact('Assignees', escapeHtml(assignees.join(', '))),
    fact('Reviewers', escapeHtml(reviewers.join(', '))),
    fact('Closes', closedIssues(report)),
  ];
  return `<dl>${facts.join('')}</dl>`;
}

function changelogPart(report: Report): string {
  const { changelog } = report;
  if (!changelog) {
    return '';
  }
  if ('absent' in changelog) {
    return `<h2>Changelog</h2>${quietParagraph(changelog.absent)}`;
  }
  const { section, entry, docs } = changelog;
  const heading = section === undefined ? '' : `<h3>${escapeHtml(section)}</h3>`;
  const links = docs.map(quietParagraph).join('');
  return `<h2>Changelog</h2><div class="paper">${heading}${renderMarkdown(entry, report, false)}</div>${links}`;
}

function descriptionPart(report: Report): string {
  const title = report.title ? `<p class="title">${escapeHtml(report.title)}</p>` : '';
  const body =
    renderMarkdown(report.body, report, true).trim() || quietParagraph('No description provided.');
  return `<h2>On GitHub</h2>${title}<div class="paper">${body}</div>`;
}

/** Renders each part of the preview as HTML. `name` is that of the draft's tab. */
export function renderReport(
  report: Report | null,
  name: string,
  actions: readonly SubmitAction[],
): PreviewParts {
  if (!report) {
    const verdict = quietParagraph('There is no draft to preview.');
    return { source: '', verdict, facts: '', changelog: '', description: '' };
  }
  return {
    source: sourcePart(report, name, actions),
    verdict: verdictPart(report),
    facts: factsPart(report),
    changelog: changelogPart(report),
    description: descriptionPart(report),
  };
}
