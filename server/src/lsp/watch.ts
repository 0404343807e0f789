import { statOf } from '../workspace/checkout';
import type { Drafts } from './drafts';
import type { OpenDraft } from './open-draft';

const INTERVAL_MS = 1000;

/**
 * Reloads a draft when its config, template or remotes change. It polls a dozen paths, because they may lie outside
 * the workspace or not exist yet, where editors' file watchers differ or do nothing.
 */
export class SourceWatcher {
  private readonly seen = new WeakMap<OpenDraft, { sources: readonly string[]; state: string }>();

  start(drafts: Drafts): void {
    setInterval(() => {
      for (const draft of drafts.all()) {
        const last = this.seen.get(draft);
        const state = last && stateOf(last.sources);
        if (!last || state === undefined || state === last.state) continue;
        last.state = state;
        draft.reload();
      }
    }, INTERVAL_MS).unref();
  }

  /** Notes how a draft's files are now, if they have just been read. */
  follow(draft: OpenDraft): void {
    const sources = draft.surroundings?.project.sources;
    if (sources && sources !== this.seen.get(draft)?.sources)
      this.seen.set(draft, { sources, state: stateOf(sources) });
  }
}

function stateOf(paths: readonly string[]): string {
  const states = paths.map(statOf).map((stats) => stats && [stats.mtimeMs, stats.size, stats.ino]);
  return JSON.stringify(states);
}
