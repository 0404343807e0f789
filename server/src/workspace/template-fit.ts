/** Tells which of a repository's templates a text was started from. */
import { join } from 'node:path';
import type { TemplateFit } from '../../../common/protocol';
import { findCheckout } from './checkout';
import { findTemplates, readOrReport } from './repository-files';
import type { Files } from './system';

/** A box that has been ticked is still the template's. */
function linesOf(text: string): Set<string> {
  const lines = text.replace(/\[[xX]\]/g, '[ ]').split('\n');
  return new Set(lines.flatMap((line) => line.trim() || []));
}

/** The lines that the text has, less those that it lacks. So of two templates that are both there, the longer wins. */
function fitOf(template: string, written: ReadonlySet<string>): number {
  const wanted = [...linesOf(template)];
  const present = wanted.filter((line) => written.has(line)).length;
  return present - (wanted.length - present);
}

export function bestTemplate(files: Files, folder: string, text: string): TemplateFit | undefined {
  const root = findCheckout(files, folder)?.root;
  if (root === undefined) return undefined;
  const written = linesOf(text);
  const fits = findTemplates(files, root).map((template) => ({
    template,
    fit: fitOf(readOrReport(files, root, join(root, template), []) ?? '', written),
  }));
  return fits.filter(({ fit }) => fit > 0).sort((a, b) => b.fit - a.fit)[0];
}
