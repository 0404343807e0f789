import { verbOf } from '../english/verbs';
import { isFunctionWord } from '../english/word-classes';
import { wordList } from '../../text/lazy';

const FLAG = /^--[a-z][a-z\d]*(?:[-_.][a-z\d]+)*(?:=[\w.,:/=*-]*[\w*/])?$/i;
const SNAKE_CASE = /^(?:[a-z][a-z\d]*(?:_[a-z\d]+)+(?:_\*)?|[A-Z][A-Z\d]*(?:_[A-Z\d]+)+)$/;
/** One small letter before the capital makes a brand, as in gRPC. */
const LOWER_CAMEL_CASE = /^[a-z]{2}[a-z\d]*[A-Z][A-Za-z\d]*$/;
/** `sets.Set[string]`, `map[string]int` and `[]byte`. */
const GENERIC_TYPE =
  /^\*?(?:(?:[a-z]\w*\.)?[A-Z]\w*\[[*A-Za-z][\w.*,]*\]|(?:map\[[\w.]+\]|\[\])[[\]*]*[A-Za-z][\w.]*)$/;
const CALL = /^[A-Za-z][\w.]+\(\)$|^(?:\w+\(\d?\)\.)+\w+\(\)$|^[A-Z]\(\d\)$/;
/** Signals, formatting verbs and logical operators. */
const SYMBOL = /^(?:SIG(?:TERM|KILL|INT|HUP|QUIT|SEGV|PIPE|USR[12])|%[+#]?[a-z]|&&|\|\|)$/;
const NUMBER_TYPE = /^(?:u?int|float)(?:8|16|32|64)$/;
const SETTING = /^[a-z][\w./-]+=(?![\d.]+$)[\w./-]+$/i;
const DOTTED = /^\.?[a-z][\w-]+(?:\[\w*\])?(?:\.[a-z][\w-]+)+$|^\.[a-z]\w{2,}$/i;
const ROOTED_PATH = /^(?:~|\.{1,2})?(?:\/[\w.*-]{2,})+(?:\/\*?)?$/;
/** Words with slashes are mostly alternatives, as in "read/write", so a path needs a host, folder or ending. */
const PATH = /^(?:[a-z][a-z\d-]+(?:\.[a-z][a-z\d-]+)+|pkg|cmd|hack|staging|vendor)(?:\/[\w.*-]+)+\/?$/;
const PATH_WITH_ENDING = /^[a-z][\w-]*(?:\/[\w-]+)*\/(?:v\d+(?:(?:alpha|beta)\d+)?|[\w-]+\.[a-z]{2,4})$/;
const VERSION = /^v\d+(?:(?:alpha|beta)\d+|(?:\.(?:\d+|x))+(?:-[a-z\d.]+)?)$/;
const SYSTEM_NAME = /^[a-z]{3,}(?::[a-z]+(?:-[a-z]+)+)+$/;

const PATHS = [ROOTED_PATH, PATH, PATH_WITH_ENDING];
const NAMES = [FLAG, SNAKE_CASE, LOWER_CAMEL_CASE, SYSTEM_NAME, SYMBOL];
const SHAPES = [...PATHS, ...NAMES, CALL, GENERIC_TYPE, NUMBER_TYPE, SETTING, VERSION];

const isProduct = wordList(`macOS iOS iPadOS openSUSE x86_64 Node.js .NET ASP.NET GitHub GitLab JavaScript TypeScript
  PowerShell PostgreSQL MySQL MariaDB MongoDB OpenAPI OpenID OpenSSL OpenSSH OpenShift OpenTelemetry OpenMetrics OpenBSD
  FreeBSD NetBSD CentOS CoreOS VMware DigitalOcean PromQL GraphQL WebSocket WebSockets WebAssembly WireGuard DevOps`);

/** "enabled.The" lacks a blank, and is no field path. */
const isRunOn = (word: string): boolean =>
  /\.[A-Z][a-z]*$/.test(word) && isFunctionWord(word.slice(word.lastIndexOf('.') + 1).toLowerCase());

export const isFlag = (word: string): boolean => FLAG.test(word);

/** Whether its shape alone shows that a word is code. */
export function hasCodeShape(word: string): boolean {
  if (isProduct(word)) return false;
  if (SHAPES.some((shape) => shape.test(word))) return !/^v\d+\/v\d/.test(word);
  return DOTTED.test(word) && !isRunOn(word);
}

const isCodeWord =
  wordList(`Args Attribute Bytes Config Configuration Count Error Func ID Info Key List Max Meta Min Mode Name
  Options Path Policy Reference Result FIFO Watcher Handler Manager Informer Request Response Seconds Spec Status Time Timeout Type Value Version`);

/** Two-part names are often brands, but brands are not made of verbs or of programmers' nouns. */
export const hasCodePart = (name: string): boolean =>
  partsOf(name).some((part) => {
    const verb = verbOf(part.toLowerCase());
    return isCodeWord(part) || (verb !== undefined && (verb.odds === 'sure' || verb.form !== 'base'));
  });

const partsOf = (name: string): string[] => name.match(/[A-Z][a-z\d]+|[A-Z]+(?![a-z])/g) ?? [];

/** The number of parts in a name such as `GadgetCacheTTL`, or 0 if it is no such name. */
export function humpsOf(word: string): number {
  // Acronyms with small letters, such as CRDs, IPv6 and QoS, have no whole word in them.
  if (!/^[A-Z][A-Za-z\d]*$/.test(word) || !/[A-Z][a-z]{2}/.test(word) || isProduct(word)) return 0;
  return partsOf(word).length;
}
