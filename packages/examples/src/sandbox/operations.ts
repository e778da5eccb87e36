import { kinds, referenceTo, type Client, type Reference } from '@belay/runtime';
import { Sandbox, Snapshot } from './resources.ts';

// What an API server would do for a caller whom it has authorized for one Sandbox uid. None needs a controller.

export async function pause(client: Client, authorized: Reference): Promise<void> {
  await (await client.pin(Sandbox, authorized)).patch({ spec: { paused: true } });
}

export async function resume(client: Client, authorized: Reference): Promise<void> {
  await (await client.pin(Sandbox, authorized)).patch({ spec: { paused: false } });
}

export async function remove(client: Client, authorized: Reference): Promise<void> {
  await (await client.pin(Sandbox, authorized)).delete();
}

export async function snapshot(client: Client, authorized: Reference) {
  const sandbox = await client.pin(Sandbox, authorized);
  const pod = await client.get(kinds.Pod, sandbox);
  // The Pod was found by name, so it may be a successor's.
  if (!pod?.object.metadata.ownerReferences?.some(({ uid }) => uid === sandbox.uid)) {
    await sandbox.get();
    throw new Error(`Sandbox ${sandbox.name} has no Pod now. Resume it, or wait for it to start.`);
  }
  return client.create(Snapshot, {
    metadata: { namespace: sandbox.namespace, generateName: `${sandbox.name}-` },
    spec: { sandbox: referenceTo(sandbox), pod: referenceTo(pod) },
  });
}
