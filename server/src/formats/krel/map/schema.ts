/** The JSON schema of a map, for editors that complete and check YAML by one. */
import type { FieldType } from '../record';
import { CHANGE_FIELDS, LINK_FIELDS, MAP_FIELDS, SECTION_KEY, type MapField } from './fields';

type Schema = Record<string, unknown>;

function schemaOf(type: FieldType): Schema {
  switch (type) {
    case 'integer':
      return { type: 'integer', minimum: 1 };
    case 'text':
      return { type: ['string', 'null'] };
    case 'flag':
      return { type: ['boolean', 'null'] };
    case 'names':
      return { type: ['array', 'null'], items: { type: 'string' } };
    case 'links':
      return { type: ['array', 'null'], items: objectOf(LINK_FIELDS) };
    case 'mapping':
      return { type: ['object', 'null'] };
  }
}

function objectOf(fields: Readonly<Record<string, MapField>>): Schema {
  const properties = Object.entries(fields).map(([key, { type, description }]): [string, Schema] => [
    key,
    {
      description: description.replaceAll('`', ''),
      ...(key === SECTION_KEY ? { ...objectOf(CHANGE_FIELDS), required: ['text'] } : schemaOf(type)),
    },
  ]);
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
}

export const mapSchema = (): Schema => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Release note map',
  ...objectOf(MAP_FIELDS),
  required: ['pr', SECTION_KEY],
});
