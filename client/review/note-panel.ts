import { join } from 'node:path';
import { commands, Uri, ViewColumn, window, workspace, type Disposable, type WebviewPanel } from 'vscode';
import { issueCard } from '../../common/github/issue-card';
import type { NoteReview } from '../../common/review';
import { NoteReviewRequest } from '../../common/review-protocol';
import type { Account } from '../account';
import { SIGN_IN_HINT } from '../issue-hover';
import { renderMarkdown } from '../preview/markdown';
import { revealLine } from '../ui';
import { pageHtml } from '../webview-page';
import type { FromPage, ToPage } from './messages';
import type { OpenRelease } from './open-release';
import { needsAttention, nextPending } from './progress';
import { messageHtml, renderEnd, renderNote } from './render';

const button = (action: string, label: string, key: string, classes: string): string =>
  `<button data-action="${action}" class="${classes}" aria-keyshortcuts="${key}">${label} <kbd>${key.replace('Control', 'Ctrl')}</kbd></button>`;

const BODY = `<main id="page" tabindex="-1">
  <header id="heading" aria-live="polite"></header>
  <ul id="problems" aria-label="Problems"></ul>
  <div class="sides of-note">
    <section id="original"></section>
    <section id="proposed" class="unless-editing"></section>
    <section class="if-editing"><h2><label for="editor">Your wording</label></h2><textarea id="editor" class="text"></textarea></section>
  </div>
  <ul id="advice" class="quiet" aria-label="Suggestions"></ul>
  <nav aria-label="Actions">
    ${button('accept', 'Accept', 'A', 'primary of-note unless-editing')}
    ${button('accept', 'Save', 'Control+Enter', 'primary if-editing')}
    ${button('cancel', 'Cancel', 'Escape', 'if-editing')}
    ${button('edit', 'Edit', 'E', 'of-note unless-editing')}
    ${button('skip', 'Skip', 'S', 'of-note unless-editing')}
    ${button('sync', 'Sync', 'Y', 'primary at-end')}
    ${button('preview', 'Preview', 'V', 'at-end')}
    ${button('again', 'Review the rest', 'R', 'at-end')}
    <span class="gap"></span>
    ${button('undo', 'Undo', 'U', 'unless-editing')}
    ${button('previous', 'Previous', 'P', 'unless-editing')}
    ${button('next', 'Next', 'N', 'unless-editing')}
  </nav>
  <p id="status" role="status"></p>
  <section id="card" aria-label="Pull request"></section>
</main>`;

/** One note at a time, with the keys that decide it. */
export class NotePanel implements Disposable {
  private readonly panel: WebviewPanel;
  private pull?: number;
  private note?: NoteReview;
  /** The descriptions that GitHub has sent, which hold what the authors wrote. */
  private readonly bodies = new Map<number, string>();
  /** Actions run in turn, each on the page that the one before has left. */
  private queue = Promise.resolve();

  constructor(
    private readonly release: OpenRelease,
    private readonly account: Account,
    extension: Uri,
    onClose: () => void,
  ) {
    const assets = Uri.joinPath(extension, 'dist');
    const options = {
      enableScripts: true,
      enableForms: false,
      retainContextWhenHidden: true,
      localResourceRoots: [assets],
    };
    this.panel = window.createWebviewPanel('relnote.review', 'Review Notes', ViewColumn.Active, options);
    this.panel.iconPath = Uri.joinPath(extension, 'media', 'icon.png');
    this.panel.webview.html = pageHtml(this.panel.webview, assets, {
      title: 'Review',
      style: 'review.css',
      script: 'review.js',
      body: BODY,
    });
    this.panel.webview.onDidReceiveMessage((message: FromPage) => this.inTurn(() => this.act(message)));
    const following = release.onDidChange(() => this.inTurn(() => this.render()));
    this.panel.onDidDispose(() => {
      following.dispose();
      onClose();
    });
  }

  /** Without a note, it goes on where the review was left. */
  show(pull?: number): void {
    const { items, progress } = this.release;
    const last = items.find((item) => item.pull === progress.current);
    const resumed = last && needsAttention(last) && !progress.passed.includes(last.pull) ? last.pull : undefined;
    this.panel.reveal();
    this.inTurn(() => this.goTo(pull ?? resumed ?? nextPending(items, progress, progress.current)));
  }

  dispose(): void {
    this.panel.dispose();
  }

  private inTurn(work: () => Promise<void>): void {
    this.queue = this.queue.then(work).catch((error: unknown) => {
      const message = error instanceof Error ? error.message : String(error);
      this.post({ parts: { status: `<span class="error">${messageHtml(message)}</span>` } });
    });
  }

  private post(message: ToPage): void {
    // The panel may have been closed while the server or GitHub was asked.
    Promise.resolve()
      .then(() => this.panel.webview.postMessage(message))
      .catch(() => undefined);
  }

  private async act({ action, pull, text, index = 0 }: FromPage): Promise<void> {
    const { release } = this;
    const { items } = release;
    const place = items.findIndex((item) => item.pull === this.pull);
    switch (action) {
      case 'ready':
        return this.goTo(this.pull);
      case 'accept':
      case 'skip':
        if (pull === undefined || pull !== this.pull) return;
        await release.decide(pull, action === 'accept' ? (text ?? '') : undefined);
        return this.goTo(
          nextPending(release.items, release.progress, pull),
          `${action === 'accept' ? 'Accepted' : 'Skipped'} #${pull}.`,
        );
      case 'next':
        return this.goTo((items[place + 1] ?? items[0])?.pull);
      case 'previous':
        return this.goTo(items.at(Math.max(place, 0) - 1)?.pull);
      case 'undo': {
        const undone = await release.undo();
        return this.goTo(undone, `Took back the last step on #${undone}.`);
      }
      case 'again':
        await release.keep({ passed: [] });
        await release.refresh();
        return this.goTo(nextPending(release.items, release.progress));
      case 'sync':
        return commands.executeCommand('relnote.syncRelease');
      case 'preview':
        return commands.executeCommand('relnote.previewChangelog');
      case 'open': {
        const problem = this.note?.problems[index];
        if (problem)
          await revealLine(await workspace.openTextDocument(join(release.folder, problem.file)), problem.line);
      }
    }
  }

  private async goTo(pull: number | undefined, status = ''): Promise<void> {
    this.pull = pull;
    await this.release.keep({ current: pull });
    await this.render({ status, card: '' });
    if (this.note) void this.showCard(this.note);
  }

  private async render(more: ToPage['parts'] = {}): Promise<void> {
    const { release, pull } = this;
    const { review, canUndo, items } = release;
    if (!review) return;
    const note =
      pull === undefined ? null : await release.ask(NoteReviewRequest, { pull, body: this.bodies.get(pull) });
    this.note = note ?? undefined;
    this.post({
      parts: { ...(note ? renderNote(note, review) : renderEnd(review)), ...more },
      shown: {
        note: note ? { pull: note.pull, text: note.proposed } : undefined,
        canUndo,
        hasPassed: items.some(needsAttention),
      },
    });
  }

  /** The note is decided without waiting for this. */
  private async showCard({ pull, origin, original }: NoteReview): Promise<void> {
    const { github, site } = this.account.access;
    if (origin?.host !== site.host) return;
    const address = { repository: origin.repository, number: pull };
    const reply = await github.issue(address, 'user');
    if (this.pull !== pull) return;
    const card = issueCard({ address, host: site.host, reply, signInHint: SIGN_IN_HINT, icons: false });
    this.post({
      parts: { card: `<h2>Pull request</h2><div class="card">${renderMarkdown(card, origin, false)}</div>` },
    });
    if (!reply.ok || original !== undefined) return;
    this.bodies.set(pull, reply.value.body);
    this.inTurn(() => this.render());
  }
}
