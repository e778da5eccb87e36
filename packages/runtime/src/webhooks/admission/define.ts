import { aSelector } from '../../client/client.ts';
import { aKind, isKind } from '../../model/kind.ts';
import { isReview } from '../../model/kinds.ts';
import * as is from '../../util/options.ts';
import type { Webhook, WebhookOptions } from './contract.ts';
import { selectorObject } from './selector.ts';

const rules = {
  name: is.required(
    is.matching(
      /^(?=.{1,253}$)([a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?\.){2,}[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/,
      "that is a domain name of at least three parts, such as 'policy.example.com'",
    ),
  ),
  for: is.required(aKind),
  operations: is.listOf(is.oneOf('CREATE', 'UPDATE', 'DELETE')),
  labelSelector: aSelector,
  namespaceSelector: aSelector,
  failurePolicy: is.oneOf('Fail', 'Ignore'),
  // The API server waits for at most 30 seconds, and the refusal needs time to reach it.
  timeoutMs: is.integer(1, 29_000),
  includeFinalizerRemovals: is.boolean,
  permissions: is.listOf(is.object),
  mutate: is.func,
  validate: is.func,
};

/** The hook with which a starting server finds out that its configuration has taken effect. */
export const PROBE_NAME = 'probe.belay.dev';

const permissionRules = {
  kind: is.required(aKind),
  verbs: is.required(is.listOf(is.oneOf('get', 'list'))),
  namespace: is.matching(is.DNS_LABEL, 'that names a namespace'),
};
const reviewRules = { ...permissionRules, verbs: is.required(is.listOf(is.oneOf('create'))) };

/** Describes what to change or refuse when objects of one kind are written. Pass it to `webhookServer`. */
export function defineWebhook<T>(options: WebhookOptions<T>): Webhook<T> {
  is.checkOptions('defineWebhook', options, rules);
  const { name, mutate, validate, operations = ['CREATE', 'UPDATE'] } = options;
  const refuse = (problem: string) => new TypeError(`defineWebhook: '${name}' ${problem}`);
  if (name === PROBE_NAME) throw refuse('is a name that Belay uses itself. Choose another.');
  if (!mutate && !validate) throw refuse("needs 'mutate', 'validate' or both.");
  if (operations.length === 0) throw refuse("has no 'operations', so it would never be called.");
  if (!validate && operations.includes('DELETE')) throw refuse("asks for deletes, which need 'validate'.");
  if (mutate && operations.every((each) => each === 'DELETE'))
    throw refuse("has 'mutate', which needs 'CREATE' or 'UPDATE' in 'operations'.");
  for (const permission of options.permissions ?? []) {
    const isForReview = isKind(permission.kind) && isReview(permission.kind);
    is.checkOptions('defineWebhook, permissions', permission, isForReview ? reviewRules : permissionRules);
  }
  // This throws for a selector that a configuration cannot hold.
  for (const selector of [options.labelSelector, options.namespaceSelector]) selectorObject(selector);
  const { failurePolicy = 'Fail', timeoutMs = 9000 } = options;
  return Object.freeze({ ...options, operations: [...new Set(operations)], failurePolicy, timeoutMs });
}

export const PHASES = ['mutate', 'validate'] as const;
export type Phase = (typeof PHASES)[number];

export const pathOf = (hook: Webhook, phase: Phase) => `/${phase}/${hook.name}`;
