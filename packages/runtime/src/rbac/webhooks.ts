import { kinds } from '../model/kinds.ts';
import { configurationKinds, configurationsOf } from '../webhooks/admission/configurations.ts';
import { probeSecret } from '../webhooks/admission/registration.ts';
import { mayMigrate } from '../webhooks/conversion/migration.ts';
import type { Site } from '../webhooks/site.ts';
import type { LiveWebhookServer } from '../webhooks/webhook-server.ts';
import { allow, CREATE, READ, type Grant } from './grants.ts';

/** Each grant mirrors a request that the runtime sends. */
export function webhookGrants(server: LiveWebhookServer, site: Site): Grant[] {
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
function registrationGrants({ hooks }: LiveWebhookServer, site: Site): Grant[] {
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
