/** The JSON schema of a map, for editors that complete and check YAML by one. */
import type { FieldType } from '../record';
import { CHANGE_FIELDS, LINK_FIELDS, MAP_FIELDS, SECTION_KEY, type MapField } from './fields';

type JsonSchema = Record<string, unknown>;

/** The schema of a value. krel takes null for any value but `pr`. */
function schemaOf(type: FieldType): JsonSchema {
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

function sectionSchema(): JsonSchema {
  return { ...objectOf(CHANGE_FIELDS), required: ['text'] };
}

/** The schema of a mapping that may have these keys and no others. */
function objectOf(fields: Readonly<Record<string, MapField>>): JsonSchema {
  const properties: Record<string, JsonSchema> = {};
  for (const [key, field] of Object.entries(fields)) {
    const schema = key === SECTION_KEY ? sectionSchema() : schemaOf(field.type);
    properties[key] = { description: field.description.replaceAll('`', ''), ...schema };
  }
  return { type: 'object', properties, additionalProperties: false };
}

export const mapSchema = (): JsonSchema => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'Release note map',
  ...objectOf(MAP_FIELDS),
  required: ['pr', SECTION_KEY],
});
