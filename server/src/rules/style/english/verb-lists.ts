import { wordList } from '../lazy';

/** Verbs that are hardly ever nouns. */
export const isPlainVerb = wordList(`accelerate accept achieve activate adapt add adjust admit adopt advertise align
  allocate allow alter amend annotate announce append apply approve assign attach augment authenticate automate avoid
  begin bind bring broaden calculate cancel centralise choose coalesce collapse collect combine compare compile compress
  compute configure connect consider consolidate constrain consume continue convert decide declare decode decouple
  decrypt dedup dedupe deduplicate defer define delegate demote deny deprecate derive detach detect determine disable
  disallow disambiguate discard discontinue distinguish distribute downgrade eliminate embed emit employ enable encode
  encrypt enforce enhance enlarge enrich ensure establish evaluate evict exclude execute expand expect expose extend
  extract fetch finish flatten follow forbid generate get give graduate harden hide honor honour ignore implement improve
  include incorporate indicate infer inform inherit initialise inject insert instantiate integrate introduce invalidate
  invoke isolate keep leave let leverage lift loosen maintain make manage migrate mitigate narrow normalise obtain omit
  optimise overhaul overwrite parse perform permit persist populate prefer prepare prepend preserve prevent prohibit
  promote propagate protect provide prune publish put raise recognise reconcile recover redact redesign reduce refactor
  refine reflect refuse register reject relax relocate rely remove rename reorder repair replace require reserve resolve
  respect restore restrict restructure retain retire retrieve revamp revert revise revoke reword rework rewrite save send
  serve shorten shrink silence stabilise standardise streamline strengthen strip submit suppress swap take teach tell
  terminate tighten tolerate transform translate treat trim truncate try tune turn tweak undo unset validate warn widen
  wrap`);

/** Verbs that are nouns or adjectives too, but at the start of a note are mostly verbs. */
export const isLikelyVerb = wordList(`abort address backport bump bypass cap catch change check clean cleanup clear
  close copy correct create decrease delete display document drop fail fall fill fix flip guard handle increase install
  instrument limit lock lower mark merge move pass pin print record refresh report reset retry return reuse rollback
  separate set show skip sort speed split start stop support surface switch tidy track update upgrade use wait wire`);

/** Verbs that at the start of a note are mostly nouns, as in "Watch events carry…". */
export const isUnlikelyVerb = wordList(`access account audit batch block build cache call cause clone complete control
  count cut debug default delay deploy describe drain dump duplicate edit empty escape export feed filter flag flush
  force format forward free gate grant group hold import increment index issue join label link list load log look map mask
  match measure mirror monitor mount name offer open opt output override patch pause pick place plumb poll port prefix
  probe process proxy pull purge push query queue quote read redirect release render request resize restart resume roll
  rotate route run scale scan schedule scope select shift ship shut sign store stream stub sync tag test throttle throw
  toggle trace transfer transition trigger vendor watch write`);

/** Changes that only a project's own developers make, so that the verb is never advice to the reader. */
export const isMaintainerVerb = wordList('demote deprecate fix graduate improve introduce promote refactor');

const isEditVerb = wordList('add bump drop remove rename update');

/** The verbs with which changelogs list what was done. */
export const isChangeVerb = (verb: string): boolean => isMaintainerVerb(verb) || isEditVerb(verb);

/** Verbs whose object can be a whole clause, or hold a bare infinitive: "make it retry". */
export const takesClause = wordList('ensure make let have help verify clarify');

/** Verbs that need no object before "to" or "for": "update to v2". */
export const takesPreposition = wordList('update upgrade switch move bump wait check fall fail return default');

/** Forms that are verbs wherever they stand, although their stems are nouns too. */
export const isAlwaysFinite = wordList(`became becomes come comes contain contains defaults depends exists fails goes
  happen happens lead leads led means needs occur occurs remain remains returns supports uses went work works`);
