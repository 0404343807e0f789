/** Tells a name in code from an English word by its shape alone. */
import { wordList } from '../../text/lazy';
import { verbOf } from '../english/verbs';
import { isFunctionWord } from '../english/word-classes';

/** `--gadget-limit` or `--gadget-limit=5`. */
const FLAG = /^--[a-z][a-z\d]*(?:[-_.][a-z\d]+)*(?:=[\w.,:/=*-]*[\w*/])?$/i;

const CODE_SHAPES = [
  // /etc/gadgets, ./bin or ~/.config/*
  /^(?:~|\.{1,2})?(?:\/[\w.*-]{2,})+(?:\/\*?)?$/,
  // Words with slashes are mostly alternatives, as in "read/write", so another path needs a host,
  // folder or ending.
  // example.com/gadgets
  /^[a-z][a-z\d-]+(?:\.[a-z][a-z\d-]+)+(?:\/[\w.*-]+)+\/?$/,
  // pkg/gadgets
  /^(?:pkg|cmd|hack|staging|vendor)(?:\/[\w.*-]+)+\/?$/,
  // apps/v1beta1
  /^[a-z][\w-]*(?:\/[\w-]+)*\/v\d+(?:(?:alpha|beta)\d+)?$/,
  // docs/gadgets.md
  /^[a-z][\w-]*(?:\/[\w-]+)*\/[\w-]+\.[a-z]{2,4}$/,

  FLAG,
  // gadget_total or gadget_cache_*
  /^[a-z][a-z\d]*(?:_[a-z\d]+)+(?:_\*)?$/,
  // GADGET_HOME
  /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/,
  // gadgetLimit. Only one small letter before the capital makes a brand, as in gRPC.
  /^[a-z]{2}[a-z\d]*[A-Z][A-Za-z\d]*$/,
  // system:gadget-reader
  /^[a-z]{3,}(?::[a-z]+(?:-[a-z]+)+)+$/,
  // A signal
  /^SIG(?:TERM|KILL|INT|HUP|QUIT|SEGV|PIPE|USR[12])$/,
  // A formatting verb such as %+v, or a logical operator
  /^(?:%[+#]?[a-z]|&&|\|\|)$/,

  // cache.Run()
  /^[A-Za-z][\w.]+\(\)$/,
  // V(2).Info()
  /^(?:\w+\(\d?\)\.)+\w+\(\)$/,
  // V(2)
  /^[A-Z]\(\d\)$/,
  // sets.Set[string]
  /^\*?(?:[a-z]\w*\.)?[A-Z]\w*\[[*A-Za-z][\w.*,]*\]$/,
  // map[string]int or []byte
  /^\*?(?:map\[[\w.]+\]|\[\])[[\]*]*[A-Za-z][\w.]*$/,
  // int64
  /^(?:u?int|float)(?:8|16|32|64)$/,

  // mode=fast, but not a number as in "size=5"
  /^[a-z][\w./-]+=(?![\d.]+$)[\w./-]+$/i,
  // v1beta1 or v1.2.0-rc.1
  /^v\d+(?:(?:alpha|beta)\d+|(?:\.(?:\d+|x))+(?:-[a-z\d.]+)?)$/,
];

/** `spec.gadgets`, `items[0].name` or `.status`. */
const FIELD_PATH = /^\.?[a-z][\w-]+(?:\[\w*\])?(?:\.[a-z][\w-]+)+$|^\.[a-z]\w{2,}$/i;
/** "v1/v2" has the shape of a path, but means either version. */
const TWO_VERSIONS = /^v\d+\/v\d/;
/** The parts of `GadgetCacheTTL` are "Gadget", "Cache" and "TTL". */
const NAME_PART = /[A-Z][a-z\d]+|[A-Z]+(?![a-z])/g;

/** Products whose names have the shape of code. */
const isProduct = wordList(`
  macOS iOS iPadOS openSUSE x86_64 Node.js .NET ASP.NET GitHub GitLab JavaScript TypeScript
  PowerShell PostgreSQL MySQL MariaDB MongoDB OpenAPI OpenID OpenSSL OpenSSH OpenShift
  OpenTelemetry OpenMetrics OpenBSD FreeBSD NetBSD CentOS CoreOS VMware DigitalOcean PromQL GraphQL
  WebSocket WebSockets WebAssembly WireGuard DevOps`);

const isProgrammersNoun = wordList(`
  Args Attribute Bytes Config Configuration Count Error Func ID Info Key List Max Meta Min Mode
  Name Options Path Policy Reference Result FIFO Watcher Handler Manager Informer Request Response
  Seconds Spec Status Time Timeout Type Value Version`);

/** Whether a word is two sentences that lack a blank between them, as "enabled.The" is. */
function isRunOn(word: string): boolean {
  const afterPeriod = /\.(?<word>[A-Z][a-z]*)$/.exec(word)?.groups?.word;
  return isFunctionWord(afterPeriod?.toLowerCase());
}

export function isFlag(word: string): boolean {
  return FLAG.test(word);
}

/** Whether its shape alone shows that a word is code. */
export function hasCodeShape(word: string): boolean {
  if (isProduct(word)) {
    return false;
  }
  if (CODE_SHAPES.some((shape) => shape.test(word))) {
    return !TWO_VERSIONS.test(word);
  }
  return FIELD_PATH.test(word) && !isRunOn(word);
}

function partsOf(name: string): string[] {
  return name.match(NAME_PART) ?? [];
}

/**
 * Whether a name has a verb or a programmer's noun in it, as `RemoveGadget` and `GadgetSpec` do.
 * Brands seldom have.
 */
export function hasCodePart(name: string): boolean {
  return partsOf(name).some((part) => {
    if (isProgrammersNoun(part)) {
      return true;
    }
    const verb = verbOf(part.toLowerCase());
    return verb !== undefined && (verb.odds === 'sure' || verb.form !== 'base');
  });
}

/** The number of parts in a name such as `GadgetCacheTTL`, or 0 if the word is no such name. */
export function pascalCasePartCount(word: string): number {
  if (!/^[A-Z][A-Za-z\d]*$/.test(word) || isProduct(word)) {
    return 0;
  }
  // Acronyms with small letters, such as CRDs, IPv6 and QoS, have no whole word in them.
  const hasWholeWord = /[A-Z][a-z]{2}/.test(word);
  return hasWholeWord ? partsOf(word).length : 0;
}

/** Whether a word is a name of several parts, such as `FastGadgets`. */
export function isPascalCase(word: string): boolean {
  return pascalCasePartCount(word) > 1;
}
