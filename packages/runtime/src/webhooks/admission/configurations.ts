import { groupOf, isBuiltIn, type Kind } from '../../model/kind.ts';
import { kinds } from '../../model/kinds.ts';
import { clientConfig, type Site } from '../site.ts';
import type { Webhook } from './contract.ts';
import { pathOf, PHASES, type Phase } from './define.ts';
import { notOnlyRemovingFinalizers } from './finalizer-removal.ts';
import { selectorObject } from './selector.ts';

export const configurationKinds: Readonly<Record<Phase, Kind>> = {
  mutate: kinds.MutatingWebhookConfiguration,
  validate: kinds.ValidatingWebhookConfiguration,
};

/** The configurations that these hooks need, without a `caBundle`: none, one or both of the two kinds. */
export function configurationsOf(hooks: readonly Webhook[], site: Site) {
  return PHASES.flatMap((phase) => {
    const kind = configurationKinds[phase];
    const webhooks = hooks.filter((hook) => hook[phase]).map((hook) => entryOf(hook, phase, site));
    const metadata = { name: site.configurationName };
    const manifest = { apiVersion: kind.apiVersion, kind: kind.kind, metadata, webhooks };
    return webhooks.length > 0 ? [{ kind, manifest }] : [];
  });
}

function entryOf(hook: Webhook, phase: Phase, site: Site) {
  const { name, for: kind, failurePolicy } = hook;
  // Hooks on built-in kinds skip the webhooks' own namespace. Otherwise, while no replica runs, a hook on Pods, Secrets
  // or Leases would fail the writes that are needed to start one.
  const exemption = isBuiltIn(kind) ? `kubernetes.io/metadata.name!=${site.namespace}` : undefined;
  return {
    name,
    clientConfig: clientConfig(site, pathOf(hook, phase)),
    rules: [
      {
        apiGroups: [groupOf(kind)],
        apiVersions: [kind.apiVersion.split('/').at(-1)!],
        resources: [kind.plural],
        operations: hook.operations.filter((each) => phase === 'validate' || each !== 'DELETE'),
      },
    ],
    namespaceSelector: selectorObject(hook.namespaceSelector, exemption),
    objectSelector: selectorObject(hook.labelSelector),
    ...(hook.operations.includes('UPDATE') &&
      !hook.includeFinalizerRemovals && { matchConditions: [notOnlyRemovingFinalizers] }),
    failurePolicy,
    // A second more than the handler has, so that the user reads our message and not the API server's timeout.
    timeoutSeconds: Math.ceil(hook.timeoutMs / 1000) + 1,
    // A later mutator may add something, such as a container, that this one should see.
    ...(phase === 'mutate' && { reinvocationPolicy: 'IfNeeded' }),
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
  };
}
