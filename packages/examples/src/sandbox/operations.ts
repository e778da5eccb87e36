import { kinds, referenceTo, type Client, type HandleOf, type Reference } from '@belay/runtime';
import { Sandbox, Snapshot } from './resources.ts';

// What the server does for a caller whom it has authorized for one Sandbox uid. None needs a controller.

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
  const pod = await podOf(client, sandbox);
  return client.create(Snapshot, {
    metadata: { namespace: sandbox.namespace, generateName: `${sandbox.name}-` },
    spec: { sandbox: referenceTo(sandbox), pod: referenceTo(pod) },
  });
}

export async function logs(
  client: Client,
  authorized: Reference,
  options: { follow: boolean; signal: AbortSignal },
) {
  const pod = await podOf(client, await client.pin(Sandbox, authorized));
  return pod.logs(options);
}

export class NoPodError extends Error {}

async function podOf(client: Client, sandbox: HandleOf<typeof Sandbox>) {
  const pod = await client.get(kinds.Pod, sandbox);
  // The Pod was found by name, so it may be a successor's.
  if (pod?.object.metadata.ownerReferences?.some(({ uid }) => uid === sandbox.uid)) return pod;
  await sandbox.get();
  throw new NoPodError(`Sandbox ${sandbox.name} has no Pod now. Resume it, or wait for it to start.`);
}
