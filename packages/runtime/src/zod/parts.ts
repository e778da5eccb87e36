// What the generated schemas are made of, and the few types that the server's OpenAPI does not describe well enough.
import { z } from 'zod';

export const struct = (optional: z.ZodRawShape, required: z.ZodRawShape = {}) =>
  z.strictObject(optional).partial().extend(required);

export const stringMap = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value);

// These three tell server-side apply how to merge a value, so that it merges as it does in a built-in kind.
export const atomic = (object: z.ZodType) => object.meta({ 'x-kubernetes-map-type': 'atomic' });
export const setOf = <Item extends z.ZodType>(item: Item) =>
  z.array(item).meta({ 'x-kubernetes-list-type': 'set' });
export const keyedList = (item: z.ZodType, keys: string[]) =>
  z.array(item).meta({ 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': keys });

const DECIMAL = String.raw`(\d+(\.\d*)?|\.\d+)`;

export const IntOrString = z.union([z.int32(), z.string()]);

/** A decimal number, and then a binary suffix, a decimal suffix or an exponent. */
export const Quantity = z.union([
  z.int(),
  z.string().regex(new RegExp(String.raw`^[+-]?${DECIMAL}([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`)),
]);

/** What Go's `time.ParseDuration` reads. The server's format `duration` also accepts '3 days', which Go does not. */
export const Duration = z.string().regex(new RegExp(`^[+-]?(0|(${DECIMAL}(ns|us|µs|ms|s|m|h))+)$`));

export const Time = z.string().meta({ format: 'date-time' });

/** The metadata that a template can set. Were it a bare `object`, the server would drop the template's labels. */
export const ObjectMeta = z
  .strictObject({
    name: z.string(),
    generateName: z.string(),
    namespace: z.string(),
    labels: stringMap(z.string()),
    annotations: stringMap(z.string()),
    finalizers: setOf(z.string()),
    // Templates that were printed before Kubernetes 1.34 have `creationTimestamp: null`, and people paste them.
    creationTimestamp: Time.nullable(),
  })
  .partial();
