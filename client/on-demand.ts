/** What the entry point loads once it is needed, as one bundle. */
export { AGENT_TOOLS } from './agent-tools';
export { COMMANDS } from './commands/index';
export { isGhDescription } from './gh-buffer';
export { Session } from './session';
