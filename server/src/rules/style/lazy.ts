/** A test for membership in a list of words. The set is built at first use, which keeps start-up short. */
export function wordList(words: string): (word: string | undefined) => boolean {
  let set: ReadonlySet<string | undefined> | undefined;
  return (word) => (set ??= new Set(words.trim().split(/\s+/))).has(word);
}

/** Computes once for each object, and forgets the result along with the object. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, { value: Value }>();
  return (key) => {
    const result = results.get(key) ?? { value: compute(key) };
    results.set(key, result);
    return result.value;
  };
}
