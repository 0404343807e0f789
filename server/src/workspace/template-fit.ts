/** Tells which of a repository's templates a text was started from. */
import { join } from 'node:path';
import type { TemplateFit } from '../../../common/protocol';
import { findCheckout } from './git/checkout';
import { splitAndTrim } from './lists';
import { findTemplates, readOrReport } from './repository-files';
import type { Files } from './system';

/** A text's lines with all boxes unticked, since a box that has been ticked is still the template's. */
function linesOf(text: string): Set<string> {
  const unticked = text.replace(/\[[xX]\]/g, '[ ]');
  return new Set(splitAndTrim(unticked, '\n'));
}

/** How many of the template's lines the text has, less those that it lacks. So of two that are both there, the longer wins. */
function fitOf(template: string, written: ReadonlySet<string>): number {
  const wanted = [...linesOf(template)];
  const present = wanted.filter((line) => written.has(line)).length;
  const missing = wanted.length - present;
  return present - missing;
}

/** The template that fits a text best. Nothing if the text has no more than half of any. */
export function bestTemplate(files: Files, folder: string, text: string): TemplateFit | undefined {
  const root = findCheckout(files, folder)?.root;
  if (root === undefined) {
    return undefined;
  }

  const written = linesOf(text);
  let best: TemplateFit | undefined;
  for (const template of findTemplates(files, root)) {
    const templateText = readOrReport(files, root, join(root, template), []) ?? '';
    const fit = fitOf(templateText, written);
    if (fit > (best?.fit ?? 0)) {
      best = { template, fit };
    }
  }
  return best;
}
