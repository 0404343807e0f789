/** Runs in the review's page: shows what the extension sends, and turns keys and clicks into actions. */
import type { Action, FromPage, ToPage } from '../messages';

const editorApi = acquireVsCodeApi();
const page = document.body;
const editor = document.getElementById('editor') as HTMLTextAreaElement;
const buttons = [...document.querySelectorAll<HTMLButtonElement>('nav button')];

let item: NonNullable<ToPage['shown']>['item'];
/** Wordings that were typed and not yet saved, so that looking at another note loses none. */
const typed = new Map<string, string>();
/** The HTML of each part as it was sent. One that is sent again is left alone, so that notices stay unfolded. */
const shownParts = new Map<string, string>();
/** The note whose wording is on its way to being saved. */
let saving: string | undefined;

const send = (message: FromPage): void => editorApi.postMessage(message);
const isEditing = (): boolean => page.classList.contains('editing');

function setEditing(editing: boolean): void {
  page.classList.toggle('editing', editing);
  if (editing && item) editor.value = typed.get(item.id) ?? item.text;
  if (document.hasFocus()) (editing ? editor : document.getElementById('page'))?.focus();
}

function act({ dataset: { action, index } }: HTMLElement): void {
  if (action === 'edit') {
    setEditing(true);
  } else if (action === 'cancel') {
    typed.delete(item?.id ?? '');
    setEditing(false);
  } else {
    saving = action === 'accept' ? item?.id : undefined;
    send({
      action: action as Action,
      id: item?.id,
      text: isEditing() ? editor.value : item?.text,
      index: Number(index),
    });
  }
}

/** Scrolls the list alone, so that the buttons stay in view. */
function centreCurrentRow(): void {
  const row = document.querySelector<HTMLElement>('#list [aria-current="true"]');
  const list = row?.parentElement;
  if (row && list) list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
}

function show({ parts, shown }: ToPage): void {
  for (const [id, html] of Object.entries(parts)) {
    const element = document.getElementById(id);
    if (element && shownParts.get(id) !== html) element.innerHTML = html;
    shownParts.set(id, html);
  }
  centreCurrentRow();
  if (!shown) {
    if (parts.status) saving = undefined;
    return;
  }
  const isAnother = shown.item?.id !== item?.id;
  if (isAnother && saving !== undefined) typed.delete(saving);
  item = shown.item;
  page.classList.toggle('has-item', item !== undefined);
  page.classList.toggle('ended', item === undefined);
  for (const button of buttons) {
    const { action } = button.dataset;
    button.disabled = (action === 'undo' && !shown.canUndo) || (action === 'again' && !shown.hasPassed);
  }
  if (isAnother) setEditing(item !== undefined && typed.has(item.id));
}

/** As `aria-keyshortcuts` names it. The Command key of a Mac counts as Control. */
function nameOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  return `${altKey ? 'Alt+' : ''}${ctrlKey || metaKey ? 'Control+' : ''}${key.length === 1 ? key.toUpperCase() : key}`;
}

window.addEventListener('message', ({ data }: MessageEvent<ToPage>) => show(data));
window.addEventListener('focus', () => isEditing() && editor.focus());
editor.addEventListener('input', () => item && typed.set(item.id, editor.value));
document.addEventListener('click', ({ target }) => {
  const button = target instanceof Element ? target.closest<HTMLElement>('button[data-action]') : null;
  if (button) act(button);
});
document.addEventListener('keydown', (event) => {
  const name = nameOf(event);
  // Left to the editor, it would select the text a moment later, when the next keys may have come.
  if (name === 'Control+A' && event.target === editor) event.stopPropagation();
  const button = buttons.find((it) => it.getAttribute('aria-keyshortcuts') === name && it.checkVisibility());
  if (!button || button.disabled || event.isComposing) return;
  event.preventDefault();
  event.stopPropagation();
  // A key that is held down must not accept notes unread.
  if (!event.repeat || 'NP'.includes(name)) act(button);
});
send({ action: 'ready' });
