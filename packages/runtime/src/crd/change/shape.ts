// What a schema says about the shape of a value: its type, and which of its parts the server keeps.
import { isRecord } from '../../util/options.ts';
import { EMBEDDED, INT_OR_STRING, PRESERVE, propertyOf, type Structural } from '../schema.ts';
import type { CrdSpec, CrdVersion } from './contract.ts';

/** Stands for a place that no schema describes, and in which the server keeps whatever it is given. */
export const FREE_FORM: Structural = Object.freeze({ [PRESERVE]: true, nullable: true });

const WIDER_TYPES: Record<string, readonly string[]> = {
  integer: ['number', 'int-or-string'],
  string: ['int-or-string'],
};

export function typeOf(schema: Structural): string {
  return schema[INT_OR_STRING] ? 'int-or-string' : (schema.type ?? 'any');
}

/** Whether every value of the type `narrow` is also one of the type `wide`. */
export function coversType(wide: string, narrow: string): boolean {
  return wide === narrow || wide === 'any' || Boolean(WIDER_TYPES[narrow]?.includes(wide));
}

export function isContainer(type: string): boolean {
  return type === 'object' || type === 'array' || type === 'any';
}

export function storageOf({ versions }: CrdSpec): CrdVersion {
  return versions.find(({ storage }) => storage) ?? versions[0]!;
}

export function hasWebhook({ conversion }: CrdSpec): boolean {
  return conversion?.strategy === 'Webhook';
}

/** The server treats a whole object as it does an embedded one. */
export function rootOf({ schema }: CrdVersion): Structural {
  return { ...(schema?.openAPIV3Schema ?? { type: 'object', [PRESERVE]: true }), [EMBEDDED]: true };
}

/** The fields that every Kubernetes object keeps whole, whether its schema declares them or not. */
export function isBuiltIn(holder: Structural, name: string): boolean {
  return Boolean(holder[EMBEDDED]) && (name === 'apiVersion' || name === 'kind' || name === 'metadata');
}

/** The schema that applies to a field, or undefined if the server prunes it. */
export function fieldOf(holder: Structural, name: string): Structural | undefined {
  const declared = propertyOf(holder, name);
  if (!isBuiltIn(holder, name)) return declared ?? undeclaredOf(holder);
  return { type: name === 'metadata' ? 'object' : 'string', ...declared, [PRESERVE]: true };
}

/** The schema that applies to the fields which are not declared by name, or undefined if the server prunes them. */
export function undeclaredOf(holder: Structural): Structural | undefined {
  const entries: unknown = holder.additionalProperties;
  if (isRecord(entries)) return entries;
  // `additionalProperties: true` keeps each key, and still prunes what is inside its value.
  if (entries === true) return { nullable: true };
  return holder[PRESERVE] ? FREE_FORM : undefined;
}

/** A list that keeps unknown fields keeps those of its items. */
export function itemsOf(list: Structural): Structural {
  return list.items && list[PRESERVE] ? { ...list.items, [PRESERVE]: true } : (list.items ?? FREE_FORM);
}

export function declaredNames(...schemas: Structural[]): Set<string> {
  return new Set(schemas.flatMap(({ properties }) => Object.keys(properties ?? {})));
}

/** A null default is the same as none. */
export function defaultOf(schema: Structural | undefined): unknown {
  return schema?.['default'] ?? undefined;
}

export function pathTo(parent: string, name: string): string {
  return /^[\w-]+$/.test(name) ? `${parent}.${name}` : `${parent}[${JSON.stringify(name)}]`;
}
