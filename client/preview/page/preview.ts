/**
 * Runs inside the preview. It shows the parts that the extension sends, and reports clicks on
 * buttons.
 */
import type { PreviewClick, PreviewState, PreviewUpdate } from '../messages';

const editorApi = acquireVsCodeApi<PreviewState>();
/** The HTML that each part was last given, by the id of its element. */
const shownParts = new Map<string, string>();

const buttons = (): HTMLButtonElement[] => [...document.querySelectorAll('button')];

function showPart(id: string, html: string): void {
  const element = document.getElementById(id);
  // An unchanged part is left alone, so that it keeps its selection and is not read aloud again.
  if (element && shownParts.get(id) !== html) {
    element.innerHTML = html;
  }
  shownParts.set(id, html);
}

function show({ parts, state }: PreviewUpdate): void {
  if (state) {
    editorApi.setState(state);
  }

  const focusedIndex = buttons().findIndex((button) => button === document.activeElement);
  for (const [id, html] of Object.entries(parts)) {
    showPart(id, html);
  }
  // The editor takes the focus when a fix is applied, and must keep it.
  if (document.hasFocus()) {
    buttons()[focusedIndex]?.focus();
  }
}

window.addEventListener('message', (event: MessageEvent<PreviewUpdate>) => {
  if (event.origin === window.origin) {
    show(event.data);
  }
});

document.addEventListener('click', ({ target }) => {
  const button = target instanceof Element ? target.closest('button') : null;
  if (!button) {
    return;
  }
  const { line, character, fix, action, file } = button.dataset;
  editorApi.postMessage({ line, character, fix, action, file } satisfies PreviewClick);
});

// An empty message asks the extension for the first report.
editorApi.postMessage({});
