import { createContext, Script } from 'node:vm';
import { once } from '../text/lazy';
import type { System } from '../workspace/system';

const runner = once(() => ({ script: new Script('work()'), globals: createContext({}) }));

/** Runs the work from a script, since only the timeout of a script can stop a regular expression that is running. */
export const withinTime: System['withinTime'] = (milliseconds, work) => {
  const { script, globals } = runner();
  globals.work = work;
  try {
    const result = script.runInContext(globals, { timeout: milliseconds }) as ReturnType<
      typeof work
    >;
    return { result };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') {
      return undefined;
    }
    throw error;
  }
};
