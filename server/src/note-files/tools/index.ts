import type { NoteTool } from '../store';
import { changesets } from './changesets';
import { changie } from './changie';
import { chloggen } from './chloggen';
import { goChangelog } from './go-changelog';
import { reno } from './reno';
import { scriv } from './scriv';
import { towncrier } from './towncrier';

/** Each needs a sign in `common/note-files.ts`, by which this list is loaded only where it may be of use. */
export const TOOLS: readonly NoteTool[] = [changesets, towncrier, changie, reno, chloggen, goChangelog, scriv];
