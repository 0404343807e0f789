/** The one place that chooses between krel's files and a project's own changelog. */
import { usesKrel } from '../../outcome/changelog';
import { hasKrelDrafts } from '../../workspace/release/changelog-files';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import type { ChangelogFormat } from './format';
import { krelFormat, type KrelOptions } from './krel-format';
import { markdownFormat } from './markdown-format';

export function formatOf(
  service: Service,
  own: OwnChangelog,
  options?: KrelOptions,
): ChangelogFormat {
  // `--format json` and `--maps` exist only for krel, so they choose it in any project.
  const isAskedFor =
    options !== undefined && (options.format === 'json' || options.maps.length > 0);
  const hasOnlyKrelFiles = !own.exists && hasKrelDrafts(service.system.files, own.root);
  if (isAskedFor || usesKrel(own.profile) || hasOnlyKrelFiles) {
    return krelFormat(service, own, options);
  }
  return markdownFormat(service, own);
}
