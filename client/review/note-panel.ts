import { join } from 'node:path';
import { commands, ViewColumn, workspace } from 'vscode';
import { withoutIcons } from '../../common/markdown-text';
import type { NoteReview } from '../../common/review';
import { NoteReviewRequest } from '../../common/review-protocol';
import { revealLine } from '../documents';
import { choose } from '../ui';
import type { FromPage, ToPage } from './messages';
import type { OpenRelease } from './open-release';
import { needsAttention, nextPending } from './progress';
import { renderEnd, renderNote } from './render';
import { button, ReviewPage, type Surroundings } from './review-page';

const BUTTONS = [
  button('skip', 'Skip', 'S', 'of-note unless-editing'),
  button('kind', 'Kind', 'K', 'of-note unless-editing'),
  button('urgency', 'Urgent', 'G', 'of-note unless-editing'),
  button('sync', 'Sync', 'Y', 'primary at-end'),
  button('preview', 'Preview', 'V', 'at-end'),
  button('again', 'Review the rest', 'R', 'at-end'),
];

/** One note at a time, with the keys that decide it. */
export class NotePanel extends ReviewPage {
  private pull?: number;
  private note?: NoteReview;
  /** The descriptions that GitHub has sent, which hold what the authors wrote. */
  private readonly bodies = new Map<number, string>();

  constructor(
    private readonly release: OpenRelease,
    surroundings: Surroundings,
  ) {
    super(surroundings, 'Review Notes', ViewColumn.Active, BUTTONS);
    const following = release.onDidChange(() => this.inTurn(() => this.render()));
    this.panel.onDidDispose(() => void following.dispose());
  }

  /** Without a note, it goes on where the review was left. */
  show(pull?: number): void {
    const { items, progress } = this.release;
    const last = items.find((item) => item.pull === progress.current);
    const resumed = last && needsAttention(last) && !progress.passed.includes(last.pull) ? last.pull : undefined;
    this.panel.reveal();
    this.inTurn(() => this.goTo(pull ?? resumed ?? nextPending(items, progress, progress.current)));
  }

  protected async act({ action, pull, text, index = 0 }: FromPage): Promise<void> {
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
      case 'kind':
      case 'urgency':
        if (this.note && pull === this.pull) await this.reclassify(this.note, action);
        return;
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

  private async reclassify({ pull, kinds, isUrgent }: NoteReview, action: 'kind' | 'urgency'): Promise<void> {
    const items = kinds.map(({ kind, section }) => ({
      label: withoutIcons(kind),
      description: withoutIcons(section),
      name: kind,
    }));
    const picked = action === 'kind' ? await choose(`The kind of #${pull}`, 'Which kind is it?', items) : undefined;
    this.panel.reveal();
    if (action === 'kind' && !picked) return;
    await this.release.reclassify(picked ? { pull, kind: picked.name } : { pull, isUrgent: !isUrgent });
    await this.goTo(pull, `Changed the ${action} of #${pull}.`);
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
    const found =
      pull === undefined ? null : await release.ask(NoteReviewRequest, { pull, body: this.bodies.get(pull) });
    this.note = found ?? undefined;
    const parts = { ...(this.note ? renderNote(this.note, review) : renderEnd(review)), ...more };
    const note = this.note && { pull: this.note.pull, text: this.note.proposed };
    this.post({ parts, shown: { note, canUndo, hasPassed: items.some(needsAttention) } });
  }

  /** The note is decided without waiting for this. */
  private async showCard({ pull, origin, original }: NoteReview): Promise<void> {
    if (origin?.host !== this.surroundings.account.access.site.host) return;
    const { card, body } = await this.fetchCard({ repository: origin.repository, number: pull });
    if (this.pull !== pull) return;
    this.post({ parts: { card } });
    if (body === undefined || original !== undefined) return;
    this.bodies.set(pull, body);
    this.inTurn(() => this.render());
  }
}
