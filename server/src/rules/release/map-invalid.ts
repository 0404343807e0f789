import type { LoadFault } from '../../formats/krel/map/read';
import { repairText, type Repair } from '../../formats/krel/map/repair';
import { replace } from '../../text/edits';
import { auto, offer, releaseRule, type Problem } from '../rule';
import { MAP, mapWith, TEXT } from './samples';

const CONSEQUENCE = {
  map: 'krel will skip this file and every map after it.',
  json: 'This draft does not load.',
};
/** Each repair is tried on the whole file, so trying it for every fault would be quadratic. */
const MOST_REPAIRS = 20;

function messageFor(kind: keyof typeof CONSEQUENCE, cause: string): string {
  return `${CONSEQUENCE[kind]} ${cause.replace(/\.$/, '')}.`;
}

function faultProblem(kind: keyof typeof CONSEQUENCE, fault: LoadFault): Problem {
  const { span, pull, cause, correction } = fault;
  const fixes = [];
  if (correction !== undefined) {
    fixes.push(auto(`Write ${correction}`, replace(span, correction)));
  }
  return { span, pull, message: messageFor(kind, cause), fixes };
}

/** The problem for a fault that comes from a `text` which YAML misreads. */
function repairProblem(fault: LoadFault, repair: Repair): Problem {
  const makeFix = repair.isSure ? auto : offer;
  return {
    span: repair.span,
    pull: fault.pull,
    message: `${messageFor('map', repair.cause)} Write it below \`text: |-\`.`,
    fixes: [makeFix('Write the text as a block', ...repair.edits)],
  };
}

export const mapInvalid = releaseRule({
  id: 'map-invalid',
  severity: 'error',
  summary:
    'A map or a draft JSON does not load: bad syntax, a repeated key, a wrong type or no `pr`.',
  why: 'After one map that does not load, krel skips all later ones with a single line in its log.',
  fix: 'Writes a text that YAML misreads as a `|-` block, and corrects a quoted number or flag or a lone name. Where quotes, a `#` or a list leave doubt, it only offers to.',
  examples: [
    {
      file: MAP,
      wrong: mapWith('`gadgetctl` lost its cache.'),
      right: mapWith('|-\n    `gadgetctl` lost its cache.'),
    },
    { file: MAP, wrong: mapWith(TEXT).replace('7', '"7"'), right: mapWith(TEXT) },
  ],
  *check({ file }) {
    if (file.kind === 'markdown') {
      return;
    }
    for (const [index, fault] of file.faults.entries()) {
      const mayRepair =
        file.kind === 'map' && fault.correction === undefined && index < MOST_REPAIRS;
      const repair = mayRepair ? repairText(file, fault) : undefined;
      if (repair) {
        yield repairProblem(fault, repair);
      } else {
        yield faultProblem(file.kind, fault);
      }
    }
  },
});
