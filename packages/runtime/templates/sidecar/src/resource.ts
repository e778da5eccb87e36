import { defineResource } from '@belay/runtime';
import { z } from 'zod';

/** The schema gives both the TypeScript type and the CRD. There is no status, since every Pod would write it. */
export const AppConfig = defineResource({
  apiVersion: 'example.com/v1',
  kind: 'AppConfig',
  plural: 'appconfigs',
  namespaced: true,
  spec: z.object({ values: z.record(z.string(), z.string()).describe('What the application reads.') }),
});
