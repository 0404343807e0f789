/**
 * Keeps a draft in step with its pull request. A draft is "based on" the title and the description
 * that GitHub had when the author began to edit, so that each side's changes can be told apart.
 */
import type { TextDocument, Uri } from 'vscode';
import type { Pull } from '../../common/github/types';
import type { Home } from '../../common/protocol';
import { findTitleLine, withTitle } from '../../common/title-line';
import type { Homes } from '../drafts/homes';
import { editDocument } from '../editor/documents';

const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

/**
 * Compares texts apart from their line ends. The editor evens those out, which is no edit of the
 * author's.
 */
export const isSameText = (a: string, b: string): boolean =>
  withPlainLineEnds(a) === withPlainLineEnds(b);

export const draftTextOf = ({ title, body }: Pull): string => withTitle(title, body);

export const isMergedOrClosed = ({ state }: Pull): boolean =>
  state === 'merged' || state === 'closed';

/**
 * Whether a draft says what the pull request does. A draft that an earlier release kept has no
 * title.
 */
export function isDraftOf(text: string, pull: Pull): boolean {
  const line = findTitleLine(text, pull.body);
  if (!line) {
    return isSameText(text, pull.body);
  }
  return line.title === pull.title.trim() && isSameText(text.slice(line.bodyStart), pull.body);
}

/**
 * The description that a draft is based on. An update of ours may have landed though no answer
 * came.
 */
export function baseTextOf(home: Home, current: Pull): string | undefined {
  const hasOwnUpdateLanded = home.unconfirmedBodies?.some((body) => isSameText(body, current.body));
  return hasOwnUpdateLanded ? current.body : home.pull?.body;
}

/**
 * The home of a draft that is now based on `pull`. Once GitHub's text has moved on, earlier updates
 * are settled.
 */
export function basedOn(home: Home, pull: Pull): Home {
  const isSameBody = pull.body === home.pull?.body;
  return { ...home, pull, unconfirmedBodies: isSameBody ? home.unconfirmedBodies : undefined };
}

/** Notes in a draft's home that it is now based on `pull`. */
export async function rebaseHome(homes: Homes, uri: Uri, pull: Pull): Promise<void> {
  const home = await homes.of(uri);
  await homes.set(uri, basedOn(home, pull));
}

/**
 * Replaces the draft with GitHub's title and text, as an edit that can be undone. Answers whether
 * it could.
 */
export async function takeText(document: TextDocument, pull: Pull): Promise<boolean> {
  const edit = { start: 0, end: document.getText().length, text: draftTextOf(pull) };
  const isEdited = await editDocument(document, [edit]);
  return isEdited && document.save();
}

/**
 * Brings in a title that has changed on GitHub, unless the author has changed the draft's too.
 * Answers with the title that the draft is then based on.
 */
export async function takeTitle(
  document: TextDocument,
  base: Pull,
  current: Pull,
): Promise<string> {
  const line = findTitleLine(document.getText(), base.body);
  if (!line || line.title === '') {
    return current.title;
  }
  if (current.title === base.title || current.title === line.title) {
    return current.title;
  }

  const isEditedByAuthor = line.title !== base.title.trim();
  if (isEditedByAuthor) {
    return base.title;
  }

  const edit = { start: line.start, end: line.start + line.title.length, text: current.title };
  if (!(await editDocument(document, [edit]))) {
    return base.title;
  }
  await document.save();
  return current.title;
}

/**
 * Brings in a description that has changed on GitHub, unless the author has changed the draft's
 * too. Answers with the description that the draft is then based on.
 */
export async function takeBody(
  document: TextDocument,
  baseBody: string,
  current: Pull,
): Promise<string> {
  const text = document.getText();
  const start = findTitleLine(text, baseBody)?.bodyStart ?? 0;
  const written = text.slice(start);
  if (isSameText(current.body, baseBody) || isSameText(current.body, written)) {
    return current.body;
  }

  const isEditedByAuthor = !isSameText(written, baseBody);
  if (isEditedByAuthor) {
    return baseBody;
  }

  // Below a title line that ends the draft, the description needs a line of its own.
  const gap = start > 0 && text[start - 1] !== '\n' ? '\n\n' : '';
  const edit = { start, end: text.length, text: gap + current.body };
  if (!(await editDocument(document, [edit]))) {
    return baseBody;
  }
  await document.save();
  return current.body;
}
