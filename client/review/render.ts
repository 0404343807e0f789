/** The HTML of the review's page. Every text in it is escaped. */
import { diffWordsWithSpace } from 'diff';
import type { ItemDetails, ReviewItem } from '../../common/review';
import { escapeHtml, messageHtml, quiet } from '../preview/markdown';
import type { ReviewAction, ReviewParts } from './messages';
import { counted } from './progress';

export interface ReviewButton {
  action: ReviewAction | 'edit' | 'cancel';
  label: string;
  /** The button's key, as `aria-keyshortcuts` names it. */
  key: string;
  /**
   * When the button shows: with an item on the page, while that is edited, at the end, or whenever
   * nothing is edited.
   */
  when: 'item' | 'editing' | 'end' | 'browsing';
  isPrimary?: boolean;
}

export interface ListedEntry {
  item: ReviewItem;
  section: string;
  isNew: boolean;
}

/** What the page shows of the whole review. */
export interface ReviewOverview {
  progress: { done: number; total: number; label: string };
  /** Where the text stands, as in "In the draft". */
  place: string;
  /** What stands in the place of an item when none is left. */
  end: { title: string; text: string };
  /** Whether some items were passed over. */
  hasPassed: boolean;
  /** The list below the item. There is none where the "Release Notes" view lists the items. */
  rows?: ListedEntry[];
  notices?: readonly string[];
}

const CLASSES: Record<ReviewButton['when'], string> = {
  item: 'of-item unless-editing',
  editing: 'if-editing',
  end: 'at-end',
  browsing: 'unless-editing',
};

const FIRST_BUTTONS: ReviewButton[] = [
  { action: 'accept', label: 'Accept', key: 'A', when: 'item', isPrimary: true },
  { action: 'accept', label: 'Save', key: 'Control+Enter', when: 'editing', isPrimary: true },
  { action: 'cancel', label: 'Cancel', key: 'Escape', when: 'editing' },
  { action: 'edit', label: 'Edit', key: 'E', when: 'item' },
];

const LAST_BUTTONS: ReviewButton[] = [
  { action: 'undo', label: 'Undo', key: 'U', when: 'browsing' },
  { action: 'previous', label: 'Previous', key: 'P', when: 'browsing' },
  { action: 'next', label: 'Next', key: 'N', when: 'browsing' },
];

function renderButton({ action, label, key, when, isPrimary }: ReviewButton): string {
  const classes = isPrimary ? `primary ${CLASSES[when]}` : CLASSES[when];
  const keys = `<kbd>${key.replace('Control', 'Ctrl')}</kbd>`;
  return `<button data-action="${action}" class="${classes}" aria-keyshortcuts="${key}">${label} ${keys}</button>`;
}

/** The page's fixed frame, with an empty element for each part. `buttons` are the source's own. */
export const renderBody = (
  buttons: readonly ReviewButton[],
): string => `<main id="page" tabindex="-1">
  <header id="heading" aria-live="polite"></header>
  <ul id="problems" aria-label="Problems"></ul>
  <div class="sides of-item">
    <section id="original"></section>
    <section id="proposed" class="unless-editing"></section>
    <section class="if-editing"><h2><label for="editor">Your wording</label></h2><textarea id="editor" class="text"></textarea></section>
  </div>
  <ul id="advice" class="quiet" aria-label="Suggestions"></ul>
  <nav aria-label="Actions">
    <div>${[...FIRST_BUTTONS, ...buttons].map(renderButton).join('')}</div>
    <div>${LAST_BUTTONS.map(renderButton).join('')}</div>
  </nav>
  <p id="status" role="status"></p>
  <section id="notices" aria-label="Notices"></section>
  <section id="list" aria-label="All entries"></section>
  <section id="card" aria-label="Pull request"></section>
</main>`;

/** Beyond this many differences the marks would say nothing, and finding them would take long. */
const MOST_DIFFERENCES = 400;
/** How many entries are listed before and after the one under review. */
const LISTED_AROUND = 50;

const side = (heading: string, html: string): string =>
  `<h2>${heading}</h2><div class="text">${html}</div>`;

const badge = (words: string): string => `<span class="badge">${words}</span>`;

/**
 * Escapes two texts, and marks the words that were removed from the first and added to the second.
 */
function markDifferences(before: string, after: string): { before: string; after: string } {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_DIFFERENCES });
  if (!changes) {
    return { before: escapeHtml(before), after: escapeHtml(after) };
  }

  const marked = { before: '', after: '' };
  for (const { value, added, removed } of changes) {
    const html = escapeHtml(value);
    if (removed) {
      marked.before += `<del>${html}</del>`;
    } else if (added) {
      marked.after += `<ins>${html}</ins>`;
    } else {
      marked.before += html;
      marked.after += html;
    }
  }
  return marked;
}

function proposedHeading(item: ItemDetails, place: string): string {
  if (item.state === 'missing') {
    return 'To be added';
  }
  return item.proposed === item.text ? place : 'Polished';
}

/** Shows the proposed text, and beside it the earlier one if that differs. */
function renderTexts(item: ItemDetails, { place }: ReviewOverview): ReviewParts {
  const { text, original, proposed } = item;
  const isMissing = item.state === 'missing';
  const earlier = original ?? (isMissing ? proposed : text);
  if (earlier === proposed) {
    const heading = isMissing ? 'To be added' : `${place}, with nothing to polish`;
    return { original: '', proposed: side(heading, escapeHtml(proposed)) };
  }

  const { before, after } = markDifferences(earlier, proposed);
  const earlierHeading = original === undefined ? place : 'As the author wrote it';
  return {
    original: side(earlierHeading, before),
    proposed: side(proposedHeading(item, place), after),
  };
}

function renderProblems({ reason, problems }: ItemDetails): string {
  const rows = problems.map(({ file, line, message, isError }, index) => {
    const place = `${escapeHtml(file)}:${line + 1}`;
    const link = `<button class="link" data-action="openProblem" data-index="${index}">${place}</button>`;
    return `<li class="${isError ? 'error' : 'warning'}">${messageHtml(message)} ${link}</li>`;
  });
  if (reason !== undefined) {
    rows.push(`<li class="warning">${messageHtml(reason)}</li>`);
  }
  return rows.join('');
}

function renderTitle(
  { id, pull, section, state, facts }: ItemDetails,
  { rows }: ReviewOverview,
): string {
  const parts = [pull === undefined ? 'Entry' : `#${pull}`];
  if (section !== '') {
    parts.push(quiet(state === 'missing' ? 'for' : 'in'), escapeHtml(section));
  }
  if (state === 'reviewed') {
    parts.push(badge('Reviewed'));
  }
  if (rows?.some(({ item, isNew }) => isNew && item.id === id)) {
    parts.push(badge('New'));
  }
  return `<h1>${parts.join(' ')}</h1><p class="quiet">${facts.map(escapeHtml).join(' · ')}</p>`;
}

function renderRow(
  { item, section, isNew }: ListedEntry,
  index: number,
  isCurrent: boolean,
): string {
  const text = item.text || `#${item.pull ?? ''}`;
  const [firstLine = ''] = text.split('\n', 1);
  const link = `<button class="link" data-action="show" data-index="${index}">${messageHtml(firstLine)}</button>`;
  const group = item.state === 'missing' ? '<span class="missing">Missing</span>' : quiet(section);
  const newBadge = isNew ? badge('New') : '';
  return `<li aria-current="${String(isCurrent)}">${group}${link}${newBadge}</li>`;
}

/** Lists the entries around the one under review, or at the end of the review, the last ones. */
function renderList({ rows }: ReviewOverview, id: string | undefined): string {
  if (!rows) {
    return '';
  }
  const current = rows.findIndex(({ item }) => item.id === id);
  const centre = current < 0 ? rows.length : current;

  let html = '';
  for (const [index, row] of rows.entries()) {
    if (Math.abs(index - centre) <= LISTED_AROUND) {
      html += renderRow(row, index, index === current);
    }
  }
  return `<ol>${html}</ol>`;
}

function renderNotices({ notices = [] }: ReviewOverview): string {
  if (notices.length === 0) {
    return '';
  }
  const rows = notices.map((notice) => `<li>${messageHtml(notice)}</li>`);
  return `<details><summary>${counted(notices.length, 'notice')}</summary><ul>${rows.join('')}</ul></details>`;
}

/** Renders the page's parts for an item, or without one, for the end of the review. */
export function renderPage(overview: ReviewOverview, item: ItemDetails | undefined): ReviewParts {
  const { done, total, label } = overview.progress;
  const bar = `<progress max="${total}" value="${done}" aria-hidden="true"></progress>`;
  const meter = `<p class="quiet tally">${bar}${escapeHtml(label)}</p>`;
  const commonParts = { list: renderList(overview, item?.id), notices: renderNotices(overview) };
  if (!item) {
    const heading = `${meter}<h1>${overview.end.title}</h1><p>${overview.end.text}</p>`;
    return {
      ...commonParts,
      heading,
      problems: '',
      original: '',
      proposed: '',
      advice: '',
      card: '',
    };
  }
  return {
    ...commonParts,
    ...renderTexts(item, overview),
    heading: meter + renderTitle(item, overview),
    problems: renderProblems(item),
    advice: item.advice.map((advice) => `<li>${messageHtml(advice)}</li>`).join(''),
  };
}
