import { kinds, waitForEstablished } from '@belay/runtime';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { arrange, failure, widgets } from './fixtures.ts';

const CRD = kinds.CustomResourceDefinition;
const crdReads = { verb: 'get', resource: 'customresourcedefinitions' };
const installing = [{ type: 'Established', status: 'False', reason: 'Installing' }];
const status = (code, reason) => ({ status: code, body: { kind: 'Status', code, reason, message: reason } });

function showConditions(proxy, conditions, options) {
  const edit = async (exchange) => {
    await exchange.forward();
    exchange.respond({ status: 200, body: { ...exchange.request.reply, status: { conditions } } });
  };
  proxy.intercept(crdReads, edit, options);
}

test('no conditions, Installing and a passing failure all mean wait, and nothing is logged', async () => {
  const lines = [];
  const { client, proxy } = await arrange({
    logger: pino({ level: 'info' }, { write: (l) => lines.push(l) }),
  });
  const handle = await client.create(CRD, widgets().crd);
  showConditions(proxy, null, { once: true });
  showConditions(proxy, installing, { once: true });
  proxy.intercept(crdReads, (exchange) => exchange.respond(status(503, 'ServiceUnavailable')), {
    once: true,
  });

  const crd = await waitForEstablished(handle);
  expect(crd.status.conditions).toContainEqual(
    expect.objectContaining({ type: 'Established', status: 'True' }),
  );
  expect(proxy.requests.filter(({ verb }) => verb === 'get').length).toBeGreaterThan(3);
  expect(lines).toEqual([]);
});

test.each([
  [null, 'Last seen: no conditions.'],
  [installing, 'Last seen: Established=False (Installing).'],
])('a timeout says what was last seen: %#', async (conditions, message) => {
  const { client, proxy } = await arrange();
  const handle = await client.create(CRD, widgets().crd);
  showConditions(proxy, conditions);
  const error = await failure(waitForEstablished(handle, { timeoutMs: 2000 }));
  expect(error).toMatchObject({ code: 'BELAY_TIMEOUT', message: expect.stringContaining(message) });
});

test('a read that is refused fails at once, and an abort ends the wait', async () => {
  const { client, proxy } = await arrange();
  const handle = await client.create(CRD, widgets().crd);
  proxy.intercept(crdReads, (exchange) => exchange.respond(status(403, 'Forbidden')), { once: true });
  await expect(waitForEstablished(handle)).rejects.toMatchObject({ statusCode: 403 });

  const abort = new AbortController();
  proxy.intercept(crdReads, () => abort.abort(new Error('Enough.')));
  await expect(waitForEstablished(handle, { signal: abort.signal })).rejects.toThrow('Enough.');
});

test("a name clash fails with the server's reason, and a rename then succeeds", async () => {
  const { install } = await arrange();
  const first = widgets();
  const { crd } = widgets({ group: first.group, kind: 'Gadget', plural: 'gadgets' });
  first.crd.spec.names.shortNames = crd.spec.names.shortNames = ['clash'];
  await install(first.crd);
  const clash = 'ShortNamesConflict: "clash" is already in use';
  await expect(install(crd)).rejects.toMatchObject({
    code: 'BELAY_INSTALL',
    message: expect.stringContaining(clash),
  });

  crd.spec.names.shortNames = ['free'];
  await install(crd);
  crd.spec.names.shortNames = ['clash'];
  await expect(install(crd)).rejects.toThrow(clash);
});

test('an update of a CRD is waited for only if it changes what is served', async () => {
  const { install, proxy } = await arrange();
  const { crd, version, group } = widgets();
  async function probes(...versions) {
    proxy.requests.length = 0;
    await install({ ...crd, spec: { ...crd.spec, versions } });
    return proxy.requests.filter((request) => request.group === group && request.resource === 'widgets')
      .length;
  }
  expect(await probes(version('v1', {}))).toBeGreaterThan(0);
  expect(await probes(version('v1', { colour: { type: 'string' } }))).toBe(0);
  expect(await probes(version('v1', {}), version('v2', {}, false))).toBeGreaterThan(0);
});

test('a clash that a rename may have cured is believed only once the server has had time', async () => {
  const { client, proxy } = await arrange();
  const first = widgets();
  const { crd } = widgets({ group: first.group, kind: 'Gadget', plural: 'gadgets' });
  first.crd.spec.names.shortNames = crd.spec.names.shortNames = ['clash'];
  await waitForEstablished(await client.create(CRD, first.crd));
  const handle = await client.create(CRD, crd);
  await expect(waitForEstablished(handle)).rejects.toThrow('ShortNamesConflict');

  const renamed = await handle.patch({ spec: { names: { shortNames: ['free'] } } });
  proxy.intercept(crdReads, (exchange) => exchange.respond({ status: 200, body: renamed }), { once: true });
  expect((await waitForEstablished(handle)).status.acceptedNames.shortNames).toEqual(['free']);
});

test('ten CRDs installed together are usable on return', async () => {
  const { install, rival, namespace } = await arrange();
  const all = Array.from({ length: 10 }, () => widgets());
  await install(...all.map(({ crd }) => crd));
  const use = async ({ kind }) => {
    await rival.create(kind, { metadata: { namespace, name: 'w' } });
    return (await rival.list(kind, { namespace })).length;
  };
  expect(await Promise.all(all.map(use))).toEqual(Array(10).fill(1));
});

test.each(['', 'widgets'])("an established CRD is waited for while '/%s' answers 404", async (resource) => {
  const { client, proxy } = await arrange();
  const { crd, group } = widgets();
  const handle = await client.create(CRD, crd);
  await waitForEstablished(handle);
  const notFound = (exchange) => exchange.respond({ status: 404, body: '404 page not found' });
  const lift = proxy.intercept({ group, resource }, notFound);
  await expect(waitForEstablished(handle, { timeoutMs: 1500 })).rejects.toThrow(/Established=True.*, but /);

  lift();
  proxy.intercept({ group, resource }, notFound, { once: true });
  await expect(waitForEstablished(handle)).resolves.toMatchObject({ metadata: { uid: handle.uid } });
});
