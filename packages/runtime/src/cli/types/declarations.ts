// Writes the TypeScript types for a CRD's schema.
//
// General JSON Schema compilers give one type for each schema, and do not know the `x-kubernetes-` keywords. A kind
// needs two: a field with a default may be left out of what is written, and is always there in what is read.
import { EMBEDDED, INT_OR_STRING, PRESERVE } from '../../crd/schema.ts';
import { stringify } from '../../util/exact-json.ts';
import * as is from '../../util/options.ts';
import { docComment, literal, pascalCase, propertyKey, type Names } from './syntax.ts';

type Schema = Readonly<Record<string, unknown>>;

/** The type of a value as the server stores it, and as a client may write it. */
interface Types {
  readonly stored: string;
  readonly input: string;
}

interface Place {
  /** What the type is called if it needs a name. */
  readonly name: string;
  /** Where the schema is in the CRD, for errors. */
  readonly path: string;
}

const SCALARS = new Map([
  ['string', 'string'],
  ['integer', 'number'],
  ['number', 'number'],
  ['boolean', 'boolean'],
]);
/** The keywords that decide a type. The others, such as `pattern` and `oneOf`, only narrow the values of that type. */
const keywordRules: Record<string, is.Rule> = {
  type: is.oneOf(...SCALARS.keys(), 'array', 'object'),
  description: is.string,
  properties: is.object,
  additionalProperties: is.either(is.object, is.boolean),
  items: is.object,
  required: is.listOf(is.string),
  enum: { test: Array.isArray, expected: 'a list' },
  nullable: is.boolean,
  $ref: {
    test: () => false,
    expected: 'replaced by the schema that it refers to, since a CRD has no references',
  },
};
/** Every object has these, whatever its CRD says. A CRD declares `metadata` only to restrict the name. */
const ENVELOPE = new Set(['apiVersion', 'kind', 'metadata']);
const EMBEDDED_ENVELOPE = [
  'apiVersion: string;',
  'kind: string;',
  "metadata?: Partial<belay.Draft['metadata']>;",
];

const both = (type: string): Types => ({ stored: type, input: type });
const wrap = ({ stored, input }: Types, around: (type: string) => string): Types => ({
  stored: around(stored),
  input: around(input),
});

/** The type declarations of one CRD. */
export class Declarations {
  readonly #names: Names;
  readonly #origin: string;
  /** Each declared name, by its body. Pod templates and selectors repeat, and equal bodies share one declaration. */
  readonly #declared = new Map<string, string>();

  constructor(names: Names, origin: string) {
    this.#names = names;
    this.#origin = origin;
  }

  /** Declares the types of a kind's own fields: all but `apiVersion`, `kind` and `metadata`. */
  declareRoot(given: unknown, { name, path }: Place): Types {
    const schema = this.#checked(given, path);
    return this.#declare(this.#members(schema, { name, path }, 'root'), `${name}Fields`, `${name}Input`);
  }

  /** The declarations, each before those that it uses. */
  toString(): string {
    return [...this.#declared]
      .map(([body, name]) => `export type ${name} = ${body};`)
      .reverse()
      .join('\n\n');
  }

  #typesOf(given: unknown, place: Place): Types {
    const schema = this.#checked(given, place.path);
    const types = this.#nonNull(schema, place);
    return schema['nullable'] && types.stored !== 'unknown' ? wrap(types, (type) => `${type} | null`) : types;
  }

  #nonNull(schema: Schema, place: Place): Types {
    const { type, items } = schema as { type?: string; items?: Schema };
    const choices = ((schema['enum'] ?? []) as unknown[]).filter((choice) => choice !== null);
    if (choices.length > 0 && choices.every((choice) => /^(string|number|boolean)$/.test(typeof choice)))
      return both([...new Set((choices as (string | number | boolean)[]).map(literal))].join(' | '));
    if (schema[INT_OR_STRING]) return both('number | string');
    if (type === 'array') {
      const item = this.#typesOf(items ?? {}, { name: `${place.name}Item`, path: `${place.path}.items` });
      return wrap(item, (each) => (each.includes(' | ') ? `(${each})[]` : `${each}[]`));
    }
    return type === 'object' ? this.#object(schema, place) : both(SCALARS.get(type ?? '') ?? 'unknown');
  }

  #object(schema: Schema, place: Place): Types {
    const { name, path } = place;
    if (schema[EMBEDDED] || Object.keys(schema['properties'] ?? {}).length > 0)
      return this.#declare(
        this.#members(schema, place, schema[EMBEDDED] ? 'embedded' : 'plain'),
        name,
        `${name}Input`,
      );

    const entry = schema['additionalProperties'];
    const values = is.isRecord(entry)
      ? this.#typesOf(entry, { name: `${name}Value`, path: `${path}.additionalProperties` })
      : // The server prunes every field of an object that declares none, so such an object is always empty.
        both(keepsUnknownFields(schema) ? 'unknown' : 'never');
    return wrap(values, (value) => `{ [key: string]: ${value} }`);
  }

  #members(schema: Schema, place: Place, sort: 'root' | 'embedded' | 'plain'): Types {
    const properties = (schema['properties'] ?? {}) as Record<string, unknown>;
    const required = new Set(schema['required'] as string[] | undefined);
    const stored = sort === 'embedded' ? EMBEDDED_ENVELOPE.map((line) => `  ${line}\n`) : [];
    const input = [...stored];
    // Sorted, because a server sorts them: a CRD then gives the same text from a file as from a cluster.
    for (const key of Object.keys(properties).sort()) {
      if (sort !== 'plain' && ENVELOPE.has(key)) continue;
      const name = `${place.name}${pascalCase(key) || 'Field'}`;
      const types = this.#typesOf(properties[key], { name, path: `${place.path}.properties.${key}` });
      const { description, default: byDefault = null } = properties[key] as {
        description?: string;
        default?: unknown;
      };
      const hasDefault = byDefault !== null;
      const comment = docComment([description, hasDefault ? `Default: ${stringify(byDefault)}` : ''], '  ');
      const member = (isPresent: boolean, type: string) =>
        `${comment}  ${propertyKey(key)}${isPresent ? '' : '?'}: ${type};\n`;
      stored.push(member(required.has(key) || hasDefault, types.stored));
      input.push(member(required.has(key) && !hasDefault, types.input));
    }
    const rest = keepsUnknownFields(schema) ? '  [key: string]: unknown;\n' : '';
    return wrap({ stored: stored.join(''), input: input.join('') }, (members) => `{\n${members}${rest}}`);
  }

  #declare(bodies: Types, storedName: string, inputName: string): Types {
    const nameOf = (body: string, wanted: string) => {
      if (!this.#declared.has(body)) this.#declared.set(body, this.#names.take(wanted));
      return this.#declared.get(body)!;
    };
    if (bodies.input === bodies.stored) return both(nameOf(bodies.stored, storedName));
    return { input: nameOf(bodies.input, inputName), stored: nameOf(bodies.stored, storedName) };
  }

  /** No server has seen a CRD from a file, and a wrong keyword must not become a wrong type. */
  #checked(schema: unknown, path: string): Schema {
    const refuse = (where: string, expected: string, found: unknown): never => {
      throw new Error(
        `${this.#origin}: ${where} must be ${expected}, not ${is.show(found)}. Correct the CRD.`,
      );
    };
    if (!is.isRecord(schema)) return refuse(path, "a schema, such as 'type: string'", schema);
    for (const [keyword, rule] of Object.entries(keywordRules)) {
      const value = schema[keyword] ?? undefined;
      if (value !== undefined && !rule.test(value)) refuse(`${path}.${keyword}`, rule.expected, value);
    }
    return schema;
  }
}

function keepsUnknownFields(schema: Schema): boolean {
  return schema[PRESERVE] === true || Boolean(schema['additionalProperties']);
}
