import type { Edit } from '../../common/form';
import type { Sheet } from './sheet';

const MOST_STEPS = 500;

/**
 * The steps that Undo takes back: a word, or a Tab with what it wrote. The editor's own steps would not do, since they
 * include the moments when quick typing stood at the stop before its own.
 */
export class History {
  private readonly past: Sheet[] = [];
  private future: Sheet[] = [];
  /** The edit that the next one may continue. */
  private last?: Edit;

  /** `edit` is given where the step is one key's typing or deleting. */
  record(before: Sheet, edit?: Edit): void {
    if (!edit || !this.isContinuedBy(edit)) this.past.push(before);
    if (this.past.length > MOST_STEPS) this.past.shift();
    this.last = edit;
    this.future = [];
  }

  undo(present: Sheet): Sheet {
    return this.travel(present, this.past, this.future);
  }

  redo(present: Sheet): Sheet {
    return this.travel(present, this.future, this.past);
  }

  private travel(present: Sheet, from: Sheet[], to: Sheet[]): Sheet {
    const sheet = from.pop();
    if (sheet) to.push(present);
    this.last = undefined;
    return sheet ?? present;
  }

  private isContinuedBy({ start, end, text }: Edit): boolean {
    const { last } = this;
    if (!last) return false;
    if (text === '') return last.text === '' && (end === last.start || start === last.start);
    return last.text.length === 1 && /^\S$/.test(text) && start === end && start === last.start + 1;
  }
}
