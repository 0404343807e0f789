const LONGEST_BODY = 65_536;
const LONGEST_TITLE = 256;

/** Where the text passes the limit, if it does. GitHub counts characters, and an emoji takes two places in a string. */
export function startOfExcess(text: string): number | undefined {
  if (text.length <= LONGEST_BODY) return undefined;
  let offset = 0;
  for (let count = 0; count < LONGEST_BODY; count++) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  return offset < text.length ? offset : undefined;
}

/** The end of a title that passes the limit. Empty if it fits. */
export function excessOfTitle(title: string): string {
  return title.length <= LONGEST_TITLE ? '' : Array.from(title).slice(LONGEST_TITLE).join('');
}
