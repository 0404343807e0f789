import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import type { MessageStrategy } from 'vscode-languageserver/node';

/**
 * The protocol library takes one turn of the event loop to read a message, and one to pass it on.
 */
const QUIET_TURNS = 4;
/** A keystroke causes fewer messages than this, so more in a row are a burst. */
const BURST_MESSAGES = 12;
/** In a burst the editor may pause for this long between two writes. */
const BURST_GAP_MS = 10;

/**
 * Lets work wait until no more messages are queued. Messages are handled one at a time, so work
 * that started at once would be done for each of a thousand queued edits, and before a
 * cancellation that is right behind its request.
 */
export class Backlog implements MessageStrategy {
  private handledCount = 0;
  private draining?: Promise<void>;

  readonly handleMessage: MessageStrategy['handleMessage'] = (message, next) => {
    this.handledCount++;
    return next(message);
  };

  /** Resolves when the queue is empty, which takes microseconds if nothing is queued. */
  drained(): Promise<void> {
    this.draining ??= this.drain();
    return this.draining;
  }

  private async drain(): Promise<void> {
    const countAtStart = this.handledCount;
    let countBeforeWait: number;
    do {
      countBeforeWait = this.handledCount;
      if (countBeforeWait - countAtStart > BURST_MESSAGES) {
        await delay(BURST_GAP_MS);
      }
      for (let turn = 0; turn < QUIET_TURNS; turn++) {
        await nextTurn();
      }
    } while (this.handledCount !== countBeforeWait);
    this.draining = undefined;
  }
}
