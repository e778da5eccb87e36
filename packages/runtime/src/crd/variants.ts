// Turns a discriminated union into one object, because a CRD gives each field one shape.
//
// The object declares the fields of all the variants. What each variant demands beyond that is added in two forms:
// - CEL rules say which fields a variant needs and which it may not have. They give the clearest errors.
// - `allOf` holds the rest, as "the value passes these checks, or it is another variant". It also takes over from CEL
//   wherever a rule would not compile or could cost too much, since `allOf` does not count towards CEL's cost limit.
import { field, sameJson } from '../util/json.ts';
import { addRule, celName, HOLDS, isVisibleToCel, usesOldSelf, type OwnRule } from './cel.ts';
import { withDefaults } from './defaults.ts';
import { moveEnumIntoAllOf, PRESERVE, propertyOf, refuseSchema, RULES, type Structural } from './schema.ts';

/** Up to this many values in one object, a union's rules take a negligible share of the CRD's budget for CEL. */
const MAX_INSTANCES_FOR_CEL = 1000;
/** Only keywords that check a value may stand inside `allOf`, so only these can differ between variants. */
const VALUE_CHECKS = new Set(
  (
    'enum minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern format ' +
    'minItems maxItems minProperties maxProperties allOf'
  ).split(' '),
);
const PROSE = new Set(['title', 'description', 'example', 'externalDocs']);
/** The check that no value passes. */
const ABSENT: Structural = Object.freeze({ not: {} });

/** One schema that fits the values of several, and for each of those, the checks that it has beyond that. */
interface Merged {
  readonly shape: Structural;
  readonly checks: Structural[];
}

/** The field that every variant has, with constants of its own, if there is one. */
export function discriminatorOf(variants: readonly Structural[]): string | undefined {
  if (variants.some(({ type }) => type !== 'object')) return undefined;
  return Object.keys(variants[0]?.properties ?? {}).find((name) => {
    const constants = variants.map((variant) => {
      const tag = propertyOf(variant, name);
      const isAlwaysSet = variant.required?.includes(name) || tag?.['default'] !== undefined;
      return isAlwaysSet && !tag?.['nullable'] && tag?.type !== 'number' ? tag?.enum : undefined;
    });
    const all = constants.flat();
    return name !== 'metadata' && !all.includes(undefined) && new Set(all).size === all.length;
  });
}

export function mergeVariants(
  variants: readonly Structural[],
  discriminator: string,
  { path, instances }: { readonly path: string; readonly instances: number },
): Structural {
  const tags = variants.map((variant) => propertyOf(variant, discriminator)!.enum!);
  const tagDefault = variants
    .map((variant) => propertyOf(variant, discriminator)!['default'])
    .find(isDefined);
  const { shape, checks } = merge(
    variants.map((variant) => withoutOwnParts(variant, discriminator)),
    path,
  );
  const tag = shape.properties![discriminator]!;
  if (tagDefault === undefined) shape.required = [...new Set([discriminator, ...(shape.required ?? [])])];
  else tag['default'] = tagDefault;
  for (const check of checks) delete check.properties?.[discriminator];

  // A variant has no node of its own in the CRD, so `kubectl explain` shows its description on the discriminator.
  const notes = variants.flatMap(({ description }, i) =>
    description ? `${either(tags[i]!)}: ${description as string}` : [],
  );
  if (notes.length > 0)
    tag['description'] = [(tag['description'] as string | undefined) ?? [], notes].flat().join('\n');

  if (celName(discriminator) && instances <= MAX_INSTANCES_FOR_CEL)
    movePresenceToCel({ shape, checks }, tags, discriminator);
  for (const [i, variant] of variants.entries()) {
    for (const rule of variant[RULES] ?? []) {
      // The old object may have been another variant, without the fields that the rule reads.
      if (!celName(discriminator) || usesOldSelf(rule))
        refuseSchema(
          path,
          'has a CEL rule on one variant that cannot be limited to it. Put it on the union or on a field',
        );
      addRule(shape, onlyFor(discriminator, tags[i]!, rule));
    }
    const check = tidy(checks[i]!, path);
    if (!check) continue;
    // When neither passes, the server reports why the first one failed, which names the field.
    const isAnother = { not: { properties: { [discriminator]: { enum: tags[i] } } } };
    shape.allOf = [...(shape.allOf ?? []), { anyOf: [check, isAnother] }];
  }
  return shape;
}

const isDefined = <T>(value: T | undefined): value is T => value !== undefined;
const either = (tags: readonly unknown[]) => tags.map((tag) => JSON.stringify(tag)).join(' or ');

/** A variant without what `mergeVariants` places by itself. */
function withoutOwnParts(variant: Structural, discriminator: string): Structural {
  const { description: _, [RULES]: __, ...rest } = variant;
  const { default: ___, ...tag } = propertyOf(variant, discriminator)!;
  const required = variant.required?.filter((name) => name !== discriminator) ?? [];
  return { ...rest, properties: { ...variant.properties, [discriminator]: tag }, required };
}

function merge(options: readonly Structural[], path: string): Merged {
  const shape: Structural = {};
  const checks = options.map((): Structural => ({}));
  const differs = (keyword: string) =>
    options.some((option) => !sameJson(option[keyword], options[0]![keyword]));

  for (const keyword of new Set(options.flatMap(Object.keys))) {
    const values = options.map((option) => option[keyword]);
    // `minimum` and `exclusiveMinimum` mean something only together, and so do the two for the maximum.
    const end = /(in|ax)imum$/.exec(keyword)?.[0];
    const isShared = end ? !differs(`m${end}`) && !differs(`exclusiveM${end}`) : !differs(keyword);
    if (keyword === 'properties' || keyword === 'required') continue;
    else if (isShared || PROSE.has(keyword)) shape[keyword] = values.find(isDefined);
    else if (VALUE_CHECKS.has(keyword)) {
      for (const [i, value] of values.entries()) if (value !== undefined) checks[i]![keyword] = value;
    } else if (keyword === 'items' && values.every(isDefined)) {
      const items = merge(values as Structural[], `${path}[]`);
      shape.items = items.shape;
      for (const [i, check] of items.checks.entries()) checks[i]!.items = check;
    } else {
      refuseSchema(
        path,
        `differs in '${keyword}' between the variants of a union, and a CRD holds one for each field. ` +
          'Make them agree, or give each variant a field of its own',
      );
    }
  }
  if (options.every((option) => option.enum))
    shape.enum = [...new Set(options.flatMap((option) => option.enum))];
  for (const check of checks) {
    if (shape['nullable']) moveEnumIntoAllOf(check);
    // The format of a number is in its bounds already, and the server cannot check it apart from the type.
    if (shape.type !== 'string') delete check['format'];
  }
  if (shape.type === 'object') mergeFields(options, { shape, checks }, path);
  return { shape, checks };
}

function mergeFields(options: readonly Structural[], { shape, checks }: Merged, path: string): void {
  const required = options[0]!.required?.filter((name) =>
    options.every((option) => option.required?.includes(name)),
  );
  if (required?.length) shape.required = required;

  const names = new Set(options.flatMap((option) => Object.keys(option.properties ?? {})));
  const fields = [...names].map((name) => {
    const declared = options.map((option) => propertyOf(option, name));
    const merged = merge(declared.filter(isDefined), `${path}.${name}`);
    const foreign = checkForForeign(merged.shape, shape);
    return {
      name,
      shape: merged.shape,
      checks: declared.map((own) => (own ? merged.checks.shift()! : foreign)),
    };
  });
  if (fields.length > 0) shape.properties = Object.fromEntries(fields.map((each) => [each.name, each.shape]));
  for (const [i, check] of checks.entries()) {
    check.required = options[i]!.required?.filter((name) => !required?.includes(name)) ?? [];
    check.properties = Object.fromEntries(fields.map((each) => [each.name, each.checks[i]!]));
  }
}

/** What a variant demands of a field that only other variants declare. */
function checkForForeign(schema: Structural, holder: Structural): Structural {
  if (holder[PRESERVE]) return {};
  if ((schema['default'] ?? null) === null) return ABSENT;
  // The server fills in a default whatever the variant is. So the field is always there, and can only be left as it is.
  return { allOf: [{ enum: [withDefaults(schema['default'], schema)] }] };
}

/** A rule that other variants pass, whatever they hold. */
function onlyFor(discriminator: string, tags: readonly unknown[], rule: OwnRule): OwnRule {
  // A comment at the end of the rule must not swallow the closing bracket.
  const text = rule.rule.includes('//') ? `${rule.rule}\n` : rule.rule;
  return {
    ...rule,
    rule: `!(self.${celName(discriminator)} in ${JSON.stringify(tags)}) || (${text})`,
    message: rule.message ?? `failed rule: ${rule.rule.trim().replace(/\s+/g, ' ')}`,
    [HOLDS]: (self) => !tags.includes(field(self, discriminator)) || (rule[HOLDS]?.(self) ?? true),
  };
}

function movePresenceToCel(
  { shape, checks }: Merged,
  tags: readonly unknown[][],
  discriminator: string,
): void {
  const tagsWhere = (test: (check: Structural) => unknown) => tags.filter((_, i) => test(checks[i]!)).flat();
  for (const [name, schema] of Object.entries(shape.properties!)) {
    // To `has`, a field that is null is absent.
    if (!celName(name) || !isVisibleToCel(schema) || schema['nullable']) continue;
    const demand = (isPresent: boolean, of: unknown[], message: string) => {
      const rule = `${isPresent ? '' : '!'}has(self.${celName(name)})`;
      const holds = (self: unknown) => (field(self, name) !== undefined) === isPresent;
      if (of.length > 0) addRule(shape, onlyFor(discriminator, of, { rule, message, [HOLDS]: holds }));
    };
    const needing = tagsWhere((check) => check.required?.includes(name));
    const forbidding = tagsWhere((check) => propertyOf(check, name) === ABSENT);
    const allowing = tags.flat().filter((tag) => !forbidding.includes(tag));
    demand(true, needing, `${name} is required when ${discriminator} is ${either(needing)}`);
    demand(false, forbidding, `${name} is allowed only when ${discriminator} is ${either(allowing)}`);
    for (const check of checks) {
      check.required = check.required!.filter((other) => other !== name);
      if (propertyOf(check, name) === ABSENT) delete check.properties![name];
    }
  }
}

/** Leaves out the parts of a check that check nothing. Undefined if that is all of it. */
function tidy(
  { properties = {}, required = [], items, ...rest }: Structural,
  path: string,
): Structural | undefined {
  const fields = new Map(
    Object.entries(properties).map(([name, check]) => [name, tidy(check, `${path}.${name}`)]),
  );
  // The server refuses any field called `metadata` under `properties` here, but not under `required`.
  const metadata = fields.get('metadata');
  if (metadata && !sameJson(metadata, ABSENT))
    refuseSchema(
      `${path}.metadata`,
      'differs between the variants of a union. Make them agree, or rename it',
    );
  fields.delete('metadata');

  const checked = [...fields].filter((entry): entry is [string, Structural] => entry[1] !== undefined);
  const itemCheck = items && tidy(items, `${path}[]`);
  const result: Structural = {
    ...rest,
    ...(required.length > 0 && { required }),
    ...(checked.length > 0 && { properties: Object.fromEntries(checked) }),
    ...(itemCheck && { items: itemCheck }),
    ...(metadata && { not: { required: ['metadata'] } }),
  };
  return Object.keys(result).length > 0 ? result : undefined;
}
