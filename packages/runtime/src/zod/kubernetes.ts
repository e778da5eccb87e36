// Kubernetes' own types as zod schemas, for a custom resource that embeds a Pod template, a selector or a quantity.
import type { z } from 'zod';
import type { ObjectMeta, Wire } from '../model/objects.ts';
import { builders, type Models } from './generated.ts';
import { Duration, IntOrString, ObjectMeta as metadata, Quantity, Time } from './parts.ts';

/** An object schema with a typed shape, so that `pick`, `omit`, `extend` and `shape` work on it. */
type SchemaOf<T> = z.ZodObject<
  {
    [Key in keyof Required<T>]: undefined extends T[Key]
      ? z.ZodOptional<z.ZodType<Required<T>[Key], Required<T>[Key]>>
      : z.ZodType<T[Key], T[Key]>;
  },
  z.core.$strict
>;

type Schemas = { readonly [Name in keyof Models]: SchemaOf<Wire<Models[Name]>> } & {
  /** The metadata that a template can set: its name, labels, annotations and finalizers. */
  readonly ObjectMeta: SchemaOf<
    Pick<ObjectMeta, 'name' | 'generateName' | 'namespace' | 'labels' | 'annotations' | 'finalizers'>
  >;
  /**
   * Such as `'500m'`, `'2Gi'` or `2`. It is typed as a string, like the quantities of built-in kinds, but a whole
   * number is stored as it was written. Call `String()` on one before you parse it.
   */
  readonly Quantity: z.ZodType<string, string | number>;
  /** Such as `'90s'` or `'1h30m'`. */
  readonly Duration: z.ZodString;
  /** Such as `8080`, `'http'` or `'25%'`. */
  readonly IntOrString: z.ZodType<number | string, number | string>;
  /** An RFC 3339 time, such as `'2030-01-01T00:00:00Z'`. */
  readonly Time: z.ZodString;
};

function buildOnFirstUse(): Schemas {
  const all = { Duration, IntOrString, ObjectMeta: metadata, Quantity, Time } as unknown as Record<
    keyof Models,
    z.ZodType
  >;
  for (const [name, build] of Object.entries(builders)) {
    let schema: z.ZodType | undefined;
    Object.defineProperty(all, name, { enumerable: true, get: () => (schema ??= build(all)) });
  }
  // The fields come from the server and their types from client-node. A test checks that the two agree.
  return Object.freeze(all) as unknown as Schemas;
}

/**
 * Kubernetes' types by their Go names: `schemas.PodTemplateSpec`, `schemas.LabelSelector`, `schemas.Quantity`. The
 * server refuses an unknown field inside one, and the value fits the built-in kinds without a cast.
 */
export const schemas: Schemas = buildOnFirstUse();
