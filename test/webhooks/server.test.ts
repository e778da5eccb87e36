import { once } from 'node:events';
import { Agent, request } from 'node:https';
import { defineController, kinds } from '@belay/runtime';
import { expect, onTestFinished, test } from 'vitest';
import { bundle } from '../../packages/examples/bundle.mjs';
import { gate } from '../support/cluster.ts';
import { hookStage } from './admission-support.ts';

const PATH = '/validate/policy.example.com';
const refuseBad = { validate: ({ data }) => (data?.bad ? 'bad is not allowed' : undefined) };
const review = (fields) =>
  JSON.stringify({
    apiVersion: 'admission.k8s.io/v1',
    kind: 'AdmissionReview',
    request: { uid: 'call', operation: 'CREATE', object: { metadata: {} }, ...fields },
  });
const readiness = async ({ port }) => (await fetch(`http://127.0.0.1:${port}/readyz`)).status;

/** Calls as the API server does: it trusts only the configuration's `caBundle`, and keeps its connection. */
async function callerOf(s) {
  const { object } = await s.admin.get(kinds.ValidatingWebhookConfiguration, { name: s.home });
  const agent = new Agent({
    keepAlive: true,
    ca: Buffer.from(object.webhooks[0].clientConfig.caBundle, 'base64'),
  });
  onTestFinished(() => agent.destroy());
  return async (body, { path = PATH, unfinished, ...options } = {}) => {
    // After a refusal, the server may close the connection while the body is still being sent.
    const call = request(s.url + path, { method: 'POST', agent, ...options }).on('error', () => {});
    if (unfinished) call.write(body);
    else call.end(body);
    const [response] = await once(call, 'response');
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, connection: response.headers.connection, text };
  };
}

test('a standby serves and is ready before its caches have synced', async () => {
  const s = await hookStage();
  const spec = { holderIdentity: 'another', leaseDurationSeconds: 3600 };
  await s.create(kinds.Lease, s.home, { spec });
  const listing = gate();
  s.proxy.intercept({ resource: 'services' }, () => listing.pass());
  const controller = defineController({
    name: 'c',
    for: kinds.Service,
    namespace: s.namespace,
    reconcile() {},
  });
  const manager = s.manager(refuseBad, {
    controllers: [controller],
    leaderElection: { namespace: s.namespace },
  });
  const starting = manager.start();
  await listing.reached;
  expect(await readiness(manager)).toBe(200);
  await expect(s.create(kinds.ConfigMap, 'a', { data: { bad: '1' } })).rejects.toThrow('bad is not allowed');
  listing.open();
  await starting;
  expect(await s.metric('leader_election_master_status')).toBe(0);
  await s.create(kinds.ConfigMap, 'a');
});

test('calls are answered, with reads, while the controllers drain, and each then closes its connection', async () => {
  const s = await hookStage();
  await s.create(kinds.Secret, 'rules');
  const [reconciling, lastCall] = [gate(), gate()];
  const reconcile = () => reconciling.pass();
  const controllers = [defineController({ name: 'c', for: kinds.Secret, namespace: s.namespace, reconcile })];
  async function validate({ metadata }, { client }) {
    if (metadata.name === 'last') await lastCall.pass();
    return `read ${(await client.get(kinds.Secret, { namespace: s.namespace, name: 'rules' })).name}`;
  }
  const manager = await s.serve({ validate }, { controllers, drainTimeoutMs: 60_000 });
  const call = await callerOf(s);
  await reconciling.reached;
  expect(await call(review())).toMatchObject({ status: 200, connection: 'keep-alive' });

  const stopped = manager.stop();
  expect(await readiness(manager)).toBe(503);
  expect(await call(review())).toMatchObject({ status: 200, connection: 'close' });
  const last = s.create(kinds.ConfigMap, 'last');
  await lastCall.reached;
  reconciling.open();
  await expect.poll(() => call(review()).catch(({ code }) => code)).toBe('ECONNREFUSED');
  lastCall.open();
  await expect(last).rejects.toThrow('read rules');
  await stopped;
});

test('with nothing to drain, the server still answers for shutdownDelayMs', async () => {
  const s = await hookStage();
  const manager = await s.serve(refuseBad, {}, { shutdownDelayMs: 1000 });
  const began = performance.now();
  const stopped = manager.stop();
  await s.create(kinds.ConfigMap, 'a');
  await stopped;
  expect(performance.now() - began).toBeGreaterThan(990);
});

test('a malformed, oversized or too deep review is refused, unquoted and before any handler', async () => {
  const s = await hookStage();
  let handled = 0;
  await s.serve({
    validate() {
      handled++;
    },
  });
  const call = await callerOf(s);
  const huge = { 'content-length': 2 ** 30 };
  for (const [body, options, status, text] of [
    ['{"password": hunter2}', {}, 400, 'not a JSON object'],
    ['', {}, 400, 'not a JSON object'],
    ['null', {}, 400, 'not a JSON object'],
    ['{}', {}, 400, 'not an AdmissionReview'],
    [review({ uid: 1 }), {}, 400, 'request.uid'],
    [review({ operation: 'constructor' }), {}, 400, 'request.operation'],
    [review({ object: null }), {}, 400, 'request.object must'],
    [review({ operation: 'UPDATE' }), {}, 400, 'request.oldObject must'],
    [
      review({ operation: 'UPDATE', oldObject: { metadata: { finalizers: null } } }),
      {},
      200,
      '"allowed":true',
    ],
    ['['.repeat(2 ** 20), {}, 400, 'more than 500 levels'],
    ['{', { headers: huge, unfinished: true }, 413, 'larger than 7 MiB'],
    [' '.repeat(7 * 2 ** 20 + 1), { unfinished: true }, 413, 'larger than 7 MiB'],
    ['', { method: 'GET' }, 405, 'POST'],
    [review(), { path: '/validate/other' }, 404, 'No webhook'],
    [review(), { path: '/validate/third' }, 404, 'No webhook'],
    [review({ object: { metadata: { name: `\\"${'['.repeat(600)}` } } }), {}, 200, '"uid":"call"'],
  ])
    expect(await call(body, options)).toMatchObject({ status, text: expect.stringContaining(text) });
  expect(handled).toBe(2);
  expect(s.lines.filter(({ msg }) => msg.includes('this replica lacks'))).toMatchObject([
    { path: '/validate/other' },
  ]);
  expect(JSON.stringify(s.lines)).not.toContain('hunter2');
  expect(await s.metric('controller_runtime_webhook_requests_total', { code: 413 })).toBe(2);
  expect(await s.metric('controller_runtime_webhook_requests_in_flight')).toBe(0);
});

test('a finalizer removal reaches no handler, even if the configuration lets it through', async () => {
  const s = await hookStage();
  await s.serve({ validate: () => 'no' });
  const call = await callerOf(s);
  const oldObject = { metadata: { finalizers: ['a'], resourceVersion: '1' }, data: { a: 'b' } };
  const isAllowed = async (object) =>
    JSON.parse((await call(review({ operation: 'UPDATE', oldObject, object }))).text).response.allowed;
  expect(await isAllowed({ metadata: {}, data: { a: 'b' } })).toBe(true);
  expect(await isAllowed({ metadata: {}, data: { a: 'c' } })).toBe(false);
  expect(await isAllowed({ metadata: { labels: { a: 'b' } }, data: { a: 'b' } })).toBe(false);
  expect(await isAllowed(oldObject)).toBe(false);
});

test('a controller without webhooks bundles none of their code', async () => {
  const entry = { controller: 'test/bench/contestants/belay.ts' };
  const { metafile } = await bundle(entry, 'unused', '.mjs', { write: false, metafile: true });
  // These are all the files that it imports, even those that the bundler then leaves out.
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toContain('packages/runtime/src/manager/manager.ts');
  expect(inputs.filter((path) => /webhooks|x509|asn1/.test(path))).toEqual([]);
});

test("a handler is not given another release's kind or version, which fails as failurePolicy says", async () => {
  const s = await hookStage();
  let handled = 0;
  function validate() {
    handled++;
  }
  await s.serve([{ validate }, { validate, name: 'lenient.example.com', failurePolicy: 'Ignore' }]);
  // As during a rollout in which the hook has kept its name and changed its `for`.
  await (
    await s.admin.get(kinds.ValidatingWebhookConfiguration, { name: s.home })
  ).update(({ webhooks }) => {
    for (const { rules } of webhooks.slice(0, 2)) rules[0].resources = ['serviceaccounts'];
  });
  const create = () =>
    s.admin.create(
      kinds.ServiceAccount,
      { metadata: { namespace: s.namespace, name: 'a' } },
      { dryRun: true },
    );
  await expect
    .poll(() => create().then(() => `handled ${handled} times`, String))
    .toMatch('It is for v1 ConfigMap, and was sent v1 ServiceAccount');
  const call = await callerOf(s);
  const object = { apiVersion: 'v2', kind: 'ConfigMap', metadata: {} };
  const { text } = await call(review({ object }), { path: '/validate/lenient.example.com' });
  expect(JSON.parse(text).response).toMatchObject({ allowed: true, warnings: [expect.stringMatching('v2')] });
  expect(handled).toBe(0);
});
