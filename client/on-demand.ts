/** What the entry point loads once it is needed, as one bundle. */
import * as commands from './commands/index';
import type { CommandName } from './commands/names';
import type { Session } from './session';

export { runTool } from './agent-tools';
export { isGhDescription } from './project';
export { Session } from './session';

export const COMMANDS: Record<CommandName, (session: Session, ...args: unknown[]) => Promise<void>> = commands;
