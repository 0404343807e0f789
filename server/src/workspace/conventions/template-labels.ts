/** Learns from a template which labels a repository has, and which kinds to offer. */
import { describeLabel, KIND_USES } from '../../profile/kinds';
import type { Profile } from '../../profile/profile';
import { unique } from '../lists';
import { sequenceOf } from '../../text/patterns';
import { asksForKind } from './template';

/** A template that names fewer kinds gives too few to offer. Even a long menu is only a sample. */
const FEWEST_FOR_A_LIST = 3;
const COMMON_KINDS = [...KIND_USES.keys()].slice(0, 4);

/** Matches `/kind bug`, but not `/kind commands go here`. */
const KIND_COMMAND = sequenceOf(
  [
    /(?<![\w/])\/kind (?<kind>[a-z][\w-]*)/,
    // The line ends, or punctuation follows.
    /(?=[ \t]{0,4}(?:[\r\n`"',:(#-]|$))/,
  ],
  'g',
);

const WORD = '[a-z-]{1,30}';
const WORD_SEPARATOR = String.raw`(?:,? or|,? and|,| ?\|) ?`;
/** Three or more words, as in "bug, cleanup or feature" and "bug | cleanup | feature". */
const WORD_LIST = new RegExp(String.raw`(?<![\w-])${WORD}(?:${WORD_SEPARATOR}${WORD}){2,40}`, 'g');

const LABEL_NAME = String.raw`[a-z][\w-]{0,40}`;
/** A command and its choices, as in `"/area" identifiers: backup|cost|logging`. */
const LABEL_LIST = sequenceOf(
  [
    /(?<![\w/])\/(?<group>area|kind|sig)\b/,
    /[^\n|]{0,40}?/,
    new RegExp(String.raw`(?<names>${LABEL_NAME}(?: ?\| ?${LABEL_NAME}){2,80})`),
  ],
  'g',
);

/** A line such as `/area networking` or `> /sig node`. */
const LABEL_COMMAND = /^[ \t>]{0,8}\/(?<group>area|sig) (?<names>[a-z][\w/-]{0,60})$/gm;

/** The kinds that are named by commands, or in a list such as "bug, cleanup, feature". */
function kindsNamedIn(template: string): string[] {
  const kinds: string[] = [];
  for (const command of template.matchAll(KIND_COMMAND)) {
    kinds.push(command.groups?.kind ?? '');
  }

  const withoutCodeMarks = template.replaceAll('`', '');
  for (const [list] of withoutCodeMarks.matchAll(WORD_LIST)) {
    const words = list.split(/[,| ]+/).filter((word) => word !== 'or' && word !== 'and');
    const usualKinds = words.filter((word) => KIND_USES.has(word));
    if (usualKinds.length >= 2) {
      kinds.push(...words);
    }
  }
  return unique(kinds);
}

/** The labels that a template lists after a command's name, or gives by commands. */
function labelsNamedIn(template: string): string[] {
  const labels: string[] = [];
  for (const match of [...template.matchAll(LABEL_LIST), ...template.matchAll(LABEL_COMMAND)]) {
    const { group = '', names = '' } = match.groups ?? {};
    for (const name of names.split('|')) {
      labels.push(`${group}/${name.trim()}`);
    }
  }
  return labels;
}

export function withTemplateLabels(profile: Profile, template: string): Profile {
  const named = kindsNamedIn(template);
  const isList = named.length >= FEWEST_FOR_A_LIST;
  if (profile.labels.source === 'built-in') {
    return { ...profile, kinds: isList ? named : profile.kinds };
  }

  const labels = [...named.map((kind) => `kind/${kind}`), ...labelsNamedIn(template)];
  const known = new Map([...profile.labels.known, ...labels.map(describeLabel)]);

  const wantsKind = profile.wantsKind || asksForKind(template);
  const needsMoreKinds = wantsKind && !isList;
  const kinds = needsMoreKinds ? unique([...named, ...COMMON_KINDS]) : named;
  return { ...profile, kinds, labels: { ...profile.labels, known }, wantsKind };
}
