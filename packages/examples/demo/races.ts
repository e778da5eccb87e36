import { defineResource, kinds, prepareInstall, waitForEstablished } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import type { V1CustomResourceDefinition } from '@kubernetes/client-node';
import { z } from 'zod';
import { expiry, LABEL, TTL } from '../src/expiry/controller.ts';
import { Binding, sharedAccount, USERS } from '../src/shared-account/controller.ts';
import * as plain from './plain.ts';
import { comesTrue, type Race } from './scene.ts';

const { ConfigMap, ServiceAccount, CustomResourceDefinition } = kinds;
const expiring = (namespace: string, ttl: string) => ({
  metadata: { namespace, name: 'session', labels: { [LABEL]: 'true' }, annotations: { [TTL]: ttl } },
});

const wrongIncarnation: Race = {
  name: 'Wrong incarnation',
  story: 'A ConfigMap expires. While the delete is in flight, someone re-creates it with a TTL of an hour.',
  async play({ namespace, world, proxy, plain: config, run }, way) {
    const old = await world.create(ConfigMap, expiring(namespace, '0s'));
    const held = proxy.hold({ verb: 'delete' });
    const job =
      way === 'plain'
        ? plain.expire(config, namespace, old.name, 0, Date.now)
        : run(expiry(ConfigMap, namespace));
    await held.arrived;
    await old.delete();
    const successor = await world.create(ConfigMap, expiring(namespace, '1h'));
    held.release();
    const manager = await job;
    if (manager) await idle(manager);
    const right = (await world.get(ConfigMap, successor))?.uid === successor.uid;
    return { right, saw: right ? 'the new object is untouched' : 'the new object was deleted' };
  },
};

const lostUpdate: Race = {
  name: 'Lost update',
  story: "Two apps, api and web, join a shared ServiceAccount. web writes between api's read and its write.",
  async play({ namespace, world, proxy, plain: config, run }, way) {
    const metadata = {
      namespace,
      name: 'shared',
      labels: { [USERS]: 'listed' },
      annotations: { [USERS]: 'db' },
    };
    const account = await world.create(ServiceAccount, { metadata });
    const users = async () => (await account.get()).metadata.annotations?.[USERS] ?? '';
    const manager = way === 'belay' && (await run(sharedAccount(namespace)));
    const join = (name: string) =>
      manager
        ? world.create(Binding, { metadata: { namespace, name }, spec: { account: account.name } })
        : plain.join(config, namespace, account.name, USERS, name);

    const held = proxy.hold(({ method, resource }) => method !== 'GET' && resource === 'serviceaccounts');
    const slow = join('api');
    await held.arrived;
    await join('web');
    await comesTrue(async () => (await users()).includes('web'));
    held.release();
    await (manager ? idle(manager) : slow);
    const listed = await users();
    return { right: listed.includes('api') && listed.includes('web'), saw: `users: ${listed}` };
  },
};

const lostDeadline: Race = {
  name: 'Lost deadline',
  story: 'A TTL runs out between two readings of the clock. With Belay, the first delete also meets a 503.',
  async play({ namespace, world, proxy, plain: config, run }, way) {
    const map = await world.create(ConfigMap, expiring(namespace, '1m'));
    let time = Date.parse(map.object.metadata.creationTimestamp) + 60_000 - 15;
    const now = () => (time += 10);
    if (way === 'plain') await plain.expire(config, namespace, map.name, 60_000, now);
    else {
      proxy.intercept({ verb: 'delete' }, (exchange) => exchange.respond({ status: 503 }), { once: true });
      await idle(await run(expiry(ConfigMap, namespace), { now }));
    }
    const right = await comesTrue(
      async () => !(await world.get(ConfigMap, map)),
      way === 'plain' ? 200 : undefined,
    );
    return { right, saw: right ? 'deleted' : 'never deleted' };
  },
};

const staleApproval: Race = {
  name: 'Stale approval',
  story: 'An installer shows its plan. While you read it, the object is replaced by one that is not yours.',
  async play({ namespace, world, client, plain: config }, way) {
    const metadata = { namespace, name: 'settings' };
    const planned = await world.create(ConfigMap, { metadata, data: { owner: 'installer' } });
    const manifest = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata,
      data: { owner: 'installer', version: '2' },
    };
    const approve = async () => {
      await planned.delete();
      await world.create(ConfigMap, { metadata, data: { owner: 'stranger' } });
    };
    const belay = async () => {
      const plan = await prepareInstall(client, [manifest]);
      await approve();
      await plan.apply();
    };
    const refused = await (way === 'plain' ? plain.install(config, manifest, approve) : belay()).then(
      () => false,
      () => true,
    );
    const right = refused && (await world.get(ConfigMap, metadata))?.object.data?.['owner'] === 'stranger';
    return { right, saw: right ? 'refused; nothing changed' : "overwrote the stranger's" };
  },
};

const crdNotReady: Race = {
  name: 'CRD not ready',
  story: 'A CRD is checked the moment that it has been created, before it has any conditions.',
  async play({ world, client, plain: config }, way) {
    const { crd } = defineResource({
      apiVersion: `${way}.example.com/v1`,
      kind: 'Gadget',
      plural: 'gadgets',
      namespaced: true,
      spec: z.object({}),
    });
    const job =
      way === 'plain'
        ? plain.installCrd(config, structuredClone(crd) as unknown as V1CustomResourceDefinition)
        : client.create(CustomResourceDefinition, crd).then((created) => waitForEstablished(created));
    const right = await job.then(
      () => true,
      () => false,
    );
    // Throws unless the CRD was healthy all along.
    await waitForEstablished((await world.get(CustomResourceDefinition, crd.metadata))!);
    return { right, saw: right ? 'waited until it was served' : 'called a healthy CRD failed' };
  },
};

export const races = [wrongIncarnation, lostUpdate, lostDeadline, staleApproval, crdNotReady];
