/** Runs inside the preview. It shows the parts that the extension sends, and reports clicks on blockers. */
const editor = acquireVsCodeApi();
const shown = new Map<string, string>();

const buttons = (): HTMLButtonElement[] => [...document.querySelectorAll('button')];

window.addEventListener('message', ({ data, origin }: MessageEvent<Record<string, string>>) => {
  if (origin !== window.origin) return;
  const focused = buttons().findIndex((button) => button === document.activeElement);
  for (const [id, html] of Object.entries(data)) {
    const part = document.getElementById(id);
    // An unchanged part is left alone, so that it keeps its selection and is not read aloud again.
    if (part && shown.get(id) !== html) part.innerHTML = html;
    shown.set(id, html);
  }
  buttons()[focused]?.focus();
});

document.addEventListener('click', ({ target }) => {
  const line = target instanceof Element ? target.closest('button')?.dataset.line : undefined;
  if (line !== undefined) editor.postMessage({ line: Number(line) });
});

editor.postMessage({});
