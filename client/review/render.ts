/** The HTML of a note under review. Every text in it is escaped. */
import { diffWordsWithSpace } from 'diff';
import type { NoteReview, Review } from '../../common/review';
import type { ReviewedEntry, SectionReview } from '../../common/review-entries';
import { escapeHtml, messageHtml, quiet } from '../preview/markdown';
import type { ToPage } from './messages';
import { counted, countLeft, itemsOf, tally } from './progress';

/** Beyond this many differences the marks would say nothing, and finding them would take long. */
const MOST_DIFFERENCES = 400;

const NO_NOTE = { problems: '', original: '', proposed: '', advice: '' };

const side = (heading: string, html: string): string => `<h2>${heading}</h2><div class="text">${html}</div>`;

const adviceList = (advice: readonly string[]): string => advice.map((it) => `<li>${messageHtml(it)}</li>`).join('');

const meter = (done: number, total: number, label: string): string =>
  `<p class="quiet tally"><progress max="${total}" value="${done}" aria-hidden="true"></progress>${label}</p>`;

function compared(before: string, after: string): [string, string] {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_DIFFERENCES });
  if (!changes) return [escapeHtml(before), escapeHtml(after)];
  const marked = (own: 'added' | 'removed', tag: string): string =>
    changes
      .filter((change) => change[own] || !(change.added || change.removed))
      .map((change) => (change[own] ? `<${tag}>${escapeHtml(change.value)}</${tag}>` : escapeHtml(change.value)))
      .join('');
  return [marked('removed', 'del'), marked('added', 'ins')];
}

function releaseMeter(review: Review): string {
  const items = itemsOf(review);
  return meter(items.length - countLeft(items), items.length, tally(review));
}

export function renderNote(note: NoteReview, review: Review): ToPage['parts'] {
  const { pull, section, author, labels, isReviewed, problems, original, text, proposed, advice } = note;
  const [before, after] = compared(original ?? text, proposed);
  const facts = [author && `@${author}`, ...labels].filter(Boolean).map(escapeHtml).join(' · ');
  const state = isReviewed ? '<span class="badge">Reviewed</span>' : '';
  return {
    heading: `${releaseMeter(review)}<h1>#${pull} <span class="quiet">in</span> ${escapeHtml(section)} ${state}</h1><p class="quiet">${facts}</p>`,
    problems: problems
      .map(({ file, line, message, isError }, index) => {
        const link = `<button class="link" data-action="open" data-index="${index}">${escapeHtml(file)}:${line + 1}</button>`;
        return `<li class="${isError ? 'error' : 'warning'}">${messageHtml(message)} ${link}</li>`;
      })
      .join(''),
    original: side(original === undefined ? 'In the draft' : 'As the author wrote it', before),
    proposed: side(proposed === text ? 'Nothing to polish' : 'Polished', after),
    advice: adviceList(advice),
  };
}

export function renderEnd(review: Review): ToPage['parts'] {
  const isDone = countLeft(itemsOf(review)) === 0;
  const { awaitingSync: count } = review;
  const next = count > 0 ? `Sync brings ${counted(count, 'note')} into the drafts.` : 'The drafts are in sync.';
  const heading = `${releaseMeter(review)}<h1>${isDone ? 'Every note is reviewed' : 'Only skipped notes are left'}</h1><p>${next}</p>`;
  return { ...NO_NOTE, heading, card: '' };
}

/** How many entries are listed before and after the one under review. */
const LISTED_AROUND = 50;

function entryList(entries: readonly ReviewedEntry[], place: number): string {
  const rows = entries.flatMap(({ missing, group, text }, index) => {
    if (Math.abs(index - place) > LISTED_AROUND) return [];
    const words = messageHtml((missing ? missing.title || `#${missing.pull}` : text).split('\n', 1).join());
    const kind = missing ? '<span class="error">Missing</span>' : quiet(group);
    return `<li aria-current="${String(index === place)}">${kind}<button class="link" data-action="open" data-index="${index}">${words}</button></li>`;
  });
  return `<h2>All entries</h2><ol>${rows.join('')}</ol>`;
}

/** One entry of a project's own changelog, or the end of the review. */
export function renderEntry({ name, entries }: SectionReview, place: number): ToPage['parts'] {
  const entry = entries[place];
  const absent = entries.filter(({ missing }) => missing).length;
  const count = `${escapeHtml(name)}: ${Math.min(place + 1, entries.length)} of ${entries.length}${absent > 0 ? `, ${absent} missing` : ''}`;
  const progress = meter(place, entries.length, count);
  const list = entryList(entries, place);
  if (!entry) return { ...NO_NOTE, heading: `${progress}<h1>That was the last entry</h1>`, list };
  const { pull, group, text, proposed, advice, missing } = entry;
  const [before, after] = text === '' ? ['', escapeHtml(proposed)] : compared(text, proposed);
  const where = group === '' ? '' : ` <span class="quiet">${missing ? 'for' : 'in'}</span> ${escapeHtml(group)}`;
  const [left, right] = missing
    ? ['As the author wrote it', 'To be added']
    : ['In the changelog', proposed === text ? 'Nothing to polish' : 'Polished'];
  return {
    heading: `${progress}<h1>${pull === undefined ? 'Entry' : `#${pull}`}${where}</h1>${missing ? `<p class="quiet">${escapeHtml(missing.title)}</p>` : ''}`,
    problems: missing ? `<li class="error">${messageHtml(missing.reason)}</li>` : '',
    original: side(left, before || quiet('No note')),
    proposed: side(right, after),
    advice: adviceList(advice),
    list,
  };
}
