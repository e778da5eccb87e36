// A user's program. It is copied out of the checkout, type-checked there, and run.
import { createClient, createManager, defineController, defineResource, kinds } from '@belay/runtime';
import { startControlPlane } from '@belay/runtime/testing';
import type globalSetup from '@belay/runtime/testing/global-setup';
import { conditionsSchema } from '@belay/runtime/zod';
import { z } from 'zod';

export type Setup = typeof globalSetup;

const Note = defineResource({
  apiVersion: 'example.com/v1',
  kind: 'Note',
  plural: 'notes',
  namespaced: true,
  spec: z.object({ text: z.string() }),
  status: z.object({ conditions: conditionsSchema.optional() }),
});

const notes = defineController({
  name: 'notes',
  for: Note,
  owns: [kinds.ConfigMap],
  async reconcile(note, ctx) {
    const map = await ctx.applyChild(kinds.ConfigMap, {
      metadata: { name: note.name },
      data: note.object.spec,
    });
    // @ts-expect-error A resource's type has survived the packing.
    ctx.log.debug(note.object.spec.absent);
    // @ts-expect-error So has a built-in kind's.
    ctx.log.debug(map.object.absent);
    const message = `${map.object.data?.['text']}`;
    await note.setCondition({ type: 'Ready', status: true, reason: 'Copied', message });
  },
});

await using controlPlane = await startControlPlane();
const { kubeconfig } = controlPlane;
using client = createClient({ kubeconfig });
const manager = createManager({
  name: 'notes',
  controllers: [notes],
  crds: [Note],
  kubeconfig,
  host: '127.0.0.1',
  port: 0,
});
await manager.start();
const note = await client.create(Note, {
  metadata: { namespace: 'default', name: 'a' },
  spec: { text: 'hi' },
});
const { status } = await note.waitFor((object) => object.status?.conditions, { timeoutMs: 60_000 });
await manager.stop();
console.log(`The controller copied: ${status?.conditions?.[0]?.message}`);
