/** The JSON schema of a map, for editors that complete and check YAML by one. */
import type { FieldType } from '../record';
import { CHANGE_FIELDS, LINK_FIELDS, MAP_FIELDS, SECTION_KEY, type MapField } from './fields';

type Schema = Record<string, unknown>;

function schemaOf(type: FieldType): Schema {
  if (type === 'integer') return { type: 'integer', minimum: 1 };
  if (type === 'names') return { type: ['array', 'null'], items: { type: 'string' } };
  if (type === 'links') return { type: ['array', 'null'], items: objectOf(LINK_FIELDS) };
  return { type: [{ text: 'string', flag: 'boolean', mapping: 'object' }[type], 'null'] };
}

function objectOf(fields: Readonly<Record<string, MapField>>): Schema {
  const properties = Object.entries(fields).map(([key, { type, description }]): [string, Schema] => {
    const schema = key === SECTION_KEY ? { ...objectOf(CHANGE_FIELDS), required: ['text'] } : schemaOf(type);
    return [key, { description: description.replaceAll('`', ''), ...schema }];
  });
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
}

export const mapSchema = (): Schema => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Release note map',
  ...objectOf(MAP_FIELDS),
  required: ['pr', SECTION_KEY],
});
