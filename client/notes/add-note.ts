/** Puts a release note where the project keeps it, and leaves the cursor in its text. */
import {
  Uri,
  window,
  workspace,
  type QuickPick,
  type QuickPickItem,
  type TextEditor,
} from 'vscode';
import { withoutIcons } from '../../common/markdown-text';
import type { NoteAnswers, NoteQuestion } from '../../common/note-files';
import { AddNoteRequest, type AddNoteResult } from '../../common/note-protocol';
import type { Home } from '../../common/protocol';
import { openBranchDraft } from '../drafts/branch-draft';
import { findDraft } from '../drafts/focus';
import { currentHome } from '../drafts/project';
import { editChangelog, rangeOf, showInOwnTab } from '../editor/documents';
import { askFor } from '../editor/ui';
import { insertReleaseNote } from '../form/commands';
import type { Session } from '../session';

const TITLE = 'Add Release Note';
const MESSAGE_MS = 6000;

/** The server's answer once it has no question left. */
type NotePlacement = Exclude<AddNoteResult, { kind: 'question' }>;

interface ChoiceItem extends QuickPickItem {
  name: string;
}

async function askToType(question: NoteQuestion, cause: string): Promise<string[] | undefined> {
  const hints = question.choices.map(({ name, detail = '' }) => `"${name}": ${detail}`);
  const box = {
    title: `${TITLE}: ${question.title}`,
    prompt: hints.join(' '),
    placeHolder: cause,
    ignoreFocusOut: true,
  };
  const answer = await askFor(box, (line) => line !== '', 'This is needed for the note.');
  return answer === undefined ? undefined : [answer];
}

/**
 * What Enter takes: the ticked rows, or else the row in focus, or else the first that has the typed
 * text.
 */
function acceptedItems(list: QuickPick<ChoiceItem>): readonly ChoiceItem[] {
  if (list.selectedItems.length > 0) {
    return list.selectedItems;
  }
  if (list.activeItems.length > 0) {
    return list.activeItems;
  }
  if (list.value === '') {
    return [];
  }
  const firstMatch = list.items.find(({ name }) => name.includes(list.value));
  return firstMatch ? [firstMatch] : [];
}

function listFor({ title, choices, takesMany }: NoteQuestion): QuickPick<ChoiceItem> {
  const list = window.createQuickPick<ChoiceItem>();
  list.title = TITLE;
  list.placeholder = takesMany
    ? `${title} Enter takes the row in focus, and Space ticks several.`
    : title;
  list.items = choices.map(({ name, detail = '' }) => ({
    name,
    label: withoutIcons(name),
    description: withoutIcons(detail),
  }));
  list.canSelectMany = takesMany === true;
  list.ignoreFocusOut = true;
  return list;
}

async function askToPick(question: NoteQuestion): Promise<string[] | undefined> {
  const list = listFor(question);
  const names = await new Promise<string[] | undefined>((resolve) => {
    list.onDidHide(() => resolve(undefined));
    list.onDidAccept(() => {
      const accepted = acceptedItems(list);
      if (accepted.length > 0) {
        resolve(accepted.map(({ name }) => name));
      }
    });
    list.show();
  });
  list.dispose();
  return names;
}

function withAnswer(answers: NoteAnswers, question: NoteQuestion, names: string[]): NoteAnswers {
  const { option, field = '' } = question;
  if (option === 'scope') {
    const { scopes = [] } = answers;
    return { ...answers, scopes: [...scopes, ...names] };
  }

  const [name = ''] = names;
  if (option === 'field') {
    return { ...answers, fields: { ...answers.fields, [field]: name } };
  }
  return { ...answers, [option]: name };
}

/**
 * Puts the server's questions to the user until it can place the note. Gives nothing if one is
 * dismissed.
 */
async function placeNote(
  session: Session,
  home: Home,
  isAnother: boolean,
): Promise<NotePlacement | undefined> {
  let answers: NoteAnswers = {};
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
    const takesText = question.choices.length === 0 || question.takesAny === true;
    const names = takesText ? await askToType(question, cause) : await askToPick(question);
    if (!names) {
      return undefined;
    }
    answers = withAnswer(answers, question, names);
  }
}

/**
 * Opens the branch's note, which is made first if there is none. It gives the note's editor,
 * nothing if the author gave up, and `description` if the project keeps its note there.
 */
async function openNote(
  session: Session,
  home: Home,
  isAnother: boolean,
): Promise<TextEditor | 'description' | undefined> {
  const openPaths = workspace.textDocuments.map(({ uri }) => uri.fsPath);
  const placement = await placeNote(session, home, isAnother);
  if (!placement) {
    return undefined;
  }
  if (placement.kind === 'description') {
    return 'description';
  }

  const document = await workspace.openTextDocument(Uri.file(placement.path));
  if (placement.kind === 'edit') {
    // The editor evens out line ends when it opens a file. The server has that text now, so it is
    // asked again.
    const wasJustOpened = !openPaths.includes(placement.path);
    if (wasJustOpened && document.getText() !== placement.before) {
      return openNote(session, home, isAnother);
    }
    await editChangelog(document, placement.before, placement.edit);
  } else if (placement.kind === 'existing') {
    window.setStatusBarMessage(
      `This is the branch's note. "${TITLE}" in it adds another.`,
      MESSAGE_MS,
    );
  }

  const editor = await showInOwnTab(document, rangeOf(document, placement.selection));
  // The server is told last, since the author may be typing already.
  await Promise.all([session.notes.offer(document), session.server.refresh()]);
  return editor;
}

export async function addReleaseNote(session: Session): Promise<void> {
  const active = window.activeTextEditor?.document;
  const isInNote = active !== undefined && session.notes.has(active);
  const draft = findDraft()?.document.uri;
  const source = isInNote ? active.uri : draft;
  const home = source ? await session.homes.of(source) : await currentHome(session);
  if (!home) {
    return;
  }

  const opened = await openNote(session, home, isInNote);
  if (opened !== 'description') {
    return;
  }
  if (!draft) {
    await openBranchDraft(session, home);
  }
  if (findDraft()) {
    await insertReleaseNote(session);
  }
}
