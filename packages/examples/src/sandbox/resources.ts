import { defineResource } from '@belay/runtime';
import { conditionsSchema, referenceSchema } from '@belay/runtime/zod';
import { z } from 'zod';

const common = {
  apiVersion: 'example.com/v1',
  namespaced: true,
  status: z.object({ conditions: conditionsSchema.optional() }),
  printerColumns: [{ name: 'State', type: 'string', jsonPath: '.status.conditions[0].reason' }],
} as const;

export const Sandbox = defineResource({
  ...common,
  kind: 'Sandbox',
  plural: 'sandboxes',
  spec: z.object({ image: z.string().min(1), paused: z.boolean().default(false) }),
});

export const Snapshot = defineResource({
  ...common,
  kind: 'Snapshot',
  plural: 'snapshots',
  spec: z.object({ sandbox: referenceSchema, pod: referenceSchema }),
  status: common.status.extend({ image: z.string().optional().describe('What the Pod was running.') }),
});

export const TrafficPolicy = defineResource({
  ...common,
  kind: 'TrafficPolicy',
  plural: 'trafficpolicies',
  spec: z.object({ sandbox: referenceSchema, allowedPorts: z.array(z.int().min(1).max(65_535)).default([]) }),
});
