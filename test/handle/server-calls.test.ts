// What a server needs beside handles' writes: reviews, tokens, plain lists, discovery and signals.
import { inspect } from 'node:util';
import { ApiError, createClient, defineController, defineKind, kinds } from '@belay/runtime';
import { reconcileOnce } from '@belay/runtime/testing';
import { defineWebhook } from '@belay/runtime/webhooks';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { serverMinorVersion } from '../../packages/runtime/src/api/discovery.ts';
import { LiveClient } from '../../packages/runtime/src/client/client.ts';
import { CallContext } from '../../packages/runtime/src/webhooks/admission/context.ts';
import { installCrds, isWrite, podSpec, stage, Widget } from '../support/cluster.ts';

beforeAll(() => installCrds([Widget]));
const whose = async (client, token, audiences) =>
  (await client.review(kinds.TokenReview, { spec: { token, audiences } })).status;

describe('review', () => {
  test('answers each kind of question, and a no is not an error', async () => {
    const { client, namespace } = await stage();
    const status = async (kind, question) => (await client.review(kind, question)).status;
    const resourceAttributes = { namespace, verb: 'get', resource: 'secrets' };
    for (const kind of [kinds.SubjectAccessReview, kinds.LocalSubjectAccessReview]) {
      expect(await status(kind, { spec: { user: 'nobody', resourceAttributes } })).toMatchObject({
        allowed: false,
      });
      expect(await status(kind, { spec: { groups: ['system:masters'], resourceAttributes } })).toMatchObject({
        allowed: true,
      });
    }
    expect(await status(kinds.SelfSubjectAccessReview, { spec: { resourceAttributes } })).toMatchObject({
      allowed: true,
    });
    expect((await status(kinds.SelfSubjectRulesReview, { spec: { namespace } })).resourceRules).not.toEqual(
      [],
    );
    expect((await status(kinds.SelfSubjectReview)).userInfo.username).toBe('admin');
    expect((await whose(client, 'wrong')).authenticated).toBeFalsy();
  });

  test('refuses a misspelt field, which would change the question', async () => {
    const { client } = await stage();
    const spec = { user: 'a', resourceAttributes: { verb: 'get', resource: 'pods', subResource: 'exec' } };
    await expect(client.review(kinds.SubjectAccessReview, { spec })).rejects.toThrow(
      /unknown field.*subResource/,
    );
    await expect(client.review(kinds.TokenReview, { spec: { token: 'a', audience: 'b' } })).rejects.toThrow(
      'token and audiences',
    );
  });

  test('is no way to write, and the calls for stored kinds point to it', async () => {
    const s = await stage();
    const metadata = { namespace: s.namespace, name: 'a' };
    for (const kind of [
      kinds.ConfigMap,
      { ...kinds.ConfigMap, kind: 'TokenReview' },
      { ...kinds.TokenReview, apiVersion: 'example.com/v1' },
    ])
      await expect(s.client.review(kind, { metadata })).rejects.toThrow('use client.create');
    const kind = defineKind({ ...kinds.SubjectAccessReview });
    for (const [method, argument] of Object.entries({
      create: { spec: {} },
      ensure: {},
      get: metadata,
      list: {},
      listRaw: {},
    }))
      await expect(s.client[method](kind, argument)).rejects.toThrow('Use client.review');
    expect(s.proxy.requests).toEqual([]);
  });

  test('shows the token in no reply, error or log', async () => {
    const s = await stage();
    const token = 'hush-hush';
    const ask = (spec) => s.client.review(kinds.TokenReview, { spec }).catch((error) => error);
    const seen = [await ask({ token }), await ask(token), await ask({ token, audiences: token })];
    s.proxy.intercept({ resource: 'tokenreviews' }, (exchange) => {
      const details = { causes: [{ field: 'spec.token', message: token }] };
      exchange.respond({ status: 403, body: { kind: 'Status', message: `${token} is refused`, details } });
    });
    seen.push(await ask({ token }));
    expect(seen).toMatchObject([
      { kind: 'TokenReview' },
      { name: 'TypeError' },
      { statusCode: 400 },
      { statusCode: 403 },
    ]);
    expect(inspect([seen, s.lines], { depth: null })).not.toContain(token);
  });

  test('is sent again after a reset, as a read is', async () => {
    const s = await stage();
    s.proxy.intercept(
      () => s.proxy.requests.length === 1,
      (exchange) => exchange.reset(),
    );
    expect((await s.client.review(kinds.SelfSubjectReview)).status.userInfo.username).toBe('admin');
    expect(s.proxy.requests).toHaveLength(2);
  });

  test('works in a webhook, whose client may neither write nor create a token', async () => {
    const s = await stage();
    const { client } = new CallContext({ operation: 'CREATE' }, LiveClient.callerOf(s.client));
    expect((await client.review(kinds.SelfSubjectReview)).status.userInfo.username).toBe('admin');
    const account = await client.pin(kinds.ServiceAccount, await s.create(kinds.ServiceAccount, 'a'));
    await expect(account.createToken()).rejects.toThrow('A webhook may not write');

    const hook = (kind) =>
      defineWebhook({
        name: 'a.example.com',
        for: kinds.Pod,
        validate() {},
        permissions: [{ kind, verbs: ['create'] }],
      });
    expect(hook(kinds.SubjectAccessReview).permissions).toHaveLength(1);
    expect(() => hook(kinds.Pod)).toThrow("'verbs' must be");
  });

  test('is not counted as a write of a reconcile, and nor is a token', async () => {
    const s = await stage();
    let user;
    const controller = defineController({
      name: 'asks',
      for: kinds.ServiceAccount,
      namespace: s.namespace,
      async reconcile(account, ctx) {
        ({ user } = await whose(ctx.client, (await account.createToken()).token));
      },
    });
    const account = await s.create(kinds.ServiceAccount, 'a');
    const { writes } = await reconcileOnce(controller, account, {
      controlPlane: { kubeconfig: inject('kubeconfig') },
    });
    expect({ uid: user.uid, writes }).toEqual({ uid: account.uid, writes: [] });
  });
});

describe('createToken', () => {
  async function withAccount() {
    const s = await stage();
    return {
      ...s,
      account: await s.client.pin(kinds.ServiceAccount, await s.create(kinds.ServiceAccount, 'a')),
    };
  }

  test('gives a token for that account, audience and time', async () => {
    const s = await withAccount();
    const { token, expirationTimestamp } = await s.account.createToken({
      audiences: ['shop'],
      expirationSeconds: 600,
    });
    expect(await whose(s.admin, token, ['shop'])).toMatchObject({
      authenticated: true,
      user: { uid: s.account.uid },
    });
    expect((await whose(s.admin, token)).authenticated).toBeFalsy();
    expect((Date.parse(expirationTimestamp) - Date.now()) / 60_000).toBeCloseTo(10, 0);
    await expect((await s.create(kinds.Secret, 'a')).createToken()).rejects.toThrow('Only a ServiceAccount');
  });

  test("never gives a successor's token, and since 1.34 the server does not make one", async () => {
    const s = await withAccount();
    const held = s.proxy.hold({ subresource: 'token' });
    const result = s.account.createToken().catch((error) => error);
    await held.arrived;
    const successor = await s.replace(kinds.ServiceAccount, s.account);
    held.release();
    expect(await result).toMatchObject({ reason: 'replaced', verb: 'createToken' });
    const minor = await serverMinorVersion(LiveClient.callerOf(s.admin).connection);
    expect(s.writes()).toMatchObject([{ status: minor >= 34 ? 409 : 201 }]);

    // This is what an older server answers.
    const status = await successor.createToken();
    s.proxy.intercept({ subresource: 'token' }, (exchange) =>
      exchange.respond({ status: 201, body: { status } }),
    );
    await expect(s.account.createToken()).rejects.toMatchObject({ reason: 'replaced' });
  });

  test('binds a token to one incarnation', async () => {
    const s = await withAccount();
    const boundTo = await s.create(kinds.Pod, 'web', { spec: { ...podSpec, serviceAccountName: 'a' } });
    const { token } = await s.account.createToken({ boundTo });
    expect((await whose(s.admin, token)).user.extra['authentication.kubernetes.io/pod-uid']).toEqual([
      boundTo.uid,
    ]);
    await s.replace(kinds.Pod, boundTo, { spec: boundTo.object.spec });
    await expect(s.account.createToken({ boundTo })).rejects.toMatchObject({
      kind: 'Pod',
      reason: 'replaced',
    });
    await expect(s.account.createToken({ boundTo: { ...boundTo } })).rejects.toThrow('must be the handle');
    const foreign = await (await stage()).create(kinds.Secret, 'web');
    await expect(s.account.createToken({ boundTo: foreign })).rejects.toThrow("in the account's namespace");
  });
});

test('listRaw gives plain objects of a kind without uids, and list and get point to it', async () => {
  const s = await stage();
  const names = { apiVersion: 'metrics.k8s.io/v1beta1', kind: 'PodMetrics' };
  const PodMetrics = defineKind({ ...names, plural: 'pods', namespaced: true });
  const items = ['a', 'b'].map((name) => ({ metadata: { name }, window: '15s' }));
  // The control plane has no metrics-server. Like that one, this stand-in ignores a limit.
  s.proxy.intercept({ group: 'metrics.k8s.io' }, (exchange) =>
    exchange.respond({ status: 200, body: exchange.request.name ? items[0] : { metadata: {}, items } }),
  );
  expect(await s.client.listRaw(PodMetrics)).toEqual(items.map((item) => ({ ...names, ...item })));
  expect(await s.client.listRaw(PodMetrics, { limit: 1 })).toHaveLength(1);
  await expect(s.client.list(PodMetrics)).rejects.toThrow('use client.listRaw');
  await expect(s.client.get(PodMetrics, { namespace: 'a', name: 'a' })).rejects.toThrow('use client.listRaw');

  const { object } = await s.create(kinds.ConfigMap, 'a');
  expect(
    await s.client.listRaw(kinds.ConfigMap, { namespace: s.namespace, fieldSelector: 'metadata.name=a' }),
  ).toEqual([object]);
});

test('a limit counts the objects that match, across pages, and no more are fetched', async () => {
  const s = await stage();
  const labels = (index) => ({ wanted: String(index > 1) });
  await Promise.all(
    Array.from({ length: 106 }, (_, index) =>
      s.create(kinds.Secret, `s${100 + index}`, { metadata: { labels: labels(index) } }),
    ),
  );
  const names = async (limit) =>
    (await s.client.list(kinds.Secret, { namespace: s.namespace, labelSelector: 'wanted=true', limit })).map(
      ({ name }) => name,
    );
  expect(await names(2)).toEqual(['s102', 's103']);
  expect(await names(102)).toHaveLength(102);
  expect(s.proxy.requests.map(({ query }) => query.limit)).toEqual(['2', '100', '2']);
  await expect(names(0)).rejects.toThrow("'limit' must be a whole number of at least 1");
});

test('discover gives a kind that is served, and undefined for any other', async () => {
  const { client } = await stage();
  for (const { apiVersion, kind, plural, namespaced } of [kinds.Endpoints, kinds.Node, Widget])
    expect(await client.discover({ apiVersion, kind })).toEqual({ apiVersion, kind, plural, namespaced });
  // A Scale is served only as a subresource.
  for (const [apiVersion, kind] of [
    ['apps/v1', 'Scale'],
    ['v1', 'pod'],
    ['absent.example.com/v1', 'Pod'],
  ])
    expect(await client.discover({ apiVersion, kind })).toBeUndefined();
  await expect(client.discover({ apiVersion: '../version', kind: 'Pod' })).rejects.toThrow(
    "'apiVersion' must be",
  );
});

describe('a signal', () => {
  test('ends each call of the client and of a handle that is in flight', async () => {
    const s = await stage();
    const pod = await s.client.pin(
      kinds.Pod,
      await s.create(kinds.Pod, 'a', { spec: podSpec, metadata: { finalizers: ['a.b/c'] } }),
    );
    const account = await s.client.pin(kinds.ServiceAccount, await s.create(kinds.ServiceAccount, 'a'));
    const labelled = { metadata: { labels: { a: 'b' } } };
    const manifest = { metadata: { namespace: s.namespace, name: 'new' } };
    const calls = [
      [
        s.client,
        {
          get: [kinds.Pod, pod],
          pin: [kinds.Pod, pod],
          list: [kinds.Pod],
          listRaw: [kinds.Pod],
          discover: [kinds.Pod],
        },
      ],
      [
        s.client,
        {
          create: [kinds.Secret, manifest],
          ensure: [kinds.Secret, manifest],
          review: [kinds.SelfSubjectReview, {}],
        },
      ],
      [
        pod,
        {
          get: [],
          waitFor: [() => false],
          logs: [],
          scale: [1],
          delete: [],
          deleteIf: [() => true],
          evict: [],
        },
      ],
      [
        pod,
        {
          patch: [labelled],
          strategicPatch: [labelled],
          apply: [labelled],
          jsonPatch: [[]],
          patchStatus: [{ status: { message: 'a' } }],
        },
      ],
      [
        pod,
        {
          update: [() => {}],
          updateStatus: [() => {}],
          setCondition: [{ type: 'A', status: true, reason: 'A' }, {}],
        },
      ],
      [pod, { addFinalizer: ['a.b/d'], removeFinalizer: ['a.b/c'] }],
      [account, { createToken: [] }],
    ];
    let stop;
    s.proxy.intercept({}, (exchange) => {
      exchange.hang();
      stop.abort(new Error('The caller has left.'));
    });
    for (const [target, methods] of calls) {
      for (const [method, args] of Object.entries(methods)) {
        stop = new AbortController();
        const outcome = await target[method](...args, { signal: stop.signal }).catch((error) => error);
        expect(outcome, method).toBe(stop.signal.reason);
      }
    }
  });

  test.each([
    ['update', (account, options) => account.update(({ metadata }) => (metadata.labels = {}), options)],
    ['createToken', (account, options) => account.createToken(options)],
  ])('is what %s rejects with, even while it reads to explain a refusal', async (_, call) => {
    const s = await stage();
    const account = await s.client.pin(kinds.ServiceAccount, await s.create(kinds.ServiceAccount, 'a'));
    const stop = new AbortController();
    s.proxy.intercept({}, (exchange) => {
      if (isWrite(exchange.request)) return exchange.respond({ status: 409, body: { kind: 'Status' } });
      exchange.hang();
      stop.abort(new Error('The caller has left.'));
    });
    await expect(call(account, { signal: stop.signal })).rejects.toThrow('The caller has left.');
  });

  test('belongs to one call: the handle outlives it, and keeps what that call saw', async () => {
    const s = await stage();
    const stop = new AbortController();
    const options = { signal: stop.signal };
    const map = await s.client.create(
      kinds.ConfigMap,
      { metadata: { namespace: s.namespace, name: 'a' } },
      options,
    );
    await map.patch({ data: { a: '1' } }, options);
    expect(map.object.data).toEqual({ a: '1' });
    stop.abort();
    await expect(map.patch({ data: { b: '2' } }, options)).rejects.toBe(stop.signal.reason);
    expect((await map.patch({ data: { c: '3' } })).data).toEqual({ a: '1', c: '3' });
  });

  test('leaves the result of a write unknown to the caches, even if its reason looks like a refusal', async () => {
    const s = await stage();
    let result;
    const client = new LiveClient({
      ...LiveClient.callerOf(s.client),
      onWrite: (write) => ({ result } = write),
    });
    const map = await client.pin(kinds.ConfigMap, await s.create(kinds.ConfigMap, 'a'));
    const stop = new AbortController();
    s.proxy.intercept(isWrite, async (exchange) => {
      await exchange.forward();
      exchange.hang();
      stop.abort(new ApiError('Another request was refused.', { statusCode: 403, reason: 'Forbidden' }));
    });
    await expect(map.patch({ data: { a: '1' } }, { signal: stop.signal })).rejects.toThrow('Another request');
    await expect(result).resolves.toEqual({ type: 'unknown' });
  });
});

test('a name from a caller that no URL can hold is refused by name', async () => {
  const { client, namespace } = await stage();
  await expect(client.pin(kinds.Pod, { namespace, name: '\ud800', uid: 'a' })).rejects.toThrow(
    "cannot be a Pod's name",
  );
});

test("a lone client's metrics can be scraped from its own registry", async () => {
  using client = createClient({ kubeconfig: inject('kubeconfig') });
  await expect(client.pin(kinds.Namespace, { name: 'default', uid: 'other' })).rejects.toThrow(
    'was replaced',
  );
  expect(await client.registry.metrics()).toContain(
    'belay_incarnation_mismatches_total{controller="",kind="Namespace",verb="pin",reason="replaced"} 1',
  );
});
