import { kinds } from '@belay/runtime';
import { idle } from '@belay/runtime/testing';
import { beforeAll, expect, test } from 'vitest';
import { Binding, sharedAccount, USERS } from '../../packages/examples/src/shared-account/controller.ts';
import { installCrds, stage } from '../support/cluster.ts';

beforeAll(() => installCrds([Binding]));

async function running() {
  const s = await stage(undefined, { example: 'shared-account' });
  const manager = await s.manage([sharedAccount(s.namespace)]);
  const account = () => s.read(kinds.ServiceAccount, 'shared');
  return {
    ...s,
    account,
    idle: () => idle(manager),
    join: (name) => s.create(Binding, name, { spec: { account: 'shared' } }),
    users: async () => (await account())?.metadata.annotations[USERS],
  };
}

test('the account comes with the first Binding, lists them all, and goes with the last', async () => {
  const s = await running();
  const names = Array.from({ length: 20 }, (_, i) => `user-${i + 10}`);
  const [last, ...others] = await Promise.all(names.map(s.join));
  await s.idle();
  expect(await s.users()).toBe(names.join(','));
  const { uid } = (await s.account()).metadata;

  await Promise.all(others.map((binding) => binding.delete()));
  await s.idle();
  expect((await s.account()).metadata).toMatchObject({ uid, annotations: { [USERS]: last.name } });
  await last.delete();
  await s.idle();
  expect([await s.account(), await s.admin.list(Binding, { namespace: s.namespace })]).toEqual([
    undefined,
    [],
  ]);
});

test("a join that overtakes the last leaver's delete keeps the account", async () => {
  const s = await running();
  const leaver = await s.join('leaver');
  await s.idle();
  const { uid } = (await s.account()).metadata;
  const held = s.proxy.hold({ verb: 'delete', resource: 'serviceaccounts' });
  await leaver.delete();
  await held.arrived;
  await s.join('joiner');
  await expect.poll(s.users).toBe('joiner');
  held.release();
  await s.idle();
  expect((await s.account()).metadata).toMatchObject({ uid, annotations: { [USERS]: 'joiner' } });
});

test("a join that the last leaver's delete overtakes gets a new account", async () => {
  const s = await running();
  const leaver = await s.join('leaver');
  await s.idle();
  const held = s.proxy.hold({ verb: 'update', resource: 'serviceaccounts' });
  await s.join('joiner');
  await held.arrived;
  await leaver.delete();
  await expect.poll(s.account).toBeUndefined();
  held.release();
  await s.idle();
  expect(await s.users()).toBe('joiner');
});

test("someone else's account is neither joined nor deleted", async () => {
  const s = await running();
  const theirs = await s.create(kinds.ServiceAccount, 'shared');
  const binding = await s.join('a');
  await s.idle();
  expect(s.problems()[0]).toMatch(/someone else's/);
  await binding.delete();
  await s.idle();
  expect([await s.account(), await s.read(Binding, 'a')]).toEqual([theirs.object, undefined]);
});
