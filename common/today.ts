/** Today's date as `YYYY-MM-DD`, in the user's time zone. */
export function today(): string {
  const now = new Date();
  const offsetMs = now.getTimezoneOffset() * 60_000;
  const localTime = new Date(now.getTime() - offsetMs);
  return localTime.toISOString().slice(0, 'YYYY-MM-DD'.length);
}
