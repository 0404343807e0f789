/** A test for membership in a list of words. The set is built at first use, which keeps start-up short. */
export function wordList(words: string): (word: string | undefined) => boolean {
  let set: ReadonlySet<string | undefined> | undefined;
  return (word) => (set ??= new Set(words.trim().split(/\s+/))).has(word);
}

/** Remembers the result for the latest object, which is enough for rules that run in turn on one description. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let latest: { key: Key; value: Value } | undefined;
  return (key) => {
    if (latest?.key !== key) latest = { key, value: compute(key) };
    return latest.value;
  };
}
