import { Uri, window, type WebviewPanel } from 'vscode';
import { issueCard } from '../../common/github/issue-card';
import { withoutIcons } from '../../common/markdown-text';
import type { ItemDetails, ReviewItem, ReviewStep } from '../../common/review';
import { choose, messageOf } from '../editor/ui';
import { pageHtml } from '../editor/webview-page';
import { SIGN_IN_HINT } from '../github/issue-hover';
import { messageHtml, renderMarkdown } from '../preview/markdown';
import type { ReviewInput, ReviewParts, ReviewUpdate } from './messages';
import { renderBody, renderPage } from './render';
import type { ReviewHost, ReviewPosition, ReviewSource } from './source';

/** The page on which notes are reviewed one at a time, whatever file they are kept in. */
export class ReviewPanel {
  readonly panel: WebviewPanel;
  /** Actions run in turn, each on the page that the one before has left. */
  private queue = Promise.resolve();
  private id?: string;
  private status = '';
  private item?: ItemDetails;
  /**
   * The place of the item on the page, by which the review finds it again once its words are edited
   * in the file.
   */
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

    const page = {
      title: 'Review',
      style: 'review.css',
      script: 'review.js',
      body: renderBody(source.buttons),
    };
    this.panel.webview.html = pageHtml(this.panel.webview, assets, page);

    this.panel.webview.onDidReceiveMessage((message: ReviewInput) =>
      this.enqueue(() => this.act(message)),
    );
    const following = source.onDidChange(() => this.enqueue(() => this.followSource()));
    this.panel.onDidDispose(() => void following.dispose());
  }

  /** Shows an item, or without one, the place where the source starts. */
  show(id?: string): void {
    this.panel.reveal();
    this.enqueue(async () => {
      const position = id === undefined ? await this.source.start() : { id };
      await this.goTo(position);
    });
  }

  /** Does some work after all that came before it. A failure is shown in the page's status line. */
  private enqueue(work: () => Promise<void>): void {
    this.queue = this.queue.then(work).catch((error: unknown) => {
      const status = `<span class="error">${messageHtml(messageOf(error))}</span>`;
      this.post({ parts: { status } });
    });
  }

  private post(message: ReviewUpdate): void {
    // The panel may have been closed while the server or GitHub was asked, and then `webview`
    // throws.
    Promise.resolve()
      .then(() => this.panel.webview.postMessage(message))
      .catch(() => undefined);
  }

  private async act(input: ReviewInput): Promise<void> {
    const position = await this.positionAfter(input);
    if (position) {
      await this.goTo(position);
    }
  }

  /** Carries out what the page asks for. Gives nothing if the review stays where it is. */
  private async positionAfter(input: ReviewInput): Promise<ReviewPosition | undefined> {
    const { action, text = '', index = 0 } = input;
    const { source } = this;
    // A key that was pressed while the page showed another item must not decide this one.
    const item = this.item?.id === input.id ? this.item : undefined;
    switch (action) {
      case 'ready':
        // What was posted before the page had loaded may be lost, so it is sent again.
        return { id: this.id, status: this.status };
      case 'next':
      case 'previous':
        return { id: this.neighbour(action)?.id };
      case 'show':
        return { id: source.items[index]?.id };
      case 'undo':
        return source.undo();
      case 'accept':
      case 'move':
      case 'drop':
      case 'urgency': {
        const step = item && (await this.stepFor(action, item, text));
        return step && source.take(step);
      }
      default:
        return source.run(action, item, index);
    }
  }

  /** The item after or before the one on the page. The last item and the first are neighbours. */
  private neighbour(direction: 'next' | 'previous'): ReviewItem | undefined {
    const { items } = this.source;
    const place = items.findIndex((item) => item.id === this.id);
    if (direction === 'next') {
      return items[place + 1] ?? items[0];
    }
    return items[place - 1] ?? items.at(-1);
  }

  private async stepFor(
    action: ReviewStep['action'],
    item: ItemDetails,
    text: string,
  ): Promise<ReviewStep | undefined> {
    const { id } = item;
    if (action === 'accept') {
      return { id, action, text };
    }
    if (action === 'drop') {
      return { id, action };
    }
    if (action === 'urgency') {
      return { id, action, isUrgent: !item.isUrgent };
    }
    const group = await this.chooseGroup(item);
    return group === undefined ? undefined : { id, action, group };
  }

  private async chooseGroup({ state, groups }: ItemDetails): Promise<string | undefined> {
    if (state === 'missing') {
      throw new Error('Add the entry first.');
    }
    if (groups.length === 0) {
      throw new Error('This changelog has no other group.');
    }
    const rows = groups.map(({ name, title }) => ({
      label: withoutIcons(title),
      description: name === title ? '' : withoutIcons(name),
      name,
    }));
    const picked = await choose('Move the entry', 'Under which heading?', rows);
    this.panel.reveal();
    return picked?.name;
  }

  private async goTo({ id, status = '' }: ReviewPosition): Promise<void> {
    this.id = id;
    this.status = status;
    await this.source.visit(id);
    await this.render({ status: messageHtml(status), card: '' });
    if (this.item) {
      void this.showCard(this.item);
    }
  }

  /**
   * Shows a change of the files. If the item on the page is gone, the one that took its place is
   * shown.
   */
  private async followSource(): Promise<void> {
    const { items } = this.source;
    const isGone = this.id !== undefined && !items.some(({ id }) => id === this.id);
    if (isGone) {
      await this.goTo({ id: items[this.place]?.id });
    } else {
      await this.render();
    }
  }

  private async render(otherParts: ReviewParts = {}): Promise<void> {
    const { source, id } = this;
    const details = id === undefined ? null : await source.details(id, this.bodies.get(id));
    const item = details ?? undefined;
    this.item = item;
    this.place = source.items.findIndex((listed) => listed.id === id);

    const overview = source.overview(item?.id);
    this.post({
      parts: { ...renderPage(overview, item), ...otherParts },
      shown: {
        item: item && { id: item.id, text: item.proposed },
        canUndo: source.canUndo,
        hasPassed: overview.hasPassed,
      },
    });
  }

  /** Fetches the item's pull request, and shows its card. The reviewer need not wait for it. */
  private async showCard({ id, pull, origin, original }: ItemDetails): Promise<void> {
    const { github, site } = this.host.account.access;
    if (pull === undefined || origin?.host !== site.host) {
      return;
    }
    const address = { repository: origin.repository, number: pull };
    const reply = await github.issue(address, 'user');
    if (this.id !== id) {
      return;
    }

    const markdown = issueCard({
      address,
      host: site.host,
      reply,
      signInHint: SIGN_IN_HINT,
      icons: false,
    });
    const html = renderMarkdown(
      markdown,
      { host: site.host, repository: origin.repository },
      false,
    );
    this.post({ parts: { card: `<h2>Pull request</h2><div class="card">${html}</div>` } });

    // If the note as its author wrote it is not known yet, the description has it.
    if (reply.ok && original === undefined && !this.bodies.has(id)) {
      this.bodies.set(id, reply.value.body);
      this.enqueue(() => this.render());
    }
  }
}
