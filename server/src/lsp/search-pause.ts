import { setTimeout as delay } from 'node:timers/promises';

const PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 1600;

/**
 * Holds a search for issues back until the typing pauses, since GitHub allows only a few each
 * minute.
 */
export class SearchPause {
  /** Names the reference that is being typed, by its document and offset. */
  private reference = '';
  /** The first word of each search that has been sent for that reference. */
  private searchedWords = new Set<string>();

  /** Waits for the pause, and answers whether the text is still the same afterwards. */
  async wait(reference: string, query: string, isUnchanged: () => boolean): Promise<boolean> {
    if (reference !== this.reference) {
      this.reference = reference;
      this.searchedWords = new Set();
    }
    const { searchedWords } = this;
    const [firstWord = ''] = query.split(' ');

    // Searches for "ga" and then "gad" show a slow typist, so each of them doubles the pause.
    const doubledPause = Math.min(PAUSE_MS * 2 ** searchedWords.size, LONGEST_PAUSE_MS);
    await delay(searchedWords.has(firstWord) ? PAUSE_MS : doubledPause);
    if (!isUnchanged()) {
      return false;
    }

    searchedWords.add(firstWord);
    return true;
  }
}
