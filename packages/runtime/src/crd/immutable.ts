// Makes `self == oldSelf` mean what people take it to mean.
//
// The server runs that rule only when the field is in both the old and the new object. So anyone could change an
// "immutable" field in two writes: one that removes it, and one that adds it with another value. To close that gap,
// each object from which such a field could vanish gets a second rule, which forbids the removal.
import { addRule, celName } from './cel.ts';
import { CostBudget, costOfComparing, costOfKeeping } from './cost.ts';
import { maxEntries, RULES, type CelRule, type Structural } from './schema.ts';

interface Place {
  readonly path: string;
  /** How many values of this schema one object can hold. */
  readonly instances: number;
  /** Whether an enclosing value is immutable as a whole. */
  readonly insideImmutable: boolean;
  readonly budget: CostBudget;
}

const isImmutability = ({ rule }: CelRule) => /^\s*self\s*==\s*oldSelf\s*$/.test(rule);

export function keepImmutableFields(root: Structural): void {
  visit(root, { path: '', instances: 1, insideImmutable: false, budget: new CostBudget() });
}

/** Returns the paths from `schema` down to its immutable fields. The empty path stands for `schema` itself. */
function visit(schema: Structural, place: Place): string[][] {
  const { path, instances, budget } = place;
  if (place.insideImmutable && instances !== 1 && schema[RULES]) {
    // The enclosing rule covers this value already, and in a list or record a second rule may be over the cost limit.
    schema[RULES] = schema[RULES].filter((rule) => !isImmutability(rule));
    if (schema[RULES].length === 0) delete schema[RULES];
  }
  const isImmutable = schema[RULES]?.some(isImmutability) ?? false;
  if (isImmutable) budget.charge(costOfComparing(schema), schema, instances, path);
  const insideImmutable = place.insideImmutable || isImmutable;

  // Entries of a list or a record may come and go, so their immutable fields are not reported upwards.
  const entry = schema.items ?? schema.additionalProperties;
  if (entry) {
    const entryPath = `${path}${schema.items ? '[]' : '.*'}`;
    visit(entry, { path: entryPath, instances: instances * maxEntries(schema), insideImmutable, budget });
  }

  const immutablePaths = Object.entries(schema.properties ?? {}).flatMap(([name, child]) => {
    const childPath = path ? `${path}.${name}` : name;
    const paths = visit(child, { ...place, path: childPath, insideImmutable }).map((below) => [
      name,
      ...below,
    ]);
    const mayVanish = child['nullable'] || !schema.required?.includes(name);
    if (mayVanish && !insideImmutable) for (const each of paths) forbidRemoval(schema, each, place);
    return paths;
  });
  return isImmutable ? [[]] : immutablePaths;
}

function forbidRemoval(holder: Structural, fieldPath: string[], { path, instances, budget }: Place): void {
  const names = fieldPath.map(celName);
  if (names.includes(undefined)) return;
  const has = (root: string) =>
    names.map((_, i) => `has(${[root, ...names.slice(0, i + 1)].join('.')})`).join(' && ');
  budget.charge(
    costOfKeeping(names.length),
    holder,
    instances,
    [path, ...fieldPath].filter(Boolean).join('.'),
  );
  addRule(holder, {
    rule: `!(${has('oldSelf')}) || (${has('self')})`,
    message: `${fieldPath.join('.')} cannot be removed once it is set`,
  });
}
