// What can be said of a CEL rule without running it. Only a few common forms are recognised. Of any other rule, the
// comparison and the join assume the worst: that it may refuse any value.
import { celName, isVisibleToCel, usesOldSelf } from '../cel.ts';
import { propertyOf, type CelRule, type Structural } from '../schema.ts';
import { excludes, listIn } from './checks.ts';
import { defaultOf, fieldOf } from './shape.ts';

const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*/;
const TOKEN = new RegExp(`${STRING_OR_COMMENT.source}|\\|\\||[()[\\]{}?]`, 'g');
const LAYOUT = new RegExp(`(${STRING_OR_COMMENT.source})|\\s+`, 'g');
const HAS = String.raw`has\((?:self|oldSelf)(?:\.\w+)+\)`;
const LACKS_FIELD = new RegExp(String.raw`^!(?:${HAS}|\(${HAS}(?:&&${HAS})*\))$`);

/** Equal for two rules that refuse the same values, whatever their messages and layout. */
export function ruleIdentity({ rule, optionalOldSelf }: CelRule): string {
  return (optionalOldSelf ? '?' : '') + compact(rule);
}

function compact(rule: string): string {
  return rule.replace(LAYOUT, (_all, kept = '') =>
    (kept as string).startsWith('//') ? '' : (kept as string),
  );
}

/** The parts of `a || b || c`. A rule passes if any of them is true. */
function alternativesOf(rule: string): string[] {
  const text = compact(rule);
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (/^[([{]$/.test(token)) depth++;
    else if (/^[)\]}]$/.test(token)) depth--;
    // `a || b ? c : d` is a choice between c and d.
    else if (depth === 0 && token === '?') return [text];
    else if (depth === 0 && token === '||') {
      parts.push(text.slice(start, index));
      start = index + token.length;
    }
  }
  return [...parts, text.slice(start)].map((part) => /^\((!has\([\w.]+\))\)$/.exec(part)?.[1] ?? part);
}

/** Whether the rule only forbids a change, so that every stored value passes it for as long as it is left alone. */
export function onlyForbidsChange({ rule, optionalOldSelf }: CelRule): boolean {
  const text = compact(rule);
  const [lacked = '', has, more] = alternativesOf(rule).map((part) => part.replace(/[()]/g, ''));
  const forbidsRemoval =
    !more && LACKS_FIELD.test(alternativesOf(rule)[0]!) && lacked.replaceAll('oldSelf', 'self') === `!${has}`;
  return !optionalOldSelf && (text === 'self==oldSelf' || text === 'oldSelf==self' || forbidsRemoval);
}

/**
 * Whether a rule of the schema `home` passes every value that the schema `other` accepts. It does if it is about a
 * field or a variant that `other` lacks, or asks for a field that `other` requires. An example is
 * `!has(self.limit) || self.size <= self.limit`, where `other` has no `limit`.
 */
export function spares({ rule }: CelRule, home: Structural, other: Structural): boolean {
  return alternativesOf(rule).some((part) => {
    if (LACKS_FIELD.test(part)) {
      const paths = Array.from(part.matchAll(/(?:self|oldSelf)\.([\w.]+)/g), (match) => match[1]!);
      // A default gives every object the field. That is no harm to a rule which only says that it must stay.
      const isFilledIn = (schema: Structural) =>
        defaultOf(schema) !== undefined && !onlyForbidsChange({ rule });
      return paths.some((path) => fieldsOnlyIn(home, other, path).some((schema) => !isFilledIn(schema)));
    }
    const [, demanded] = /^\(*has\(self\.(\w+)\)\)*$/.exec(part) ?? [];
    if (demanded) return alwaysHas(other, nameIn(home, demanded));
    const [, spelt, list] = /^!\(self\.(\w+)in(\[.*\])\)$/s.exec(part) ?? [];
    const name = spelt && nameIn(home, spelt);
    const values = list && listIn(list);
    return Boolean(name && values && excludes(other, name, values));
  });
}

/** To `has`, a field that is null is absent, and a rule that names a field of no type does not compile. */
function alwaysHas(schema: Structural, name: string | undefined): boolean {
  const property = name !== undefined && schema.required?.includes(name) && propertyOf(schema, name);
  return property ? !property['nullable'] && isVisibleToCel(property) : false;
}

/** Whether the rule reads a field that `other` lacks, and a default fills in each such field. */
export function readsOnlyDefaulted({ rule }: CelRule, home: Structural, other: Structural): boolean {
  const paths = Array.from(rule.matchAll(/\b(?:self|oldSelf)\.([\w.]+)/g), (match) => match[1]!);
  const fields = paths.flatMap((path) => fieldsOnlyIn(home, other, path));
  return fields.length > 0 && fields.every((schema) => defaultOf(schema) !== undefined);
}

/** The schemas of those fields along a path such as `a.b.c` that `home` declares and `other` prunes. */
function fieldsOnlyIn(home: Structural, other: Structural | undefined, path: string): Structural[] {
  const [spelt = '', ...rest] = path.split('.');
  const name = nameIn(home, spelt);
  if (name === undefined) return [];
  const [here, there] = [propertyOf(home, name)!, other && fieldOf(other, name)];
  return [...(there ? [] : [here]), ...fieldsOnlyIn(here, there, rest.join('.'))];
}

function nameIn(schema: Structural, spelt: string): string | undefined {
  if (propertyOf(schema, spelt)) return spelt;
  if (!spelt.includes('__')) return undefined;
  return Object.keys(schema.properties ?? {}).find((name) => celName(name) === spelt);
}

/** Rules can be written as one only if the server runs them at the same times, and gives `oldSelf` the same type. */
export function timingOf(rule: CelRule): string {
  return rule.optionalOldSelf ? 'optional' : usesOldSelf(rule) ? 'update' : 'always';
}

/** One rule that a value passes if it passes all of `some`, or all of `others`. It has the messages of `others`. */
export function eitherRule(some: readonly CelRule[], others: readonly CelRule[]): CelRule {
  const messages = others.map(({ rule, message }) => message || `failed rule: ${compact(rule)}`);
  const isEarlierJoin = some.length === 1 && alternativesOf(some[0]!.rule).length > 1;
  return {
    rule: `${isEarlierJoin ? some[0]!.rule + '\n' : allOf(some)} || ${allOf(others)}`,
    message: [...new Set(messages)].join('; '),
    ...(others[0]?.optionalOldSelf && { optionalOldSelf: true }),
  };
}

/** Whether `rule` passes whatever passes all of `rules`, because it came from `eitherRule` or spells one of them out. */
export function hasRuleAlternative({ rule }: CelRule, rules: readonly CelRule[]): boolean {
  if (rules.length === 0) return false;
  const own = new Set(alternativesOf(rule));
  return (
    own.has(compact(allOf(rules))) ||
    rules.some((each) => alternativesOf(each.rule).every((part) => own.has(part)))
  );
}

/** A comment at the end of a rule must not swallow the closing bracket. */
function allOf(rules: readonly CelRule[]): string {
  return `(${rules.map(({ rule }) => `(${rule.includes('//') ? `${rule}\n` : rule})`).join(' && ')})`;
}
