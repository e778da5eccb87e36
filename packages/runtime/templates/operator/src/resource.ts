import { defineResource } from '@belay/runtime';
import { conditionsSchema } from '@belay/runtime/zod';
import { z } from 'zod';

/** The schemas give both the TypeScript types and the CRD. */
export const Greeting = defineResource({
  apiVersion: 'example.com/v1',
  kind: 'Greeting',
  plural: 'greetings',
  namespaced: true,
  spec: z.object({ who: z.string().min(1).describe('Whom to greet.') }),
  status: z.object({ conditions: conditionsSchema.optional() }),
  printerColumns: [
    { name: 'Ready', type: 'string', jsonPath: '.status.conditions[?(@.type=="Ready")].status' },
  ],
});
