import { setTimeout as delay } from 'node:timers/promises';

const PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 1600;

/** Holds a search for issues back until the typing pauses, since GitHub allows only a few each minute. */
export class SearchPause {
  private place = '';
  /** The first words that have been searched for at that place. */
  private words = new Set<string>();

  /**
   * Answers whether the text is still the same after the pause. Each search for a word that then went on shows a
   * slower typist, who is given longer.
   */
  async wait(place: string, query: string, isUnchanged: () => boolean): Promise<boolean> {
    if (place !== this.place) [this.place, this.words] = [place, new Set()];
    const { words } = this;
    const [first = ''] = query.split(' ');
    await delay(words.has(first) ? PAUSE_MS : Math.min(PAUSE_MS * 2 ** words.size, LONGEST_PAUSE_MS));
    if (!isUnchanged()) return false;
    words.add(first);
    return true;
  }
}
