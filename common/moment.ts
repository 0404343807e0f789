/** What makes a new note's name unlike any other: the time to the second, and sixteen random digits. */
export function momentNow(): { time: string; randomId: string } {
  const time = new Date().toISOString().replace(/\.\d+Z$/, 'Z');
  const randomBytes = crypto.getRandomValues(new Uint8Array(8));
  return { time, randomId: Buffer.from(randomBytes).toString('hex') };
}
