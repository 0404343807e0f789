import type { TextDocument } from 'vscode';
import type { Pull } from '../../common/github/types';
import type { Home } from '../../common/protocol';
import { findTitleLine, withTitle } from '../../common/title-line';
import { editDocument } from '../documents';

/** The editor evens out line ends, which is no edit of the author's. */
export const isSameText = (a: string, b: string): boolean => a.replace(/\r\n?/g, '\n') === b.replace(/\r\n?/g, '\n');

export const draftTextOf = ({ title, body }: Pull): string => withTitle(title, body);

/** Whether a draft says what the pull request does. One that an earlier release kept has no title. */
export function isDraftOf(text: string, { title, body }: Pull): boolean {
  const line = findTitleLine(text, body);
  return isSameText(text.slice(line?.bodyStart), body) && (!line || line.title === title.trim());
}

/** The text on GitHub that the draft's edits build on. An update of ours may have landed though no answer came. */
export const baseTextOf = ({ pull, unconfirmedBodies }: Home, current: Pull): string | undefined =>
  unconfirmedBodies?.some((body) => isSameText(body, current.body)) ? current.body : pull?.body;

/** The home of a draft that builds on `pull`. Once GitHub's text has moved on, earlier updates are settled. */
export const restingOn = (home: Home, pull: Pull): Home => ({
  ...home,
  pull,
  unconfirmedBodies: pull.body === home.pull?.body ? home.unconfirmedBodies : undefined,
});

/** Replaces the draft with GitHub's title and text, as an edit that can be undone. Answers whether it could. */
export const takeText = async (document: TextDocument, pull: Pull): Promise<boolean> =>
  (await editDocument(document, [{ start: 0, end: document.getText().length, text: draftTextOf(pull) }])) &&
  document.save();

/**
 * Brings in a title that has changed on GitHub, unless the author has changed the draft's too. Answers with the title
 * that the draft then builds on.
 */
export async function takeTitle(document: TextDocument, base: Pull, { title }: Pull): Promise<string> {
  const line = findTitleLine(document.getText(), base.body);
  if (!line || title === base.title || [title, ''].includes(line.title)) return title;
  const edit = { start: line.start, end: line.start + line.title.length, text: title };
  if (line.title !== base.title.trim() || !(await editDocument(document, [edit]))) return base.title;
  await document.save();
  return title;
}

/** As `takeTitle`, for the description. `base` is the one that the draft has built on so far. */
export async function takeBody(document: TextDocument, base: string, { body }: Pull): Promise<string> {
  const text = document.getText();
  const start = findTitleLine(text, base)?.bodyStart ?? 0;
  const written = text.slice(start);
  if (isSameText(body, base) || isSameText(body, written)) return body;
  // Below a title line that ends the draft, the description needs a line of its own.
  const gap = start > 0 && text[start - 1] !== '\n' ? '\n\n' : '';
  const edit = { start, end: text.length, text: gap + body };
  if (!isSameText(written, base) || !(await editDocument(document, [edit]))) return base;
  await document.save();
  return body;
}
