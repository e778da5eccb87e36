// Schemas for the fields that the runtime itself reads and writes. Only this entry and zod/kubernetes import zod.
import { z } from 'zod';
import type { Condition } from './model/conditions.ts';
import type { Reference } from './model/objects.ts';

const immutable = (message: string) => ({
  'x-kubernetes-validations': [{ rule: 'self == oldSelf', message }],
});

/**
 * One incarnation of another object, as `referenceTo` gives it and `client.pin` takes it. Once it is set, the
 * server refuses to change or remove it, so a derived object can never move to a successor.
 */
export const referenceSchema = z
  .object({
    namespace: z.string().min(1).max(63).optional(),
    name: z.string().min(1).max(253),
    // The uid has a rule of its own, because calling `extend` or `meta` on this schema drops the rule on the object.
    uid: z.string().min(1).max(128).meta(immutable('the uid cannot be changed')),
  })
  .meta({
    description: 'One incarnation of an object: never a later one of the same name.',
    ...immutable('a reference cannot be changed; create a new object instead'),
  }) satisfies z.ZodType<Reference>;

/** The `status.conditions` that `setCondition` writes. Keyed by type, so that each can have its own manager. */
export const conditionsSchema = z
  .array(
    z.object({
      type: z.string().min(1).max(316),
      status: z.enum(['True', 'False', 'Unknown']),
      reason: z.string().min(1).max(1024),
      message: z.string().max(32_768),
      lastTransitionTime: z.string().meta({ format: 'date-time' }),
      observedGeneration: z.int().min(0).optional(),
    }),
  )
  .meta({
    description: 'The latest observations of the state of this object.',
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['type'],
  }) satisfies z.ZodType<Condition[]>;
