/** A test for membership in a list of words. The set is built at first use, which keeps start-up short. */
export function wordList(words: string): (word: string | undefined) => boolean {
  let set: ReadonlySet<string | undefined> | undefined;
  return (word) => (set ??= new Set(words.trim().split(/\s+/))).has(word);
}

/** Computes a value when it is first asked for. */
export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}

/** Remembers the result for the latest key, which is enough for rules that run in turn on one description. */
export function oncePer<Key extends object | string, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let latest: { key: Key; value: Value } | undefined;
  return (key) => {
    if (latest?.key !== key) latest = { key, value: compute(key) };
    return latest.value;
  };
}

/** The limit keeps a long-running server from hoarding words. */
const MOST_REMEMBERED = 4000;

/** Remembers the results for short texts that come again and again, such as words and headings. */
export function remembering<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, { value: Value }>();
  return (key) => {
    const found = known.get(key);
    if (found) return found.value;
    if (known.size >= MOST_REMEMBERED) known.clear();
    const value = compute(key);
    known.set(key, { value });
    return value;
  };
}
