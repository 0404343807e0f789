const SMALL = 4096;
const FACTOR = 16;
/** Quadratic work comes to 16 times as much, and linear work to about the same. */
const MOST_EXCESS = 5;
const TRIES = 5;

/** This process's own time, which other programs on the machine do not add to. */
function processorTime(work: (text: string) => unknown, texts: readonly string[]) {
  const before = process.cpuUsage();
  for (const text of texts) work(text);
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/**
 * Compares the work on one 64 KB input with that on sixteen of 4 KB, so the machine's speed does not matter.
 * A collection or a compilation can spoil one try, but quadratic work fails them all.
 */
export function growth(work: (text: string) => unknown, inputOfSize: (size: number) => string) {
  // They take turns in size, or what is remembered of one would answer for the next.
  const small = Array.from({ length: FACTOR }, (_, index) => inputOfSize(SMALL + (index % 2 ? 256 : -256)));
  const large = [inputOfSize(SMALL * FACTOR)];
  const excesses: string[] = [];
  while (excesses.length < TRIES) {
    const excess = processorTime(work, large) / processorTime(work, small);
    if (excess <= MOST_EXCESS) return 'linear';
    excesses.push(excess.toFixed(1));
  }
  return `more than linear, by ${excesses.join(', ')} times`;
}
