import { defineController, defineResource, kinds, requeueAfter, TerminalError } from '@belay/runtime';
import type { ControllerOptions, Draft, KubeObject } from '@belay/runtime';
import { z } from 'zod';

export const USERS = 'example.com/users';

export const Binding = defineResource({
  apiVersion: 'example.com/v1',
  kind: 'Binding',
  plural: 'bindings',
  namespaced: true,
  spec: z.object({
    account: z
      .string()
      .max(253)
      .regex(/^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/)
      .meta({
        description: 'The ServiceAccount to share.',
        'x-kubernetes-validations': [
          { rule: 'self == oldSelf', message: 'make a new Binding for another account' },
        ],
      }),
  }),
  printerColumns: [{ name: 'Account', type: 'string', jsonPath: '.spec.account' }],
});

/** Bindings share a ServiceAccount, which lists them. It is created with the first and deleted with the last. */
export function sharedAccount(namespace?: ControllerOptions['namespace']) {
  return defineController({
    name: 'shared-account',
    for: Binding,
    namespace,
    finalizer: 'example.com/shared-account',
    watches: [{ kind: kinds.ServiceAccount, labelSelector: USERS }],
    permissions: [{ kind: kinds.ServiceAccount, verbs: ['create', 'patch', 'update', 'delete'] }],

    async reconcile({ namespace, name: user, object }, ctx) {
      const name = object.spec.account;
      const metadata = { namespace, name, labels: { [USERS]: 'listed' }, annotations: { [USERS]: user } };
      const account =
        (await ctx.get(kinds.ServiceAccount, { name })) ??
        (await ctx.client.ensure(kinds.ServiceAccount, { metadata }));
      if (!isShared(account.object))
        throw new TerminalError(`ServiceAccount ${name} is someone else's. Choose another name.`);
      if (account.object.metadata.deletionTimestamp) return requeueAfter(1000);
      // If the last leaver deletes it first, this is a mismatch, and the retry creates a new one.
      await account.update((draft) => setUsers(draft, [...usersOf(draft), user]));
    },

    async finalize({ namespace, name: user, object }, ctx) {
      const account = await ctx.client.get(kinds.ServiceAccount, { namespace, name: object.spec.account });
      if (!account || !isShared(account.object)) return;
      await account.update((draft) =>
        setUsers(
          draft,
          usersOf(draft).filter((other) => other !== user),
        ),
      );
      // If someone joins first, the version has moved on, and the question is asked again.
      await account.deleteIf((current) => usersOf(current).length === 0);
    },
  });
}

const isShared = ({ metadata }: KubeObject) => metadata.labels?.[USERS] !== undefined;
const usersOf = ({ metadata }: KubeObject) => metadata.annotations?.[USERS]?.split(',').filter(Boolean) ?? [];

function setUsers({ metadata }: Draft, users: string[]): void {
  metadata.annotations = { ...metadata.annotations, [USERS]: [...new Set(users)].sort().join(',') };
}
