/**
 * The verbs that the checks know, sorted by what they show about a sentence. All are stems unless a
 * comment says otherwise.
 */
import { wordList } from '../../text/lazy';

/** Verbs that are hardly ever nouns. */
export const isPlainVerb = wordList(`
  accelerate accept accommodate achieve acquire activate adapt add adjust admit adopt advertise
  affect align allocate allow alter amend annotate announce append apply approve arrange assert
  assign assume attach augment authenticate automate avoid begin bind bring broaden calculate
  cancel centralise choose coalesce collapse collect combine communicate compare compile compress
  compute concatenate conclude configure confirm connect consider consolidate constrain construct
  consume continue convert convey deactivate deallocate decide declare decode decouple decrypt
  dedup dedupe deduplicate defer define delegate delist deliver demote deny deprecate deregister
  derive destroy detach detect determine differentiate disable disallow disambiguate discard
  discontinue discover distinguish distribute divide downgrade elevate eliminate embed emit
  employ emulate enable encapsulate encode encrypt enforce enhance enlarge enqueue enrich ensure
  enumerate establish evaluate evict examine exclude execute expand expect explain expose extend
  extract facilitate fetch find finish flatten follow forbid fulfill gather generate give
  graduate harden hide honor honour ignore implement improve include incorporate indicate infer
  inform inherit initialise inject insert inspect instantiate integrate intercept interpret
  introduce invalidate invoke isolate keep leave lessen let leverage lift loosen maintain make
  manage migrate mitigate narrow normalise obey observe obtain offload omit optimise outlaw
  overhaul overwrite parse perform permit persist populate postpone preallocate precompute prefer
  preload prepare prepend preserve prevent prohibit promote propagate protect provide prune
  publish put raise receive recognise reconcile recover rectify redact redesign reduce refactor
  refine reflect refuse register reinstate reintroduce reject relax relocate rely remediate
  remove rename reorder repair rephrase replace reproduce require rescind reserve resolve respect
  restore restrict restructure retain retire retrieve revamp revert revise revoke reword rework
  rewrite save scrub send serve shorten shrink silence simulate solve stabilise standardise
  streamline strengthen strip submit supersede suppress suspend swap tackle take teach tell
  terminate tighten tolerate transform translate treat trim truncate try tune turn tweak unblock
  undo unset validate warn widen withdraw wrap`);

/** Verbs that are nouns or adjectives too, but at the start of a note are mostly verbs. */
export const isLikelyVerb = wordList(`
  abort address backport bump bypass cap catch change check clean cleanup clear close copy
  correct cover create decrease deflake delay delete display document drop fail fall fill fix
  flip guard handle increase install instrument limit lock lower mark merge move pass pin plumb
  polish print record refresh report reset retry return reuse rollback separate set share show
  skip sort speed split start stop support surface switch tidy track update upgrade use wait wire`);

/** Verbs that at the start of a note are mostly nouns, as in "Watch events carry…". */
export const isUnlikelyVerb = wordList(`
  access account audit batch block break build bundle cache call capture cause clone complete
  control count cut debug default deploy describe design download drain dump duplicate edit empty
  escape exit expire export feed filter flag flush force format forward free gate get grant group
  hold impact import increment index inline issue join label link list load log look map mask
  match measure mirror monitor mount name need offer open opt output override package patch pause
  pick place poll port prefix probe process proxy pull purge push query queue quote read redirect
  release render request resize restart resume roll rotate route run scale scan schedule scope
  select shift ship shut sign signal store stream stub sync tag test throttle throw toggle trace
  transfer transition trigger upload vendor watch write`);

/**
 * Changes that only a project's own developers make, so that the verb is never advice to the
 * reader.
 */
export const isMaintainerVerb = wordList(
  'demote deprecate fix graduate improve introduce promote refactor',
);

/** Changes that developers make, but that a reader can be told to make too. */
const isEditVerb = wordList('add bump drop remove rename update');

/** The verbs with which changelogs list what was done. */
export const isChangeVerb = (verb: string): boolean => isMaintainerVerb(verb) || isEditVerb(verb);

/**
 * Verbs that tell what a program was made to do or not to do, and that a note seldom asks of its
 * reader.
 */
const isProgramVerb = wordList(`
  accelerate accept adapt adopt advertise align allow assign augment automate avoid backport
  block broaden bypass cache cap catch clarify coalesce collect compute consolidate correct
  decouple decrease dedup dedupe deduplicate default defer deflake delay deny detect disallow
  discard display distinguish document eliminate embed emit encode enforce enhance enrich expand
  expose extend extract fail fall filter flip forbid generate guard handle harden hide honor
  honour ignore implement include infer inherit instrument integrate invalidate isolate lift
  limit lock log loosen mark merge mitigate omit overhaul parse permit persist plumb polish
  populate postpone preserve prevent print prohibit propagate protect provide publish record
  recover redact redesign reduce refine reflect refuse reinstate reintroduce reject relax relist
  reorder repair report resolve respect restrict restructure retire retry return reuse revamp
  revert revise reword rework rewrite serve shorten show shrink silence skip sort speed split
  streamline strengthen strip support suppress surface teach tighten tolerate track treat trim
  truncate unblock unwrap validate warn widen wire wrap`);

/**
 * Verbs of what a program does for its user. In the past they can tell what it used to do: "Showed
 * a hover".
 */
export const isBehaviourVerb = wordList(`
  show display render draw highlight print list log report return warn notify prompt ask tell
  indicate suggest offer open`);

/** Verbs of `isPlainVerb` that also name an operation, as in "backup and restore". */
export const isOperationVerb = wordList(`
  append apply attach bind compile compute connect detach downgrade fetch insert overwrite prune
  publish reconcile repair restore revert save send swap transform undo`);

/**
 * Verbs that a changelog and an instruction both use, so that only the words around them tell which
 * it is.
 */
export const isSharedVerb = wordList(`
  add adjust bump change clean cleanup disable drop enable increase lower make move raise remove
  rename update`);

/**
 * Most verbs in `-ize` and `-ify` tell of a developer's work, but these are as often asked of the
 * reader.
 */
const isReaderVerbInIze = wordList(
  'verify specify modify identify notify customize authorize initialize familiarize',
);

/** Whether a note that opens with this verb mostly records a change. */
export function opensRecord(verb: string): boolean {
  const isCoined = /(?:ize|ify)$/.test(verb) && !isReaderVerbInIze(verb);
  const root = verb.replace(/^re-/, '');
  return isCoined || isMaintainerVerb(verb) || isProgramVerb(verb) || isSharedVerb(root);
}

/** Verbs with which a note mostly tells its reader what to do. */
export const isAdviceVerb = wordList(`
  apply avoid back check configure confirm consider contact delete do drain edit ensure follow
  install keep migrate note pass prefer read recreate refer regenerate reinstall remember replace
  restart review run see set specify start stop switch try upgrade use verify visit wait`);

/** Verbs that say how a change is, and not what it did: "requires a restart". */
export const isStateVerb = wordList(`
  affect assume break cause continue cover depend expect follow impact keep leave match need rely
  remain require take work`);

/** Verbs that name a goal, so that after "to X and" they go on with the purpose. */
export const namesGoal = wordList(`
  allow avoid enable enhance ensure help improve increase keep lower make prevent reduce save
  simplify speed support`);

/** Verbs whose object can be a whole clause, or hold a bare infinitive: "make it retry". */
export const takesClause = wordList('ensure make let have help verify clarify');

/** Verbs that need no object before "to" or "for": "update to v2". */
export const takesPreposition = wordList(
  'update upgrade switch move bump wait check fall fail return default',
);

/**
 * Inflected forms that are a clause's main verb wherever they stand, even where their stems are
 * nouns too.
 */
export const isAlwaysFinite = wordList(`
  appears arrives became becomes begins ceases come comes contain contains continues defaults
  depends differs ends exists expires fails goes grows happen happens helps lands lapses lead
  leads led means needs occur occurs remain remains returns stays supports uses varies went work
  works`);
