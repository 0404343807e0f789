/** Runs inside the preview. It shows the parts that the extension sends, and reports clicks on buttons. */
import type { FromPage, PreviewState, ToPage } from '../messages';

const editor = acquireVsCodeApi<PreviewState>();
const shown = new Map<string, string>();

const buttons = (): HTMLButtonElement[] => [...document.querySelectorAll('button')];

window.addEventListener('message', ({ data, origin }: MessageEvent<ToPage>) => {
  if (origin !== window.origin) return;
  if (data.state) editor.setState(data.state);
  const focused = buttons().findIndex((button) => button === document.activeElement);
  for (const [id, html] of Object.entries(data.parts)) {
    const part = document.getElementById(id);
    // An unchanged part is left alone, so that it keeps its selection and is not read aloud again.
    if (part && shown.get(id) !== html) part.innerHTML = html;
    shown.set(id, html);
  }
  // The editor takes the focus when a fix is applied, and must keep it.
  if (document.hasFocus()) buttons()[focused]?.focus();
});

document.addEventListener('click', ({ target }) => {
  const button = target instanceof Element ? target.closest('button') : null;
  if (!button) return;
  const { line, character, fix, action, file } = button.dataset;
  editor.postMessage({ line, character, fix, action, file } satisfies FromPage);
});

editor.postMessage({});
