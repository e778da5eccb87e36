import { pino } from 'pino';
import { createClient } from '../../client/client.ts';
import type { ManagerOptions } from '../../manager/options.ts';
import { groupResourceOf, type Kind } from '../../model/kind.ts';
import { kinds } from '../../model/kinds.ts';
import type { LiveWebhookServer } from '../../webhooks/webhook-server.ts';

/**
 * Hooks on built-in kinds are not called in the webhooks' own namespace. So that namespace must not be `default`, which
 * is where people try things out.
 */
const NAMESPACE = 'belay-dev';

/** Makes the local control plane ready for the module's webhooks, and returns them as served on this port. */
export async function localWebhooks({ name, webhooks }: ManagerOptions, port: number) {
  const server = webhooks as LiveWebhookServer | undefined;
  const namespace = server?.options.namespace ?? NAMESPACE;
  using client = createClient({ fieldManager: 'belay-dev', logger: pino({ level: 'silent' }) });
  if (server) await client.ensure(kinds.Namespace, { metadata: { name: namespace } });

  // An edit may have removed the webhooks or renamed the manager. What it had registered would refuse every write.
  for (const kind of [kinds.MutatingWebhookConfiguration, kinds.ValidatingWebhookConfiguration]) {
    for (const earlier of await client.list(kind as typeof kinds.ValidatingWebhookConfiguration)) {
      const url = earlier.object.webhooks?.[0]?.clientConfig.url;
      const isStale = !server || earlier.name !== name;
      if (isStale && url?.startsWith(`https://127.0.0.1:${port}/`)) await earlier.delete();
    }
  }
  return server?.onLoopback({ port, namespace, shutdownDelayMs: 0 });
}

/**
 * The kinds whose CRDs are installed. `local` is what `localWebhooks` returned. On a real cluster a kind with several
 * versions is left out, since its CRD must lead to the deployed replicas.
 */
export function withAllVersions(
  options: ManagerOptions,
  local: LiveWebhookServer | undefined,
  used: Kind[],
): Kind[] {
  const hubs = (options.webhooks as LiveWebhookServer | undefined)?.versioned.map(({ hub }) => hub) ?? [];
  if (local) return local.withVersions([...used, ...local.kinds, ...hubs], options.name, NAMESPACE);
  return used.filter((kind) => !hubs.some((hub) => groupResourceOf(hub) === groupResourceOf(kind)));
}
