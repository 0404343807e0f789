import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { errors, type FrameLocator, type Locator, type Page } from 'playwright-core';
import { TEST_OUTPUT } from '../../../scripts/editor/paths';
import { WAIT_LIMIT_MS } from '../../../scripts/editor/workbench';

/** How long one try may wait for its result before the keys are pressed again. */
const ONE_TRY = { timeout: 3_000 };
const THEME_CLASSES = {
  'Dark Modern': 'dark_modern',
  'Light Modern': 'light_modern',
  'Dark High Contrast': 'hc_black',
  'Light High Contrast': 'hc_light',
};

/** The editor draws blanks as non-breaking spaces. */
const plain = (screenText: string): string => screenText.replaceAll('\u00a0', ' ');

/** What a user does in the workbench. Every method waits for its result, so tests need no sleeps. */
export class EditorPage {
  /** The text editor of the active group. */
  readonly editor: Locator;
  private readonly quickInput: Locator;

  constructor(private readonly page: Page) {
    this.editor = page.locator('.editor-group-container.active .editor-instance > .monaco-editor');
    this.quickInput = page.locator('.quick-input-widget');
  }

  /** Runs a command by its whole title in the palette, category included. */
  async runCommand(title: string): Promise<void> {
    await this.retry(async () => {
      await this.typeInPalette(`>${title}`);
      await this.quickPickRow(title).click(ONE_TRY);
    });
  }

  /** Opens a file by its absolute path, as "Go to File" does, and waits until it has the focus. */
  async openFile(path: string): Promise<void> {
    const focused = this.page.locator(`.monaco-editor.focused[data-uri$="${pathToFileURL(path).pathname}"]`);
    await this.retry(async () => {
      await this.typeInPalette(path);
      await this.quickPickRow(basename(path)).click(ONE_TRY);
      await this.editor.and(focused).waitFor(ONE_TRY);
    });
  }

  /** Chooses from the quick pick that is open. */
  async pick(label: string): Promise<void> {
    await this.quickPickRow(label).click();
  }

  /** Moves the cursor. Both numbers start at 1, as in the status bar. */
  async goTo(line: number, column = 1): Promise<void> {
    await this.retry(async () => {
      await this.typeInPalette(`:${line}:${column}`);
      await this.quickInput
        .getByText(new RegExp(`line ${line}\\b`))
        .first()
        .waitFor(ONE_TRY);
      await this.page.keyboard.press('Enter');
      const position = new RegExp(`Ln ${line}, Col ${column}\\b`);
      await this.page.locator('.part.statusbar').getByText(position).waitFor(ONE_TRY);
    });
  }

  /** Saves the active file, and waits until it is on disk. */
  async save(): Promise<void> {
    await this.runCommand('File: Save');
    await this.page.locator('.editor-group-container.active .tab.active:not(.dirty)').waitFor();
  }

  async waitForSquiggle(
    severity: 'error' | 'warning' | 'info',
    state: 'attached' | 'detached' = 'attached',
  ): Promise<void> {
    await this.editor.locator(`.squiggly-${severity}`).first().waitFor({ state });
  }

  /**
   * Points at text, which must be on screen and not wrapped, and returns what the hover says.
   * Several providers fill one hover, each in its own time: `expected` is something to wait for in it.
   */
  async hover(text: string, expected: string | RegExp): Promise<string> {
    const hover = this.editor.locator('.monaco-hover:visible').filter({ hasText: expected, hasNotText: 'Loading...' });
    return this.retry(async () => {
      await this.page.mouse.move(0, 0);
      await this.editor.locator('.monaco-hover:visible').waitFor({ ...ONE_TRY, state: 'hidden' });
      await this.pointAt(text);
      // An extension may wait for the network before it answers.
      return plain(await hover.innerText({ timeout: 3 * ONE_TRY.timeout }));
    });
  }

  /** Opens the quick fixes at the cursor, and moves to the one whose title contains this. */
  async focusQuickFix(title: string): Promise<void> {
    await this.focusInMenu('ControlOrMeta+.', this.page.locator('.action-widget').first(), title);
  }

  async applyQuickFix(title: string): Promise<void> {
    await this.focusQuickFix(title);
    await this.page.keyboard.press('Enter');
  }

  /** Opens the completions at the cursor, and moves to the one whose row contains this. */
  focusCompletion(label: string | RegExp): Promise<Locator> {
    return this.focusInMenu('Control+Space', this.page.locator('.suggest-widget.visible'), label);
  }

  /** Accepts the completion at the cursor whose row contains this. Type enough first to bring it on screen. */
  async acceptCompletion(label: string): Promise<void> {
    const row = await this.focusCompletion(label);
    // VS Code refills the list, and goes back to its first row, when any extension registers completions.
    if ((await row.getAttribute('data-index')) === '0') await this.page.keyboard.press('Tab');
    else await row.click();
  }

  async switchTheme(theme: keyof typeof THEME_CLASSES): Promise<void> {
    await this.runCommand('Preferences: Color Theme');
    await this.quickInput.getByPlaceholder(/Color Theme/).fill(theme);
    await this.pick(theme);
    await this.page.locator(`.monaco-workbench[class*="${THEME_CLASSES[theme]}"]`).waitFor();
    await this.quickInput.waitFor({ state: 'hidden' });
  }

  /** The document inside the webview that is showing. */
  webview(): FrameLocator {
    return this.page.locator('iframe.webview.ready:visible').contentFrame().locator('#active-frame').contentFrame();
  }

  /** Returns the path of the picture. */
  async screenshot(name: string): Promise<string> {
    const path = join(TEST_OUTPUT, 'screenshots', `${name}.png`);
    await this.page.screenshot({ path, animations: 'disabled' });
    return path;
  }

  /** Menus list what is known when they open, and an extension may still be starting, so they are opened anew. */
  private async retry<Result>(attempt: () => Promise<Result>): Promise<Result> {
    const deadline = Date.now() + WAIT_LIMIT_MS;
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof errors.TimeoutError) || Date.now() > deadline) throw error;
        await this.page.keyboard.press('Escape');
      }
    }
  }

  private async typeInPalette(text: string): Promise<void> {
    await this.page.keyboard.press('F1');
    const input = this.quickInput.locator('.quick-input-box input');
    await input.waitFor(ONE_TRY);
    // `fill` types wherever the focus is, which would be into a document if something has just taken it back.
    await input.evaluate((element: EventTarget & { value: string }, value) => {
      element.value = value;
      element.dispatchEvent(new Event('input'));
    }, text);
  }

  private quickPickRow(label: string): Locator {
    const labels = this.quickInput.locator('.monaco-list-row .label-name');
    return labels.filter({ has: this.page.getByText(label, { exact: true }) }).first();
  }

  /** Uses the keyboard, because these menus ignore a click that no mouse movement led up to. */
  private async focusInMenu(shortcut: string, menu: Locator, text: string | RegExp): Promise<Locator> {
    const wanted = menu.locator('.monaco-list-row').filter({ hasText: text }).first();
    const focused = menu.locator('.monaco-list-row.focused');
    await this.retry(async () => {
      // In an open list of completions, the shortcut would toggle the details.
      if (!(await menu.isVisible())) await this.page.keyboard.press(shortcut);
      const wantedIndex = await wanted.getAttribute('data-index', ONE_TRY);
      for (let presses = Number(wantedIndex) + 1; presses > 0; presses--) {
        if (await wanted.and(focused).isVisible()) break;
        await this.page.keyboard.press('ArrowDown');
      }
      await wanted.and(focused).waitFor(ONE_TRY);
    });
    return wanted;
  }

  private async pointAt(text: string): Promise<void> {
    const line = this.editor.locator('.view-line > span').filter({ hasText: text }).first();
    const lineText = plain(await line.innerText(ONE_TRY));
    const box = await line.boundingBox(ONE_TRY);
    if (box === null || !lineText.includes(text)) throw new errors.TimeoutError(`"${text}" is not on screen.`);
    // The font is monospaced, so a character's place in the line gives its place on screen.
    const middle = (lineText.indexOf(text) + text.length / 2) / lineText.length;
    await this.page.mouse.move(box.x + box.width * middle, box.y + box.height / 2, { steps: 3 });
  }
}
