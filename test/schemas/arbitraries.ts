// Random zod schemas, with the mistakes that people make in them: defaults that do not fit, list types on the wrong
// items, patterns that RE2 lacks, immutable fields in lists of no fixed length.
import { conditionsSchema, referenceSchema } from '@belay/runtime/zod';
import { schemas } from '@belay/runtime/zod/kubernetes';
import * as fc from 'fast-check';
import { z } from 'zod';

const words = (text) => fc.constantFrom(...text.split(' '));
const often = (arbitrary, weight) => ({ arbitrary, weight });
const some = (arbitrary, maxLength) => fc.array(arbitrary, { minLength: 1, maxLength });

const fieldName = fc.oneof(
  often(words('a b name'), 3),
  words('metadata kind namespace in a-b a.b 2fa a__b constructor é'),
);
const text = fc.constantFrom(
  '',
  'a',
  'ab',
  'A b',
  'é😀',
  '"\\\n',
  'a@b.c',
  '1h',
  'https://a.b',
  '2030-01-01T00:00:00Z',
);
const number = fc.constantFrom(0, 1, 5, -1, 0.5, -2.5, 2 ** 31, 1e21);
const value = fc.oneof(
  often(text, 3),
  often(number, 3),
  fc.constantFrom(true, null, [], {}, ['a', 'a'], [1], [{}]),
  fc.dictionary(fieldName, fc.oneof(text, number), { maxKeys: 2, noNullPrototype: true }),
);

const { pattern } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 2 },
    often(
      words(String.raw`a . \d \. \/ \- \_ é \é \u00e9 \x41 \0 \b 😀 { ] \p{L} \p{Script=Greek} \u{1F600}`),
      3,
    ),
    words(String.raw`\x4 \1 \cA \p{sc=Grek} \p{Letter} \p{Xx} [] [^] (?=a) (?<!a)`),
    some(words(String.raw`a a-z - \w \b \B [ : [: :] \] \u00e9 ^`), 4).map((parts) => `[${parts.join('')}]`),
    often(
      fc.tuple(words('( (?: (?<$n>'), tie('pattern')).map(([start, inside]) => `${start}${String(inside)})`),
      2,
    ),
  ),
  piece: fc
    .tuple(tie('atom'), words('   * +? | {0} {2} {1,8} {1,63} {127,} {1000} {1001}'))
    .map((parts) => parts.join('')),
  pattern: some(tie('piece'), 2).map((pieces) => pieces.join('')),
}));
const regExps = fc.tuple(pattern, words('  u')).map(([source, flags]) => {
  try {
    return new RegExp(source, flags);
  } catch {
    return /a/;
  }
});

const call = (method, argument) => argument.map((given) => (schema) => schema[method](given));
const refined = (bases, ...steps) =>
  fc
    .tuple(fc.constantFrom(...bases), fc.array(fc.oneof(...steps), { maxLength: 2 }))
    .map(([base, chosen]) => chosen.reduce((schema, step) => step(schema), base));
const formats = (names) => call('meta', fc.record({ format: words(names) }));

const strings = refined(
  [
    z.string(),
    z.string(),
    z.string(),
    z.email(),
    z.url(),
    z.hostname(),
    z.uuid(),
    z.base64(),
    z.iso.datetime(),
  ],
  call('min', fc.nat(2)),
  call('max', fc.constantFrom(0, 1, 63, 100_000)),
  call('regex', regExps),
  formats('date date-time duration byte cidr k8s-short-name k8s-long-name colour'),
);
const numbers = refined(
  [z.int(), z.int32(), z.number()],
  ...['min', 'max', 'gt', 'lt', 'multipleOf'].map((method) => call(method, number)),
  formats('int32 int64 double'),
);
const constants = fc
  .oneof(some(text, 3), some(number, 3), some(fc.constantFrom(true, false, null, 'a'), 2))
  .map((values) => z.literal(values));
const readyMade = fc.constantFrom(
  z.boolean(),
  z.unknown(),
  referenceSchema,
  referenceSchema.extend({ kind: z.string() }),
  conditionsSchema,
  schemas.Quantity,
  schemas.LabelSelector,
  schemas.EnvVar,
);

const rules = (...list) => ({ 'x-kubernetes-validations': list });
const metadata = fc.oneof(
  often(fc.constant(rules({ rule: 'self == oldSelf' })), 6),
  fc.constantFrom(
    rules({ rule: 'true', message: 'a\nb' }),
    rules({ rule: 'true ||\nfalse' }),
    rules({ rule: 'true // why', reason: 'FieldValueForbidden' }),
    rules({ rule: 'true', fieldPath: '.a' }),
    rules({ rule: 'true', optionalOldSelf: true }),
    { 'x-kubernetes-list-type': 'set' },
    { 'x-kubernetes-map-type': 'atomic' },
    { 'x-kubernetes-map-type': 'granular' },
    { 'x-kubernetes-embedded-resource': true },
    { 'x-kubernetes-int-or-string': true },
    { 'x-kubernetes-preserve-unknown-fields': true },
    { 'x-kubernetes-preserve-unknown-fields': false },
    { description: 'Text.' },
    { maxProperties: 1.5 },
  ),
);
const wrapper = fc.oneof(
  often(
    fc.constant((schema) => schema.optional()),
    3,
  ),
  often(
    fc.constant((schema) => schema.nullable()),
    2,
  ),
  often(call('meta', metadata), 2),
  // The first value that zod accepts, if there is one, since few random defaults would fit by chance.
  often(
    some(value, 10).map(
      (values) => (schema) =>
        schema.default(values.find((each) => schema.safeParse(each).success) ?? values[0]),
    ),
    2,
  ),
);
const maximum = fc.constantFrom(undefined, undefined, 0, 16, 100_000);

export const { anySchema } = fc.letrec((tie) => ({
  shape: fc.dictionary(fieldName, tie('anySchema'), { maxKeys: 2, noNullPrototype: true }),
  object: fc
    .tuple(words('object object strictObject looseObject'), tie('shape'))
    .map(([how, shape]) => Reflect.get(z, how)(shape)),
  list: fc.tuple(tie('anySchema'), maximum, words('  set map'), fieldName).map(([item, max, type, key]) => {
    const isKeyable = type === 'map' && item.shape && !Object.hasOwn(item.shape, key);
    const list = z.array(isKeyable ? item.extend({ [key]: z.string() }) : item);
    return (max === undefined ? list : list.max(max)).meta({
      ...(type && { 'x-kubernetes-list-type': type }),
      ...(type === 'map' && { 'x-kubernetes-list-map-keys': [key] }),
    });
  }),
  record: fc
    .tuple(tie('anySchema'), maximum)
    .map(([entry, maxProperties]) => z.record(z.string(), entry).meta({ maxProperties })),
  variants: fc
    .tuple(
      fieldName,
      fc.constantFrom(['a', 'b', '"\n'], [1, 2, 3], [true, false]),
      fc.array(tie('shape'), { minLength: 3, maxLength: 3 }),
      fc.boolean(),
    )
    .map(([name, tags, shapes, hasDefault]) => {
      const tagOf = (tag, i) => (hasDefault && i === 0 ? z.literal(tag).default(tag) : z.literal(tag));
      return z.discriminatedUnion(
        name,
        tags.map((tag, i) => z.object({ ...shapes[i], [name]: tagOf(tag, i) })),
      );
    }),
  bare: fc.oneof(
    { maxDepth: 3, depthIdentifier: 'schema' },
    often(fc.oneof(strings, strings, numbers, constants, readyMade), 4),
    fc.tuple(fc.oneof(numbers, constants), fc.oneof(strings, constants)).map((options) => z.union(options)),
    tie('object'),
    tie('list'),
    tie('record'),
    tie('variants'),
  ),
  anySchema: fc
    .tuple(tie('bare'), fc.array(wrapper, { maxLength: 2 }))
    .map(([schema, wrappers]) => wrappers.reduce((inner, wrap) => wrap(inner), schema)),
}));
