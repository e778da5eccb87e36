// Pairs of schemas that are alike, as those of two releases are, and values for them.
import * as fc from 'fast-check';
import { problemWith, withDefaults } from '../../packages/runtime/src/crd/defaults.ts';

const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
const WORDS = ['a', 'b', 'ab', 'ba', 'abc', ''];

/** Random choices, drawn from fast-check so that they follow its seed. */
const dice = fc.array(fc.noBias(fc.nat(839)), { minLength: 499, maxLength: 499 }).map((numbers) => {
  let next = 0;
  const roll = (sides) => numbers[next++ % numbers.length] % sides;
  const pick = (options) => options[roll(options.length)];
  return { roll, pick, maybe: (odds, value) => (roll(odds) === odds - 1 ? value : {}) };
});

/** Two schemas, mostly of one shape, each with checks and fields of its own. */
function pair(d, depth, { loose }) {
  const shape = depth === 0 ? 'object' : d.pick(depth < 3 ? SHAPES : SHAPES.slice(0, 3));
  const children = (shape === 'object' ? ['a', 'b', 'c'] : ['list', 'map'].includes(shape) ? ['*'] : []).map(
    (name) => [name, pair(d, depth + 1, { loose })],
  );
  const build = (side) => {
    const own = children.map(([name, schemas]) => [name, schemas[side]]);
    const schema = { ...BUILD[shape](d, own, loose), ...(depth > 0 && d.maybe(8, { nullable: true })) };
    if (schema.nullable && schema.enum) {
      schema.allOf = [{ enum: schema.enum }];
      delete schema.enum;
    }
    return schema;
  };
  const first = build(0);
  return [first, depth > 0 && d.roll(3) === 0 ? first : build(1)];
}

const SHAPES = ['string', 'number', 'string', 'object', 'list', 'map'];
const BUILD = {
  string: (d) => ({
    type: 'string',
    ...d.maybe(3, { enum: [...new Set([d.pick(WORDS), d.pick(WORDS), 'a'])] }),
    ...d.maybe(4, { pattern: d.pick(['^a', 'b$', '^.$']) }),
    ...d.maybe(4, { maxLength: 1 + d.roll(3) }),
    ...d.maybe(5, { minLength: 1 }),
  }),
  number: (d) => ({
    type: d.pick(['integer', 'integer', 'integer', 'number']),
    ...d.maybe(3, { minimum: d.roll(3), ...d.maybe(3, { exclusiveMinimum: true }) }),
    ...d.maybe(3, { maximum: 3 + d.roll(3), ...d.maybe(3, { exclusiveMaximum: true }) }),
    ...d.maybe(6, { multipleOf: 2 + d.roll(2) }),
  }),
  list: (d, [[, items]]) => ({ type: 'array', items, ...d.maybe(3, { maxItems: 1 + d.roll(2) }) }),
  map: (d, [[, additionalProperties]]) => ({
    type: 'object',
    additionalProperties,
    ...d.maybe(4, { minProperties: 1 }),
  }),
  object(d, children, loose) {
    const fields = children
      .filter(() => d.roll(4) > 0)
      .map(([name, schema]) => {
        const value = d.roll(4) === 3 ? valueFor(d, schema) : undefined;
        return [name, (value ?? null) === null ? schema : { ...schema, default: value }];
      });
    const required = fields.filter(() => d.roll(4) === 3).map(([name]) => name);
    return {
      type: 'object',
      ...(fields.length > 0 && { properties: Object.fromEntries(fields) }),
      ...(required.length > 0 && { required }),
      ...(loose && d.maybe(5, { [PRESERVE]: true })),
    };
  },
};

function attempt(d, schema) {
  if (schema.nullable && d.roll(5) === 4) return null;
  const some = (child) => Array.from({ length: d.roll(3) }, () => valueFor(d, child));
  if (schema.type === 'string') return d.pick(WORDS);
  if (schema.type === 'array') return some(schema.items).filter((item) => item !== undefined);
  if (schema.type !== 'object') return (d.roll(16) - 2) / 2;
  const entries = schema.additionalProperties
    ? some(schema.additionalProperties).map((value, i) => [`k${i}`, value])
    : Object.entries(schema.properties ?? {})
        .filter(([name]) => schema.required?.includes(name) || d.roll(3) > 0)
        .map(([name, child]) => [name, valueFor(d, child)]);
  const extra = schema[PRESERVE] ? d.maybe(2, { unknown: { deep: 1 } }) : {};
  return { ...extra, ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
}

/** A value that the schema accepts and keeps whole, with its defaults, or undefined if none was found. */
function valueFor(d, schema) {
  for (let tries = 0; tries < 4; tries++) {
    const value = withDefaults(attempt(d, schema), schema);
    if (!problemWith(value, schema)) return value;
  }
  return undefined;
}

/** Two schemas for a spec, with some values of each. With `loose`, objects may preserve unknown fields. */
export const releases = ({ loose }) =>
  dice.map((d) => {
    const [first, second] = pair(d, 0, { loose }).map((schema) => ({
      schema,
      values: Array.from({ length: 6 }, () => valueFor(d, schema)).filter(Boolean),
    }));
    return { first, second };
  });

export const specFor = (spec, group = 'example.com') => ({
  group,
  names: { kind: 'Disk', plural: 'disks' },
  scope: 'Namespaced',
  versions: [
    {
      name: 'v1',
      served: true,
      storage: true,
      schema: { openAPIV3Schema: { type: 'object', properties: { spec } } },
    },
  ],
});
