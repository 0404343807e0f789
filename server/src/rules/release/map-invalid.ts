import { repairText } from '../../formats/krel/map/repair';
import { replace } from '../../text/edits';
import { auto, offer, releaseRule } from '../rule';
import { MAP, mapWith, TEXT } from './samples';

const CONSEQUENCE = { map: 'krel will skip this file and every map after it.', json: 'This draft does not load.' };
/** Each repair is tried on the whole file, so trying it for every fault would be quadratic. */
const MOST_REPAIRS = 20;

export const mapInvalid = releaseRule({
  id: 'map-invalid',
  severity: 'error',
  summary: 'A map or a draft JSON does not load: bad syntax, a repeated key, a wrong type or no `pr`.',
  why: 'After one map that does not load, krel skips all later ones with a single line in its log.',
  fix: 'Writes a text that YAML misreads as a `|-` block, and corrects a quoted number or flag or a lone name. Where quotes, a `#` or a list leave doubt, it only offers to.',
  examples: [
    { file: MAP, wrong: mapWith('`gadgetctl` lost its cache.'), right: mapWith('|-\n    `gadgetctl` lost its cache.') },
    { file: MAP, wrong: mapWith(TEXT).replace('7', '"7"'), right: mapWith(TEXT) },
  ],
  *check({ file }) {
    if (file.kind === 'markdown') return;
    for (const [index, fault] of file.faults.entries()) {
      const { correction, pull } = fault;
      const mayRepair = file.kind === 'map' && correction === undefined && index < MOST_REPAIRS;
      const repair = mayRepair ? repairText(file, fault) : undefined;
      const { span, cause } = repair ?? fault;
      const fixes = correction === undefined ? [] : [auto(`Write ${correction}`, replace(span, correction))];
      if (repair) fixes.push((repair.isSure ? auto : offer)('Write the text as a block', ...repair.edits));
      const advice = repair ? ' Write it below `text: |-`.' : '';
      yield { span, pull, message: `${CONSEQUENCE[file.kind]} ${cause.replace(/\.$/, '')}.${advice}`, fixes };
    }
  },
});
