/** Adds newly gathered notes to a release's two drafts, and leaves every other byte. */
import { applyEdits, difference, inLineEndsOf, insert, replace, type Edit } from '../../text/edits';
import type { FileEdits } from '../../text/fix';
import { groupBy } from '../../text/group';
import type { JsonDraft } from './json';
import { readMarkdownDraft } from './markdown';
import { insertEntries } from './move-entries';
import { sectionsOf } from './record';
import { copiesOf, type Release } from './release';
import { entryFor } from './write-markdown';

/** Each goes where krel would sort its key. */
function jsonEdits(json: JsonDraft, added: JsonDraft): Edit[] {
  const last = json.entries.at(-1);
  if (!last) return [replace({ start: 0, end: json.text.trimEnd().length }, added.text)];
  let index = 0;
  return added.entries.map(({ pull, key, span }) => {
    const property = added.text.slice(key.start, span.end);
    let next;
    while ((next = json.entries[index]) && String(next.pull) < String(pull)) index++;
    return next ? insert(next.key.start, `${property},\n  `) : insert(last.span.end, `,\n  ${property}`);
  });
}

export function addRecords(release: Release, added: JsonDraft): FileEdits[] {
  const { json, markdown, layout } = release;
  if (!json || added.entries.length === 0) return [];
  const inJson = { name: json.name, before: json.text, edits: inLineEndsOf(json.text, jsonEdits(json, added)) };
  if (!markdown) return [inJson];
  const arriving = added.entries
    .filter(({ pull }) => copiesOf(release, pull).entries.length === 0)
    .flatMap(({ record }) => sectionsOf(record, layout).map((title) => ({ title, entry: entryFor(record.markdown) })));
  let { text } = markdown;
  for (const [title, group] of groupBy(arriving, (it) => it.title))
    text = applyEdits(
      text,
      insertEntries(
        readMarkdownDraft('', text),
        group.map(({ entry }) => entry),
        title,
        layout,
      ),
    );
  return [{ name: markdown.name, before: markdown.text, edits: [difference(markdown.text, text)] }, inJson];
}
