/** `action required`, and the ways in which authors miss it, as the source of a case-insensitive pattern. */
export const ACTION_MARKER = String.raw`\b(?:actions?[\s_-]{0,4}(?:is |are )?(?:req(?!uest)[a-z]{3,6}|needed)|requires? (?:user )?action|required action)\b`;
