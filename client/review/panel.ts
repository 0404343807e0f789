import { Uri, window, type WebviewPanel } from 'vscode';
import { issueCard } from '../../common/github/issue-card';
import { withoutIcons } from '../../common/markdown-text';
import type { ItemDetails, ReviewStep } from '../../common/review';
import { SIGN_IN_HINT } from '../issue-hover';
import { messageHtml, renderMarkdown } from '../preview/markdown';
import { choose } from '../ui';
import { pageHtml } from '../webview-page';
import type { FromPage, ToPage } from './messages';
import { renderBody, renderPage } from './render';
import type { Move, ReviewHost, ReviewSource } from './source';

/** The page on which notes are reviewed one at a time, whatever file they are kept in. */
export class ReviewPanel {
  readonly panel: WebviewPanel;
  /** Actions run in turn, each on the page that the one before has left. */
  private queue = Promise.resolve();
  private id?: string;
  private status = '';
  private item?: ItemDetails;
  /** The place of the item on the page, by which the review finds it again once its words are edited in the file. */
  private place = 0;
  /** The descriptions that GitHub has sent, which hold what the authors wrote. */
  private readonly bodies = new Map<string, string>();

  constructor(
    private readonly source: ReviewSource,
    private readonly host: ReviewHost,
  ) {
    const assets = Uri.joinPath(host.extension, 'dist');
    const options = {
      enableScripts: true,
      enableForms: false,
      retainContextWhenHidden: true,
      localResourceRoots: [assets],
    };
    this.panel = window.createWebviewPanel('relnote.review', source.title, source.column, options);
    this.panel.iconPath = Uri.joinPath(host.extension, 'media', 'icon.png');
    const page = { title: 'Review', style: 'review.css', script: 'review.js', body: renderBody(source.buttons) };
    this.panel.webview.html = pageHtml(this.panel.webview, assets, page);
    this.panel.webview.onDidReceiveMessage((message: FromPage) => this.inTurn(() => this.act(message)));
    const following = source.onDidChange(() => this.inTurn(() => this.followSource()));
    this.panel.onDidDispose(() => void following.dispose());
  }

  /** Without an item, it goes where the source starts. */
  show(id?: string): void {
    this.panel.reveal();
    this.inTurn(async () => this.goTo(id === undefined ? await this.source.start() : { id }));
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

  private async act(message: FromPage): Promise<void> {
    const move = await this.moveFor(message);
    if (move) await this.goTo(move);
  }

  private async moveFor({ action, id, text = '', index = 0 }: FromPage): Promise<Move | undefined> {
    const { source, item } = this;
    const { items } = source;
    const place = items.findIndex((it) => it.id === this.id);
    const seen = item?.id === id ? item : undefined;
    switch (action) {
      case 'ready':
        // What was posted before the page had loaded may be lost.
        return { id: this.id, status: this.status };
      case 'next':
        return { id: (items[place + 1] ?? items[0])?.id };
      case 'previous':
        return { id: items.at(Math.max(place, 0) - 1)?.id };
      case 'show':
        return { id: items[index]?.id };
      case 'undo':
        return source.undo();
      case 'accept':
      case 'move':
      case 'drop':
      case 'urgency': {
        const step = seen && (await this.stepFor(action, seen, text));
        return step && source.take(step);
      }
      default:
        return source.run(action, seen, index);
    }
  }

  private async stepFor(
    action: ReviewStep['action'],
    item: ItemDetails,
    text: string,
  ): Promise<ReviewStep | undefined> {
    const { id } = item;
    if (action === 'accept') return { id, action, text };
    if (action === 'drop') return { id, action };
    if (action === 'urgency') return { id, action, isUrgent: !item.isUrgent };
    const group = await this.chooseGroup(item);
    return group === undefined ? undefined : { id, action, group };
  }

  private async chooseGroup({ state, groups }: ItemDetails): Promise<string | undefined> {
    if (state === 'missing') throw new Error('Add the entry first.');
    if (groups.length === 0) throw new Error('This changelog has no other group.');
    const rows = groups.map(({ name, title }) => ({
      label: withoutIcons(title),
      description: name === title ? '' : withoutIcons(name),
      name,
    }));
    const picked = await choose('Move the entry', 'Under which heading?', rows);
    this.panel.reveal();
    return picked?.name;
  }

  private async goTo({ id, status = '' }: Move): Promise<void> {
    this.id = id;
    this.status = status;
    await this.source.visit(id);
    await this.render({ status: messageHtml(status), card: '' });
    if (this.item) void this.showCard(this.item);
  }

  private async followSource(): Promise<void> {
    const { items } = this.source;
    const isGone = this.id !== undefined && !items.some(({ id }) => id === this.id);
    if (isGone) await this.goTo({ id: items[this.place]?.id });
    else await this.render();
  }

  private async render(more: ToPage['parts'] = {}): Promise<void> {
    const { source, id } = this;
    const item = id === undefined ? null : await source.details(id, this.bodies.get(id));
    this.item = item ?? undefined;
    this.place = source.items.findIndex((it) => it.id === id);
    const overview = source.overview(item?.id);
    const shown = { item: item ? { id: item.id, text: item.proposed } : undefined, canUndo: source.canUndo };
    this.post({
      parts: { ...renderPage(overview, this.item), ...more },
      shown: { ...shown, hasPassed: overview.hasPassed },
    });
  }

  /** The item is decided without waiting for this. */
  private async showCard({ id, pull, origin, original }: ItemDetails): Promise<void> {
    const { github, site } = this.host.account.access;
    if (pull === undefined || origin?.host !== site.host) return;
    const address = { repository: origin.repository, number: pull };
    const reply = await github.issue(address, 'user');
    if (this.id !== id) return;
    const markdown = issueCard({ address, host: site.host, reply, signInHint: SIGN_IN_HINT, icons: false });
    const html = renderMarkdown(markdown, { host: site.host, repository: origin.repository }, false);
    this.post({ parts: { card: `<h2>Pull request</h2><div class="card">${html}</div>` } });
    if (!reply.ok || original !== undefined || this.bodies.has(id)) return;
    this.bodies.set(id, reply.value.body);
    this.inTurn(() => this.render());
  }
}
