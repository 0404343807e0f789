import { verdictSoFar, type Obstacle, type Report, type Unchecked } from '../../common/report';
import type { Action } from '../onward';
import { escapeHtml, messageHtml, quiet, renderMarkdown } from './markdown';
import type { PreviewParts } from './messages';

const MARKS = { unfinished: '…', clear: '✓', unchecked: '?', flawed: '!', blocked: '✕' };
/** More than this many buttons are a menu's job. */
const MOST_FIXES = 2;
const ISSUE_MARKS = { closed: 'already closed', merged: 'already merged', missing: 'does not exist' };

const chip = (text: string, style: string): string => `<span class="chip ${style}">${escapeHtml(text)}</span>`;

function obstacleInFile(message: string, { file, line }: NonNullable<Obstacle['inFile']>): string {
  const place = `data-file="${escapeHtml(file)}" data-line="${line}"`;
  return `<li><button class="go" ${place}><span>${messageHtml(message)}</span><span class="line">open</span></button></li>`;
}

function obstacle({ message, line, quickFixes, inFile }: Obstacle): string {
  if (inFile) return obstacleInFile(message, inFile);
  const { titles = [], character = 0, hasMore = false } = quickFixes ?? {};
  const place = `data-line="${line}" data-character="${character}"`;
  const button = (title: string, label: string): string =>
    `<button class="fix" ${place} data-fix="${escapeHtml(title)}">${messageHtml(label)}</button>`;
  const shown = titles.length > MOST_FIXES ? [] : titles;
  const fixes = shown.map((title) => button(title, title));
  if (hasMore || shown.length < titles.length)
    fixes.push(button('', shown.length > 0 ? 'More fixes…' : 'Choose a fix…'));
  return `<li><button class="go" ${place}><span>${messageHtml(message)}</span><span class="line">line ${line + 1}</span></button>${fixes.join('')}</li>`;
}

function sourcePart({ placeInLog }: Report, name: string, actions: readonly Action[]): string {
  const place = placeInLog ? ` ${quiet(`· message ${placeInLog.number} of ${placeInLog.count}`)}` : '';
  const buttons = actions.map(({ title, command }) => `<button data-action="${command}">${title}</button>`);
  return `<span>${escapeHtml(name)}${place}</span>${buttons.join('')}`;
}

function uncheckedLine({ file, message }: Unchecked): string {
  const link = `<button class="file" data-file="${escapeHtml(file)}">${escapeHtml(file)}</button>`;
  return `<p class="unchecked quiet">Not checked: ${link}. ${messageHtml(message)}</p>`;
}

function verdictPart(report: Report): string {
  const { headline, blockers, flaws, questions = [], unchecked, repository, dialect } = report;
  const verdict = verdictSoFar(report);
  const where = [repository, `${dialect} conventions`].filter(Boolean).join(' · ');
  const list = (obstacles: Obstacle[]): string =>
    obstacles.length > 0 ? `<ul>${obstacles.map(obstacle).join('')}</ul>` : '';
  const also = blockers.length > 0 && flaws.length > 0 ? `<p>${quiet('Also wrong:')}</p>` : '';
  const left = verdict !== 'unfinished' && questions.length > 0 ? `<p>${quiet('Left to answer:')}</p>` : '';
  return `<div class="verdict ${verdict}">
    <h1><span class="mark" aria-hidden="true">${MARKS[verdict]}</span>${escapeHtml(headline)}</h1>
    <p>${quiet(where)}</p>${list(blockers)}${also}${list(flaws)}${left}${list(questions)}${unchecked.map(uncheckedLine).join('')}</div>`;
}

function factsPart(report: Report): string {
  const { labels, assignees, reviewers, closes, cannotClose, closesNothingBecause, host } = report;
  const chips = (names: string[] = [], style = ''): string =>
    names.map((name) => chip(name, name.startsWith('do-not-merge/') ? 'blocking' : style)).join(' ');
  const link = (name: string): string =>
    name.startsWith('#')
      ? escapeHtml(name)
      : `<a href="${escapeHtml(`https://${host}/${name.replace('#', '/issues/')}`)}">${escapeHtml(name)}</a>`;
  const issue = (name: string): string => {
    const state = cannotClose[name];
    return state ? `${link(name)} ${chip(ISSUE_MARKS[state], 'futile')}` : link(name);
  };
  const rows = {
    Labels: labels && (chips(labels.set) || quiet('None')),
    'From OWNERS': report.ownersLabels
      ?.map(({ file, labels: given }) => `${quiet(file)}<br>${chips(given)}`)
      .join('<br>'),
    Rejected: chips(labels?.rejected, 'rejected'),
    Unlisted: labels?.unverified.length
      ? `${chips(labels.unverified, 'unverified')} ${quiet('if the repository has them')}`
      : '',
    Assignees: escapeHtml(assignees.join(', ')),
    Reviewers: escapeHtml(reviewers.join(', ')),
    Closes: closes.map(issue).join('<br>') || quiet(closesNothingBecause ?? 'Nothing'),
  };
  const items = Object.entries(rows).map(([name, html]) => (html ? `<dt>${name}</dt><dd>${html}</dd>` : ''));
  return `<dl>${items.join('')}</dl>`;
}

function changelogPart(report: Report): string {
  const { changelog } = report;
  if (!changelog) return '';
  if ('absent' in changelog) return `<h2>Changelog</h2><p>${quiet(changelog.absent)}</p>`;
  const { section, entry, docs } = changelog;
  const heading = section === undefined ? '' : `<h3>${escapeHtml(section)}</h3>`;
  const links = docs.map((link) => `<p>${quiet(link)}</p>`).join('');
  return `<h2>Changelog</h2><div class="paper">${heading}${renderMarkdown(entry, report, false)}</div>${links}`;
}

function descriptionPart(report: Report): string {
  const title = report.title ? `<p class="title">${escapeHtml(report.title)}</p>` : '';
  const body = renderMarkdown(report.body, report, true).trim() || `<p>${quiet('No description provided.')}</p>`;
  return `<h2>On GitHub</h2>${title}<div class="paper">${body}</div>`;
}

/** `name` is that of the draft's tab. */
export function renderReport(report: Report | null, name: string, actions: readonly Action[]): PreviewParts {
  if (!report) {
    const verdict = `<p>${quiet('There is no draft to preview.')}</p>`;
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
