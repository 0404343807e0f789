/** Puts a release note where the project keeps it, and leaves the cursor in its text. */
import { Uri, window, workspace, type QuickPickItem, type TextEditor } from 'vscode';
import { withoutIcons } from '../../common/markdown-text';
import type { Answers, Question } from '../../common/note-files';
import { AddNoteRequest, type AddNoteResult } from '../../common/note-protocol';
import type { Home } from '../../common/protocol';
import { columnOf, editChangelog, rangeOf } from '../documents';
import { findDraft } from '../focus';
import { currentHome } from '../project';
import type { Session } from '../session';
import { askFor } from '../ui';
import { openBranchDraft } from './branch-draft';
import { insertReleaseNote } from './edit-draft';

const TITLE = 'Add Release Note';
const MESSAGE_MS = 6000;

async function typed({ title, choices }: Question, cause: string): Promise<string[] | undefined> {
  const hints = choices.map(({ name, detail = '' }) => `"${name}": ${detail}`);
  const box = {
    title: `${TITLE}: ${title}`,
    prompt: hints.join(' '),
    placeHolder: cause,
    ignoreFocusOut: true,
  };
  const answer = await askFor(box, (line) => line !== '', 'This is needed for the note.');
  return answer === undefined ? undefined : [answer];
}

async function picked({ title, choices, takesMany }: Question): Promise<string[] | undefined> {
  const items = choices.map(({ name, detail = '' }): QuickPickItem & { name: string } => ({
    name,
    label: withoutIcons(name),
    description: withoutIcons(detail),
  }));
  const placeHolder = takesMany
    ? `${title} Enter takes the row in focus, and Space ticks several.`
    : title;
  const list = Object.assign(window.createQuickPick<(typeof items)[number]>(), {
    title: TITLE,
    placeholder: placeHolder,
    items,
  });
  list.canSelectMany = takesMany === true;
  list.ignoreFocusOut = true;
  const names = await new Promise<string[] | undefined>((resolve) => {
    list.onDidHide(() => resolve(undefined));
    list.onDidAccept(() => {
      const typedName = list.items
        .filter(({ name }) => list.value !== '' && name.includes(list.value))
        .slice(0, 1);
      const chosen = [list.selectedItems, list.activeItems, typedName].find((it) => it.length > 0);
      if (chosen) {
        resolve(chosen.map(({ name }) => name));
      }
    });
    list.show();
  });
  list.dispose();
  return names;
}

function withAnswer(answers: Answers, { option, field = '' }: Question, names: string[]): Answers {
  const [name = ''] = names;
  if (option === 'scope') {
    return { ...answers, scopes: [...(answers.scopes ?? []), ...names] };
  }
  if (option === 'field') {
    return { ...answers, fields: { ...answers.fields, [field]: name } };
  }
  return { ...answers, [option]: name };
}

/** Asks only what the branch does not tell. Nothing if a question is dismissed. */
async function place(
  session: Session,
  home: Home,
  isAnother: boolean,
): Promise<Exclude<AddNoteResult, { kind: 'question' }> | undefined> {
  let answers: Answers = {};
  for (;;) {
    const result = await session.server.ask(AddNoteRequest, {
      home,
      trusted: workspace.isTrusted,
      answers,
      isAnother,
    });
    if (result.kind !== 'question') {
      return result;
    }
    const { question, cause } = result;
    const isTyped = question.choices.length === 0 || question.takesAny === true;
    const names = await (isTyped ? typed(question, cause) : picked(question));
    if (!names) {
      return undefined;
    }
    answers = withAnswer(answers, question, names);
  }
}

/**
 * Opens the branch's note, which is made first if there is none. It gives the note's editor, nothing if the author gave
 * up, and `description` if the project keeps its note there.
 */
export async function openNote(
  session: Session,
  home: Home,
  isAnother = false,
): Promise<TextEditor | 'description' | undefined> {
  const openPaths = workspace.textDocuments.map(({ uri }) => uri.fsPath);
  const result = await place(session, home, isAnother);
  if (!result || result.kind === 'description') {
    return result?.kind;
  }
  const document = await workspace.openTextDocument(Uri.file(result.path));
  // The editor evens out line ends when it opens a file, and from then on the server has its text.
  if (
    result.kind === 'edit' &&
    !openPaths.includes(result.path) &&
    document.getText() !== result.before
  ) {
    return openNote(session, home, isAnother);
  }
  if (result.kind === 'edit') {
    await editChangelog(document, result.before, result.edit);
  }
  if (result.kind === 'existing') {
    window.setStatusBarMessage(
      `This is the branch's note. "${TITLE}" in it adds another.`,
      MESSAGE_MS,
    );
  }
  const selection = rangeOf(document, result.selection);
  const editor = await window.showTextDocument(document, {
    viewColumn: columnOf(document),
    preview: false,
    selection,
  });
  // Only now, since its author may be typing already.
  await Promise.all([session.notes.offer(document), session.server.refresh()]);
  return editor;
}

export async function addReleaseNote(session: Session): Promise<void> {
  const active = window.activeTextEditor?.document;
  const isInNote = active !== undefined && session.notes.has(active);
  const draft = findDraft()?.document.uri;
  const source = isInNote ? active.uri : draft;
  const home = source ? await session.homes.of(source) : await currentHome(session);
  if (!home || (await openNote(session, home, isInNote)) !== 'description') {
    return;
  }
  if (!draft) {
    await openBranchDraft(session, home);
  }
  if (findDraft()) {
    await insertReleaseNote(session);
  }
}
