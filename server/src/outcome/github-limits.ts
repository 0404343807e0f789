const LONGEST_BODY = 65_536;
const LONGEST_TITLE = 256;

/** Where a description passes GitHub's limit, if it does. */
export function startOfExcess(text: string): number | undefined {
  if (text.length <= LONGEST_BODY) {
    return undefined;
  }

  // GitHub counts characters, and an emoji takes two places in a string.
  let offset = 0;
  for (let count = 0; count < LONGEST_BODY; count++) {
    const takesTwoPlaces = (text.codePointAt(offset) ?? 0) > 0xffff;
    offset += takesTwoPlaces ? 2 : 1;
  }
  return offset < text.length ? offset : undefined;
}

/** The part of a title beyond GitHub's limit. It is empty if the title fits. */
export function excessOfTitle(title: string): string {
  if (title.length <= LONGEST_TITLE) {
    return '';
  }
  return Array.from(title).slice(LONGEST_TITLE).join('');
}
