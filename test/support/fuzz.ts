/** Property tests run briefly with a fixed seed, unless `npm run fuzz` asks for more. */
export const FUZZ = { numRuns: Number(process.env.FUZZ_RUNS ?? 400), seed: Number(process.env.FUZZ_SEED ?? 1) };

export const FUZZ_TIME_LIMIT_MS = 60_000 + FUZZ.numRuns * 100;
