/**
 * Runs in the review's page: shows what the extension sends, and turns keys and clicks into
 * actions.
 */
import type {
  ReviewAction,
  ReviewInput,
  ReviewPageState,
  ReviewParts,
  ReviewUpdate,
} from '../messages';

/**
 * Only Next and Previous repeat while their key is held down, so that no note is accepted unread.
 */
const REPEATING_KEYS = ['N', 'P'];

const editorApi = acquireVsCodeApi();
const page = document.body;
const textArea = document.getElementById('editor') as HTMLTextAreaElement;
const buttons = [...document.querySelectorAll<HTMLButtonElement>('nav button')];

let item: ReviewPageState['item'];
/**
 * Wordings that were typed and not yet saved, by note, so that looking at another note loses none.
 */
const unsavedWordings = new Map<string, string>();
/**
 * The HTML of each part as it was sent. One that is sent again is left alone, so that notices stay
 * unfolded.
 */
const shownParts = new Map<string, string>();
/** The note whose wording is on its way to being saved. */
let savingId: string | undefined;

const send = (message: ReviewInput): void => editorApi.postMessage(message);
const isEditing = (): boolean => page.classList.contains('editing');

function setEditing(editing: boolean): void {
  page.classList.toggle('editing', editing);
  if (editing && item) {
    textArea.value = unsavedWordings.get(item.id) ?? item.text;
  }

  const toFocus = editing ? textArea : document.getElementById('page');
  if (document.hasFocus()) {
    toFocus?.focus();
  }
}

/** Editing starts and is cancelled within the page. Every other button goes to the extension. */
function press(button: HTMLElement): void {
  const { action, index } = button.dataset;
  if (action === 'edit') {
    setEditing(true);
  } else if (action === 'cancel') {
    if (item) {
      unsavedWordings.delete(item.id);
    }
    setEditing(false);
  } else {
    savingId = action === 'accept' ? item?.id : undefined;
    const text = isEditing() ? textArea.value : item?.text;
    send({ action: action as ReviewAction, id: item?.id, text, index: Number(index) });
  }
}

/** Scrolls the list alone, so that the buttons stay in view. */
function centreCurrentRow(): void {
  const row = document.querySelector<HTMLElement>('#list [aria-current="true"]');
  const list = row?.parentElement;
  if (row && list) {
    list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  }
}

function showParts(parts: ReviewParts): void {
  for (const [id, html] of Object.entries(parts)) {
    const element = document.getElementById(id);
    if (element && shownParts.get(id) !== html) {
      element.innerHTML = html;
    }
    shownParts.set(id, html);
  }
  centreCurrentRow();
}

function showState(state: ReviewPageState): void {
  const isAnotherItem = state.item?.id !== item?.id;
  // The review moves on only once the wording has been saved.
  if (isAnotherItem && savingId !== undefined) {
    unsavedWordings.delete(savingId);
  }
  item = state.item;

  page.classList.toggle('has-item', item !== undefined);
  page.classList.toggle('ended', item === undefined);
  for (const button of buttons) {
    if (button.dataset.action === 'undo') {
      button.disabled = !state.canUndo;
    }
    if (button.dataset.action === 'again') {
      button.disabled = !state.hasPassed;
    }
  }
  if (isAnotherItem) {
    setEditing(item !== undefined && unsavedWordings.has(item.id));
  }
}

function receive({ parts, shown }: ReviewUpdate): void {
  showParts(parts);
  if (shown) {
    showState(shown);
  } else if (parts.status) {
    // A status that comes alone is an error, so the wording was not saved and must be kept.
    savingId = undefined;
  }
}

/**
 * Names a key as `aria-keyshortcuts` does, as in "Control+Enter". The Command key of a Mac counts
 * as Control.
 */
function shortcutOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  const keys: string[] = [];
  if (altKey) {
    keys.push('Alt');
  }
  if (ctrlKey || metaKey) {
    keys.push('Control');
  }
  keys.push(key.length === 1 ? key.toUpperCase() : key);
  return keys.join('+');
}

function onKeyDown(event: KeyboardEvent): void {
  const shortcut = shortcutOf(event);
  // Left to VS Code, this key would select the text a moment later, when the next keys may have
  // come.
  if (shortcut === 'Control+A' && event.target === textArea) {
    event.stopPropagation();
  }

  const button = buttons.find(
    (candidate) =>
      candidate.getAttribute('aria-keyshortcuts') === shortcut && candidate.checkVisibility(),
  );
  if (!button || button.disabled || event.isComposing) {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat || REPEATING_KEYS.includes(shortcut)) {
    press(button);
  }
}

window.addEventListener('message', (event: MessageEvent<ReviewUpdate>) => receive(event.data));
window.addEventListener('focus', () => {
  if (isEditing()) {
    textArea.focus();
  }
});
textArea.addEventListener('input', () => {
  if (item) {
    unsavedWordings.set(item.id, textArea.value);
  }
});
document.addEventListener('click', ({ target }) => {
  const button =
    target instanceof Element ? target.closest<HTMLElement>('button[data-action]') : null;
  if (button) {
    press(button);
  }
});
document.addEventListener('keydown', onKeyDown);
send({ action: 'ready' });
