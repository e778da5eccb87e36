import { defineResource } from '@belay/runtime';
import { conditionsSchema } from '@belay/runtime/zod';
import { z } from 'zod';

const dnsName = z
  .string()
  .max(253)
  .regex(/^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/);

export const WebApp = defineResource({
  apiVersion: 'example.com/v1',
  kind: 'WebApp',
  plural: 'webapps',
  namespaced: true,
  spec: z.object({
    image: z.string().min(1),
    replicas: z.int().min(0).default(1),
    port: z.int().min(1).max(65_535).default(8080),
    expose: z.boolean().default(true).describe('Whether it gets a Service, and an entry in the directory.'),
    config: z.record(z.string(), z.string()).default({}).describe('Environment variables.'),
    secretName: dnsName.optional().describe('A Secret with more of them. A change to it restarts the Pods.'),
  }),
  status: z.object({ readyReplicas: z.int().optional(), conditions: conditionsSchema.optional() }),
  scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.readyReplicas' },
  printerColumns: [
    { name: 'Ready', type: 'string', jsonPath: '.status.conditions[?(@.type=="Ready")].reason' },
  ],
  validations: [
    {
      rule: "self.metadata.name.matches('^[a-z][a-z0-9-]{0,62}$')",
      message: 'must be usable as a Service name',
    },
  ],
});
