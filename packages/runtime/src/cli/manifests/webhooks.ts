// What a manager's webhooks need from a cluster, read from their definitions.
import { isAbsolute } from 'node:path';
import { kinds } from '../../model/kinds.ts';
import type { ManagerOptions } from '../../manager/options.ts';
import { allow, CREATE, READ, type Grant } from '../../rbac/grants.ts';
import { configurationKinds, configurationsOf } from '../../webhooks/admission/configurations.ts';
import { probeSecret } from '../../webhooks/admission/registration.ts';
import { mayMigrate } from '../../webhooks/conversion/migration.ts';
import type { Site } from '../../webhooks/site.ts';
import type { WebhookServer } from '../../webhooks/webhook-server.ts';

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
export const webhookServerOf = ({ webhooks }: ManagerOptions) => webhooks as WebhookServer | undefined;

export function webhookNeeds(server: WebhookServer, site: Site, podNamespace: string): WebhookNeeds {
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

/** Each grant mirrors a request that the runtime sends. */
export function webhookGrants(server: WebhookServer, site: Site): Grant[] {
  const secret = { kind: kinds.Secret, namespace: site.namespace, name: site.secretName };
  const issues = server.serves && !server.certificates.directory;
  const permissions = server.hooks.flatMap((hook) => hook.permissions ?? []);
  return [
    // The Secret is created by an apply, whose URL has its name, so even `create` can be limited to that name.
    ...(issues ? allow(secret, [...READ, ...CREATE]) : []),
    ...server.targets(site).flatMap((target) => allow(target, [...READ, 'patch'])),
    ...(server.serves && site.url ? registrationGrants(server, site) : []),
    ...permissions.flatMap(({ kind, namespace, verbs }) =>
      allow({ kind, namespace: kind.namespaced ? namespace : undefined }, verbs),
    ),
    ...server.versioned.flatMap((versioned) => {
      const crd = { kind: kinds.CustomResourceDefinition, name: versioned.hub.crd.metadata.name };
      const migrating = [
        ...allow({ kind: versioned.hub }, ['get', 'list', 'patch']),
        ...allow(crd, ['patch'], 'status'),
      ];
      return [...allow(crd, ['get']), ...(mayMigrate(versioned) ? migrating : [])];
    }),
  ];
}

/** With a `url`, the manager writes its configurations itself. */
function registrationGrants({ hooks }: WebhookServer, site: Site): Grant[] {
  const name = site.configurationName;
  return [
    ...configurationsOf(hooks, site).flatMap(({ kind }) => [
      ...allow({ kind, name }, [...CREATE, 'update']),
      ...allow({ kind: kinds.Secret, ...probeSecret(site) }, CREATE),
    ]),
    // Both kinds, whichever this release uses: one that another release has left would refuse every write it matches.
    ...Object.values(configurationKinds).flatMap((kind) => allow({ kind, name }, ['get', 'delete'])),
  ];
}
