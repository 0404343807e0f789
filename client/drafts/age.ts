const MINUTE_MS = 60_000;

/** The largest unit comes first. */
const UNITS = [
  { name: 'year', minutes: 525_600 },
  { name: 'month', minutes: 43_200 },
  { name: 'day', minutes: 1440 },
  { name: 'hour', minutes: 60 },
  { name: 'minute', minutes: 1 },
] as const;

/** Says how long ago a time was, as in "3 days ago". */
export function ageOf(time: number, now = Date.now()): string {
  const elapsedMinutes = (now - time) / MINUTE_MS;
  const unit = UNITS.find(({ minutes }) => elapsedMinutes >= minutes);
  if (!unit) {
    return 'just now';
  }

  const count = Math.floor(elapsedMinutes / unit.minutes);
  return new Intl.RelativeTimeFormat('en').format(-count, unit.name);
}
