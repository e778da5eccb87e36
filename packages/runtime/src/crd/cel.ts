// What Belay must know of CEL to write rules that compile. The text of a user's own rule is compiled by the server.
import * as is from '../util/options.ts';
import { INT_OR_STRING, propertyOf, RULES, refuseSchema, type CelRule, type Structural } from './schema.ts';

const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Record<string, string> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

/** How a rule spells a field's name, or undefined for a name that no rule can spell, such as '2fa'. */
export function celName(name: string): string | undefined {
  if (!/^[a-zA-Z_./-][\w./-]*$/.test(name)) return undefined;
  return RESERVED.test(name) ? `__${name}__` : name.replace(/__|[./-]/g, (text) => `__${ESCAPES[text]}__`);
}

/**
 * CEL has no type for a free-form value, nor for a list or record of them, so to a rule such a field does not exist.
 */
export function isVisibleToCel(schema: Structural): boolean {
  const entry = schema.items ?? schema.additionalProperties;
  return entry ? isVisibleToCel(entry) : Boolean(schema.type ?? schema[INT_OR_STRING]);
}

/** Belay has no CEL interpreter, so a rule that it writes carries its meaning as a function, to check defaults with. */
export const HOLDS = Symbol('holds');
export type OwnRule = CelRule & { readonly [HOLDS]?: (self: unknown) => boolean };

export function addRule(schema: Structural, rule: OwnRule): void {
  schema[RULES] = [...(schema[RULES] ?? []), rule];
}

export function usesOldSelf({ rule }: CelRule): boolean {
  return /\boldSelf\b/.test(rule);
}

const ruleRules = {
  rule: is.required(is.matching(/\S/, 'that is not blank')),
  message: is.matching(/^$|^\s*\S[^\r\n]*\s*$/, 'of one line'),
  messageExpression: is.matching(/^$|\S/, 'that is not blank'),
  reason: is.oneOf('FieldValueInvalid', 'FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate'),
  fieldPath: is.matching(/^(\.[^.[\]\r\n]+|\['[^\r\n]+?'\])*$/, "such as '.replicas'"),
  optionalOldSelf: is.boolean,
};

/** Checks the rules of one node, as far as that is possible without compiling them. */
export function checkRules(schema: Structural, path: string): void {
  for (const rule of schema[RULES] ?? []) {
    is.checkOptions(`defineResource: a CEL rule on ${path}`, rule, ruleRules);
    if (!isVisibleToCel(schema))
      refuseSchema(path, 'has a CEL rule, but a rule cannot read free-form values. Give them a type');
    if (/[\r\n]/.test(rule.rule.trim()) && !rule.message)
      refuseSchema(path, 'has a CEL rule of several lines, which needs a message. Add one');
    if (rule.optionalOldSelf !== undefined && !usesOldSelf(rule))
      refuseSchema(path, 'has optionalOldSelf on a CEL rule that does not read oldSelf. Remove it');

    let target: Structural | undefined = schema;
    for (const [, dotted, quoted] of rule.fieldPath?.matchAll(/\.([^.[]+)|\['(.+?)'\]/g) ?? [])
      target = propertyOf(target, (dotted ?? quoted)!) ?? target?.additionalProperties;
    if (!target)
      refuseSchema(path, `has a CEL rule whose fieldPath, ${rule.fieldPath}, is no field. Correct it`);
  }
}
