/** What makes a new note's name unlike any other: the time to the second, and sixteen random digits. */
export const momentNow = (): { time: string; randomId: string } => ({
  time: new Date().toISOString().replace(/\.\d+Z$/, 'Z'),
  randomId: Buffer.from(crypto.getRandomValues(new Uint8Array(8))).toString('hex'),
});
