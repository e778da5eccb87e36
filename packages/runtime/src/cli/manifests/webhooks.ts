// What a manager's webhooks need from a cluster, read from their definitions.
import { isAbsolute } from 'node:path';
import type { ManagerOptions } from '../../manager/options.ts';
import { configurationsOf } from '../../webhooks/admission/configurations.ts';
import type { Site } from '../../webhooks/site.ts';
import type { LiveWebhookServer } from '../../webhooks/webhook-server.ts';

export interface WebhookNeeds {
  readonly site: Site;
  readonly host: string | undefined;
  readonly port: number;
  readonly shutdownDelayMs: number;
  /** Where a certificate from another tool is to be mounted. */
  readonly directory: string | undefined;
  readonly configurations: readonly object[];
}

/** A cast, and not `instanceof`: the module may have its own copy of this package, and so its own class. */
export const webhookServerOf = ({ webhooks }: ManagerOptions) => webhooks as LiveWebhookServer | undefined;

export function webhookNeeds(server: LiveWebhookServer, site: Site, podNamespace: string): WebhookNeeds {
  const { port, shutdownDelayMs, certificates, options, hooks } = server;
  const { directory } = certificates;
  if (!site.url && site.namespace !== podNamespace) {
    throw new Error(
      `The webhooks' Service would be in '${site.namespace}', and could not reach Pods in '${podNamespace}'. ` +
        `Pass --namespace ${site.namespace}, or remove 'namespace' from webhookServer, as a chart requires.`,
    );
  }
  if (directory && !isAbsolute(directory))
    throw new Error(`A certificate cannot be mounted at '${directory}'. Make 'directory' an absolute path.`);
  // With a `url`, the manager registers its hooks itself.
  const configurations = site.url ? [] : configurationsOf(hooks, site).map(({ manifest }) => manifest);
  return { site, host: options.host, port, shutdownDelayMs, directory, configurations };
}
