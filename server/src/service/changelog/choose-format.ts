/** The one place that chooses between krel's files and a project's own changelog. */
import { usesKrel } from '../../formats/krel/published';
import { hasKrelDrafts } from '../../workspace/changelog-files';
import type { OwnChangelog } from '../own-changelog';
import type { Service } from '../service';
import type { ChangelogFormat } from './format';
import { krelFormat, type KrelOptions } from './krel-format';
import { markdownFormat } from './markdown-format';

/** Options that only krel's formats have choose those in any project. */
export function formatOf(service: Service, own: OwnChangelog, options?: KrelOptions): ChangelogFormat {
  const isAskedFor = options !== undefined && (options.format === 'json' || options.maps.length > 0);
  const keepsOnlyDrafts = !own.exists && hasKrelDrafts(service.system.files, own.root);
  const isKrel = isAskedFor || usesKrel(own.profile) || keepsOnlyDrafts;
  return isKrel ? krelFormat(service, own, options) : markdownFormat(service, own);
}
