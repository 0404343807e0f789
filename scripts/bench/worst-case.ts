import { checkDescriptions } from '../../server/src/rules/descriptions';
import { runOf, SURROUNDINGS, TOKENS } from '../../test/fuzz/drafts';
import { analysed } from '../../test/support/drafts';
import { medians, ms, type Figure } from './figures';

const SIZE = 65_536;
/** Only the slowest inputs are tried at ten times the size, since the quick ones' ratios are mostly noise. */
const SLOWEST = 12;

const timeOf = (text: string): number => medians(3, [() => checkDescriptions(analysed(text))])[0] ?? NaN;

/** Parses and checks a long run of each token that a pattern repeats, in each place where it could stand. */
export function worstCaseFigures(): Figure[] {
  const inputs = Object.entries(SURROUNDINGS).flatMap(([place, surround]) =>
    TOKENS.map((token) => ({
      name: `${JSON.stringify(token)} ${place}`,
      make: (size: number) => surround(runOf(token, size)),
    })),
  );
  const slowest = inputs
    .map((input) => ({ ...input, time: timeOf(input.make(SIZE)) }))
    .sort((a, b) => b.time - a.time)
    .slice(0, SLOWEST)
    .map((input) => ({ ...input, growth: timeOf(input.make(10 * SIZE)) / input.time }));
  const [worst] = slowest;
  const [steepest] = slowest.toSorted((a, b) => b.growth - a.growth);
  if (!worst || !steepest) return [];
  return [
    {
      work: `the worst of ${inputs.length} 64 KB inputs`,
      measured: `${ms(worst.time)}: ${worst.name}`,
      goal: ms(250),
      holds: worst.time <= 250,
    },
    {
      work: `the steepest of the slowest ${SLOWEST} at ten times the size`,
      measured: `${steepest.growth.toFixed(1)} times as long: ${steepest.name}`,
      goal: 'at most 15 times',
      holds: steepest.growth <= 15,
    },
  ];
}
