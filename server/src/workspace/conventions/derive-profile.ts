/** Turns a repository's template into a profile. */
import type { Role } from '../../dialects/dialect';
import { sectionOf, type Draft } from '../../draft/draft';
import type { DraftNote } from '../../draft/note';
import { describeLabel, KIND_USES } from '../../profile/kinds';
import { guidanceKey, labellerOf, type Profile, type SectionSpec } from '../../profile/profile';
import { PAST_SENTENCES, type HouseStyle } from '../../prose/style';
import { meaningOf } from '../../rules/note/meaning';
import { isQuestion, type TemplateSection } from '../../template/model';
import { readSlot } from '../../template/slots';
import { templateOf } from '../../template/template';
import { lineAt } from '../../text/lines';
import { findCovering, overlaps, textOf, type Span } from '../../text/span';
import { remarksOn } from './learn-form';
import { asksForKind } from './template';

const EXPECTED_ROLES: readonly (Role | undefined)[] = ['kind', 'description', 'issues', 'release-note', 'ai'];
const PLACEHOLDER = /<(?!\/?(?:a|b|br|details|summary|p|img|sub|sup|code|kbd|em|i|hr|div|h\d)\b)[a-z][\w -]{1,40}>/gi;
const ASKS_FOR_PAST = /\bpast[ -]tense\b/i;
const KUBERNETES_GUIDE = 'contributors/guide/release-notes.md';
const ASKS_FOR_PREFIX =
  /\bconventional[ -]?commits?\b|\b(?:type|feat|fix|chore)>?[[(]{1,2}[^()\n]{1,30}[)\]]{1,2}!?:|\btype\(scope\)|<type>:|(?:^|[`"'])(?:type|feat|fix):/im;
const WORD_LIST = /(?<![\w-])[a-z-]{1,30}(?:(?:,? or|,? and|,| ?\|) ?[a-z-]{1,30}){2,40}/g;
const LABEL_LIST = /(?<![\w/])\/(area|kind|sig)\b[^\n|]{0,40}?([a-z][\w-]{0,40}(?: ?\| ?[a-z][\w-]{0,40}){2,80})/g;
/** A template that names fewer kinds gives too few to offer. Even a long menu is a sample of the labels that exist. */
const FEWEST_FOR_A_LIST = 3;
const COMMON_KINDS = [...KIND_USES.keys()].slice(0, 4);

function specOf(template: Draft, { id, role, heading, isOptional, parts }: TemplateSection): SectionSpec[] {
  if (!heading) return [];
  const questions = parts.filter(isQuestion).filter(({ kind }) => kind !== 'boxes');
  const hasBoxes = parts.some((part) => isQuestion(part) && part.kind === 'boxes');
  const required = EXPECTED_ROLES.includes(role) && !isOptional;
  const asksNothing = !required && (hasBoxes || questions.every((question) => question.isOptional));
  return [
    { id, role, title: heading.title, heading: textOf(template.text, heading), required, isOptional, asksNothing },
  ];
}

/** The kinds named by commands, or in a list such as "bug, cleanup, feature". */
function kindsOf({ text }: Draft): string[] {
  const commands = [...text.matchAll(/(?<![\w/])\/kind ([a-z][\w-]*)(?=[ \t]{0,4}(?:[\r\n`"',:(#-]|$))/g)];
  const lists = [...text.replaceAll('`', '').matchAll(WORD_LIST)]
    .map(([list]) => list.split(/[,| ]+/).filter((word) => word !== 'or' && word !== 'and'))
    .filter((list) => list.filter((word) => KIND_USES.has(word)).length >= 2);
  return [...new Set([...commands.map((match) => match[1] ?? ''), ...lists.flat()])];
}

/** The labels that a template lists after a command's name, as in `"/area" identifiers: backup|cost`, or gives by commands. */
function listedLabels({ text }: Draft): string[] {
  const commands = text.matchAll(/^[ \t>]{0,8}\/(area|sig) ([a-z][\w/-]{0,60})$/gm);
  return [...text.matchAll(LABEL_LIST), ...commands].flatMap(([, group = '', names = '']) =>
    names.split('|').map((name) => `${group}/${name.trim()}`),
  );
}

/** A line that the author is meant to complete, unlike one that instructs. */
function isSlot(line: string): boolean {
  const rest = line.replace(PLACEHOLDER, '');
  const hasPlaceholder = rest !== line && rest.trim().split(' ').length <= 5;
  return readSlot(line.trim())?.kind === 'issue' || line.startsWith('/') || hasPlaceholder;
}

/** Under a heading, a plain sentence tells the author what to do. Anywhere else it stands where the note will. */
function isSample({ text, lines }: Draft, note: DraftNote): boolean {
  const isListed = !['', '> '].includes(text.slice(lineAt(lines, note.start).start, note.start));
  const isGap = /\.{3}|…|^[<[(]/.test(textOf(text, note));
  return note.text !== '' && (note.holder.block !== undefined || isListed || meaningOf(note) !== 'note' || isGap);
}

function guidanceOf(template: Draft): Set<string> {
  const { text, prose, lines, noteBlocks, notes } = template;
  const samples = notes.filter((note) => isSample(template, note));
  const isAnswer = (line: Span): boolean =>
    findCovering(noteBlocks, line.start) !== undefined || samples.some((it) => overlaps(it, line));
  // What a comment suggests is the author's own answer once it stands outside.
  const others = lines
    .filter((line) => !isAnswer(line) && textOf(prose, line).trim() !== '')
    .map((line) => textOf(text, line));
  return new Set(others.filter((line) => /[^\s`]/.test(line) && !isSlot(line.trimEnd())).map(guidanceKey));
}

function placeholdersOf(template: Draft): string[] {
  const { text, notes, commands } = template;
  const samples = notes
    .filter((note) => isSample(template, note) && meaningOf(note) === 'note')
    .map((note) => note.text);
  const capitals = commands
    .filter(({ place, rest }) => place === 'prose' && /^ [A-Z]{3,}$/.test(rest))
    .map(({ rest }) => rest.trim());
  return [...(text.match(PLACEHOLDER) ?? []), ...samples, ...capitals].map((placeholder) => placeholder.toLowerCase());
}

function withKinds(profile: Profile, template: Draft): Profile {
  const listed = kindsOf(template);
  const isList = listed.length >= FEWEST_FOR_A_LIST;
  const labels = [...listed.map((kind) => `kind/${kind}`), ...listedLabels(template)];
  const known = new Map([...profile.labels.known, ...labels.map(describeLabel)]);
  if (profile.labels.source === 'built-in') return { ...profile, kinds: isList ? listed : profile.kinds };
  const wantsKind = profile.wantsKind || asksForKind(template.text);
  const kinds = isList || !wantsKind ? listed : [...new Set([...listed, ...COMMON_KINDS])];
  return { ...profile, kinds, labels: { ...profile.labels, known }, wantsKind };
}

function styleOf(template: Draft, base: HouseStyle): HouseStyle {
  const { text, notes } = template;
  const place = notes[0]?.holder ?? sectionOf(template, 'release-note')?.heading;
  // A note that is worded like a commit is no sentence, whatever guide the template links.
  if (place && ASKS_FOR_PREFIX.test(remarksOn(template, place)))
    return { ...(ASKS_FOR_PAST.test(text) && { tense: 'past' }), ...base, commitPrefix: true };
  return ASKS_FOR_PAST.test(text) || text.includes(KUBERNETES_GUIDE) ? { ...PAST_SENTENCES, ...base } : base;
}

/** `base` is what holds without a template. */
export function deriveProfile(text: string, base: Profile): Profile {
  const { draft: template, sections } = templateOf({ ...base, template: text });
  const profile: Profile = {
    ...base,
    template: template.text,
    requiredBy: 'the template',
    guidance: guidanceOf(template),
    placeholders: [...base.placeholders, ...placeholdersOf(template)],
    sections: sections.flatMap((section) => specOf(template, section)),
    style: styleOf(template, base.style),
  };
  return labellerOf(base) === undefined ? profile : withKinds(profile, template);
}
