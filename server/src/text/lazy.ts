/** Makes a function that tells whether a word is one of `words`, which white space separates. */
export function wordList(words: string): (word: string | undefined) => boolean {
  const set = new Set<string | undefined>(words.trim().split(/\s+/));
  return (word) => set.has(word);
}

/** Computes a value when it is first asked for. */
export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}

/**
 * Remembers the result for the latest key, which is enough for rules that run in turn on one
 * description.
 */
export function memoizeLatest<Key extends object | string, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  let latest: { key: Key; value: Value } | undefined;
  return (key) => {
    if (latest?.key !== key) {
      latest = { key, value: compute(key) };
    }
    return latest.value;
  };
}
