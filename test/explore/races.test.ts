import { randomUUID } from 'node:crypto';
import {
  createClient,
  defineController,
  kinds,
  prepareInstall,
  requeueAfter,
  requeueAt,
} from '@belay/runtime';
import { TerminalError, waitForEstablished } from '@belay/runtime';
import { describe, expect, inject, test } from 'vitest';
import {
  asApply,
  asMergePatch,
  creator,
  expectClean,
  exploreHere,
  plainClients,
  reader,
  strikes,
} from './support.ts';

/** One controller for ConfigMaps, and the ConfigMap `job`. `reconcile` also gets plain client-node clients. */
const scenario = (reconcile, fields) => ({
  controllers: ({ kubeconfig }) => [
    defineController({
      name: 'worker',
      for: kinds.ConfigMap,
      reconcile: (map, ctx) => reconcile(map, ctx, plainClients(kubeconfig)),
    }),
  ],
  arrange: (world) => creator(world)(kinds.ConfigMap, 'job'),
  settled: async (world) => (await reader(world)(kinds.ConfigMap, 'job')).data?.state === 'done',
  ...fields,
});
const data = { state: 'done' };

describe('wrong incarnation', () => {
  test('a patch by name is caught landing on the successor', async () => {
    const report = await exploreHere(
      scenario(
        async ({ namespace, name, object }, _, { core }) => {
          if (!object.data)
            await core.patchNamespacedConfigMap({ namespace, name, body: { data } }, asMergePatch);
        },
        { faults: ['replace', 'delete'] },
      ),
    );
    expect(strikes(report)).toEqual(['replace: patch configmaps/job']);
    expect(report.findings[0].message).toBe(
      'worker, working on ConfigMap job, sent "patch configmaps/job". Just before that, ConfigMap job was deleted ' +
        'and created again. "patch configmaps/job" landed on the successor of the ConfigMap job that it was meant ' +
        'for. Write through a handle of the original.',
    );
    expect(report.findings[0].trace.at(-1)).toBe('worker on job: patch configmaps/job → 200');
  });

  test("a write that carries the successor's uid after a re-read by name is caught too", async () => {
    const reread = async ({ namespace, name, object }, ctx) => {
      if (!object.data) await (await ctx.client.get(kinds.ConfigMap, { namespace, name }))?.patch({ data });
    };
    const report = await exploreHere(scenario(reread, { faults: ['replace', 'delete'] }));
    expect(strikes(report)).toEqual(['replace: get configmaps/job']);
  });

  test('an apply by name is caught bringing a deleted object back', async () => {
    const apply = async ({ namespace, name, object }, _, { core }) => {
      const body = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data };
      if (!object.data) await applyByName(core, namespace, body);
    };
    const report = await exploreHere(scenario(apply, { faults: ['delete'] }));
    expect(strikes(report)).toEqual(['delete: apply configmaps/job']);
    expect(report.findings[0].message).toContain('brought the deleted ConfigMap job back');
  });

  test('a handle passes', () =>
    expectClean(
      scenario(async (map) => {
        await map.update((draft) => (draft.data = data));
      }),
      10,
    ));
});

function applyByName(core, namespace, body) {
  const request = { namespace, name: body.metadata.name, body, fieldManager: 'worker', force: true };
  return core[`patchNamespaced${body.kind}`](request, asApply);
}

describe('lost update', () => {
  const account = (namespace) => ({ namespace, name: 'shared' });
  const joined = ({ metadata }, name) =>
    [...new Set([...(metadata.annotations?.users?.split(',') ?? []), name])].map(String).sort().join(',');
  const sharing = {
    async arrange(world) {
      await creator(world)(kinds.ServiceAccount, 'shared');
      for (const name of ['a', 'b']) await creator(world)(kinds.ConfigMap, name);
    },
    settled: async (world) =>
      (await reader(world)(kinds.ServiceAccount, 'shared')).metadata.annotations?.users === 'a,b',
    faults: ['rival', 'overtake'],
  };

  test("a merge patch of a shared list is caught dropping another reconcile's entry", async () => {
    const join = async ({ namespace, name }, _, { core }) => {
      const users = joined(await core.readNamespacedServiceAccount(account(namespace)), name);
      const body = { metadata: { annotations: { users } } };
      await core.patchNamespacedServiceAccount({ ...account(namespace), body }, asMergePatch);
    };
    const report = await exploreHere(scenario(join, sharing));
    expect(strikes(report)).toEqual(['overtake: patch serviceaccounts/shared']);
    expect(report.findings[0].message).toContain('came to rest, but settled returned false');
  });

  test("a PUT without a resourceVersion is caught erasing a rival's annotation", async () => {
    const join = async ({ namespace, name }, _, { core }) => {
      const body = await core.readNamespacedServiceAccount(account(namespace));
      body.metadata.annotations = { ...body.metadata.annotations, users: joined(body, name) };
      delete body.metadata.resourceVersion;
      await core.replaceNamespacedServiceAccount({ ...account(namespace), body });
    };
    const report = await exploreHere(scenario(join, { ...sharing, faults: ['rival'] }));
    expect(strikes(report)).toEqual(['rival: update serviceaccounts/shared']);
    expect(report.findings[0].alsoFoundBy).toEqual(['rival @ worker on b: update serviceaccounts/shared']);
    expect(report.findings[0].message).toContain("erased the rival's annotation");
  });

  test('update passes', () => {
    const join = async ({ namespace, name }, ctx) => {
      const shared = await ctx.client.get(kinds.ServiceAccount, account(namespace));
      await shared.update((draft) => {
        draft.metadata.annotations = { ...draft.metadata.annotations, users: joined(draft, name) };
      });
    };
    return expectClean(scenario(join, sharing), 5);
  });
});

describe('lost deadline', () => {
  const deadlineOf = (map) => Date.parse(map.object.metadata.creationTimestamp) + 15 * 60_000;
  const expiring = { settled: async (world) => !(await reader(world)(kinds.ConfigMap, 'job')) };

  test('a check that reads the clock twice is caught returning nothing', async () => {
    const expire = async (map) => {
      if (new Date() < deadlineOf(map)) {
        const remainingMs = deadlineOf(map) - Date.now();
        return remainingMs > 0 ? requeueAfter(remainingMs) : undefined;
      }
      await map.delete();
    };
    const report = await exploreHere(scenario(expire, { ...expiring, faults: ['clock-jump'] }));
    expect(strikes(report)).toEqual(['clock-jump: reading 1 of Date']);
    expect(report.findings[0].message).toContain('A restart did reach the goal');
  });

  test('ctx.now and requeueAt pass', () => {
    const expire = async (map, ctx) => {
      if (ctx.now < deadlineOf(map)) return requeueAt(deadlineOf(map));
      await map.delete();
    };
    return expectClean(scenario(expire, expiring), 10);
  });
});

describe('stale approval', () => {
  const wanted = (namespace) => ({
    apiVersion: 'v1',
    kind: 'ServiceAccount',
    metadata: { namespace, name: 'installed', labels: { version: '2' } },
  });
  const upgrading = {
    async arrange(world) {
      await creator(world)(kinds.ServiceAccount, 'installed');
      await creator(world)(kinds.ConfigMap, 'job');
    },
    settled: async (world) =>
      (await reader(world)(kinds.ServiceAccount, 'installed')).metadata.labels?.version === '2',
    faults: ['replace-target', 'delete-target', 'rival'],
  };

  test('a plan applied by name is caught changing an object that was never approved', async () => {
    const install = async ({ namespace }, _, { core }) => {
      const approved = await core.readNamespacedServiceAccount({ namespace, name: 'installed' });
      if (!approved.metadata.labels) await applyByName(core, namespace, wanted(namespace));
    };
    const report = await exploreHere(scenario(install, upgrading));
    expect(strikes(report)).toEqual(['replace-target: apply serviceaccounts/installed']);
  });

  test('prepareInstall passes', () => {
    const install = async ({ namespace }, ctx) => {
      await (await prepareInstall(ctx.client, [wanted(namespace)])).apply();
    };
    return expectClean(scenario(install, upgrading), 4);
  });
});

describe('CRD not ready', () => {
  // The same name in every run, so a run can create it only if the one before has been cleaned up.
  const group = `x${randomUUID().slice(0, 4)}.example.com`;
  const crd = {
    metadata: { name: `gadgets.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Gadget', plural: 'gadgets' },
      versions: [
        { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } },
      ],
    },
  };
  const slow = { faults: ['slow-crd'] };

  test('a single check is caught calling a young CRD failed', async () => {
    using direct = createClient({ kubeconfig: inject('kubeconfig') });
    const install = async (map, _, { extensions }) => {
      if (map.object.data) return;
      await extensions.createCustomResourceDefinition({ body: crd });
      // Out of the explorer's sight, this plays the fast server on which the bug never shows.
      await waitForEstablished(await direct.get(kinds.CustomResourceDefinition, crd.metadata));
      const { status } = await extensions.readCustomResourceDefinition(crd.metadata);
      if (!status.conditions?.some(({ type }) => type === 'Established'))
        throw new TerminalError('The CRD failed');
      await map.patch({ data });
    };
    const report = await exploreHere(scenario(install, slow));
    expect(strikes(report)).toEqual([`slow-crd: create customresourcedefinitions/${crd.metadata.name}`]);
    expect(report.findings[0].message).toContain('The CRD failed');
    expect(await direct.get(kinds.CustomResourceDefinition, crd.metadata)).toBeUndefined();
  });

  test('waitForEstablished passes', () => {
    const install = async (map, ctx) => {
      if (map.object.data) return;
      await waitForEstablished(await ctx.client.ensure(kinds.CustomResourceDefinition, crd));
      await map.patch({ data });
    };
    return expectClean(scenario(install, slow), 2);
  });
});
