import { setTimeout as sleep } from 'node:timers/promises';
import { defineResource, kinds } from '@belay/runtime';
import { startControlPlane } from '@belay/runtime/testing';
import { describe, expect, vi } from 'vitest';
import { z } from 'zod';
import { installCrds, Widget } from '../support/cluster.ts';
import { eventually, failure, openScene, test, until } from './scene.ts';

// These tests mostly wait, and all of them fit inside the first one's silence.
vi.setConfig({ maxConcurrency: 8 });

const WATCH = { verb: 'watch' };
const short = { watchTimeoutMs: 2000 };
const event = (type, object) => `${JSON.stringify({ type, object })}\n`;
const answer = (status, body, headers?) => (exchange) => exchange.respond({ status, body, headers });
const html = (status) =>
  answer(status, '<html>\n<h1>Sign in</h1>\n</html>\n', { 'content-type': 'text/html' });

describe.concurrent('a watch', () => {
  test('that goes silent is replaced within 45 s by default, with no relist', async ({ scene }) => {
    const r = await scene.running();
    expect(r.proxy.watches().silence()).toBe(1);
    await scene.create('a');
    await until(() => r.seen.has('a'), 45_000);
    expect(r.sent('list')).toHaveLength(1);
    expect(await r.metric('belay_watch_restarts_total', { reason: 'silent' })).toBe(1);
  });

  test('outlasts a restart of the API server', async ({ onTestFinished }) => {
    const controlPlane = await startControlPlane();
    onTestFinished(() => controlPlane.stop());
    const scene = await openScene(controlPlane.kubeconfig, onTestFinished);
    const doomed = await scene.create('doomed');
    const r = await scene.running();
    r.proxy.watches().silence();
    await doomed.delete();
    await controlPlane.restartApiServer({
      async whileDown() {
        r.proxy.watches().reset();
        await until(async () => !(await r.ready()));
        expect((await r.probe('/healthz')).status).toBe(200);
      },
    });
    await scene.create('later');
    await until(r.equalsServer);
    await until(r.ready);
  });

  test('that is reset resumes at once, from where it was', async ({ scene }) => {
    const r = await scene.running();
    const { object } = await scene.create('a');
    await until(() => r.seen.has('a'));
    r.proxy.watches().reset();
    await scene.create('b');
    await until(r.equalsServer);
    expect(Number(r.sent('watch')[1].query.resourceVersion)).toBeGreaterThanOrEqual(
      Number(object.metadata.resourceVersion),
    );
    expect(r.lines.find(({ retryInMs }) => retryInMs).retryInMs).toBeLessThan(200);
    expect(r.sent('list')).toHaveLength(1);
    expect(r.problems()).toEqual([]);
  });

  test('that is quiet stays healthy, with no relist and no log line', async ({ scene }) => {
    const r = await scene.running({ watchTimeoutMs: 16_000, controller: { for: kinds.Secret } });
    const logged = r.lines.length;
    await until(async () => {
      expect(await r.metric('belay_watch_healthy')).toBe(1);
      return r.sent('watch').length > 2;
    });
    await scene.create('a', {}, kinds.Secret);
    await until(r.equalsServer);
    expect(r.sent('list')).toHaveLength(1);
    expect(r.lines.slice(logged).filter(({ phase }) => !phase)).toEqual([]);
  });

  test('is not cut by the timeout of ordinary requests', async ({ scene }) => {
    const r = await scene.running({ requestTimeoutMs: 1500 });
    for (const name of ['a', 'b', 'c']) await sleep(1000).then(() => scene.create(name));
    await until(r.equalsServer);
    expect(r.sent('watch')).toHaveLength(1);
  });

  test('is the only one left after the link is cut five times', async ({ scene }) => {
    const r = await scene.running();
    for (let cuts = 0; cuts < 5; cuts++) await until(() => r.proxy.watches().reset());
    await scene.create('a');
    await until(r.equalsServer);
    await eventually(() => expect(r.proxy.watches().open).toBe(1));
    expect(r.sent('watch').length).toBeLessThanOrEqual(8);
  });

  test('keeps lines and characters whole when each byte comes alone', async ({ scene }) => {
    const r = await scene.running();
    r.proxy.watches().split();
    const data = { text: 'żółć 雪 🧗\n\u2028' };
    await scene.create('a', { data });
    expect((await until(() => r.seen.get('a'))).data).toEqual(data);
    expect(r.sent('watch')).toHaveLength(1);
  });

  // A change of schema makes the server prune its last events, but only a CRD's schema can change.
  test.for([
    ['a built-in kind resumes', kinds.Lease, 0],
    ['a custom kind is listed again, and that is counted', Widget, 1],
  ])('that ends early, just after a change: %s', async ([, kind, relists], { scene }) => {
    if (relists) await installCrds([kind]);
    const r = await scene.running({ controller: { for: kind } });
    // The rule is about watches that have lasted for a second.
    await sleep(1000);
    const watches = r.proxy.watches();
    const before = r.sent('watch').length;
    const ended = r.proxy.hold(WATCH);
    await scene.create('a', { spec: {} }, kind);
    await until(() => r.seen.has('a') && watches.end());
    await ended.arrived;
    expect([r.sent('watch').length, r.sent('list').length]).toEqual([before + 1, 1 + relists]);
    expect(await r.metric('belay_watch_restarts_total', { reason: 'schema_change' })).toBe(relists);
  });

  test('that a busy server queues for 8 s still opens', async ({ scene }) => {
    const r = await scene.replica();
    r.proxy.intercept(WATCH, () => sleep(8000));
    await r.manager.start();
    await scene.create('a');
    await until(() => r.seen.has('a'));
    expect([r.sent('watch').length, await r.metric('belay_watch_restarts_total')]).toEqual([1, 0]);
  });

  test('follows a CRD that is deleted and comes back', async ({ scene }) => {
    const apiVersion = `${scene.namespace}.example.com/v1`;
    const Comet = defineResource({
      apiVersion,
      kind: 'Comet',
      plural: 'comets',
      namespaced: true,
      spec: z.object({}),
    });
    await installCrds([Comet]);
    await scene.create('old', { spec: {} }, Comet);
    const r = await scene.running({ controller: { for: Comet } });
    const crd = () => scene.admin.get(kinds.CustomResourceDefinition, { name: Comet.crd.metadata.name });
    await (await crd()).delete();
    await eventually(async () => expect((await r.probe('/readyz')).text).toContain('is the CRD installed'));
    await until(async () => !(await crd()) && r.seen.size === 0);

    await installCrds([Comet]);
    await scene.create('new', { spec: {} }, Comet);
    await until(r.equalsServer);
    await until(r.ready);
  });
});

describe.concurrent('a version that is no good', () => {
  const tooNew = failure(504, 'Timeout', { causes: [{ reason: 'ResourceVersionTooLarge' }] });
  test.for([
    ['a 410 event', answer(200, event('ERROR', failure(410, 'Expired')))],
    ['HTTP 410', answer(410, failure(410, 'Expired'))],
    ['a 504 for a version that is too new', answer(504, tooNew)],
  ])('as told by %s, brings one list and the difference', async ([, refuse], { scene }) => {
    const [, edited, deleted, replaced] = await Promise.all(
      ['kept', 'edited', 'deleted', 'replaced'].map((name) => scene.create(name)),
    );
    const r = await scene.running();
    await until(r.equalsServer);
    const kept = r.seen.get('kept');
    r.proxy.watches().silence();
    await Promise.all([edited.patch({ data: { a: 'b' } }), deleted.delete(), replaced.delete()]);
    await scene.create('replaced');
    r.proxy.intercept(WATCH, refuse, { once: true });
    r.proxy.watches().end();

    await until(r.equalsServer);
    expect(r.removals.sort()).toEqual(['deleted deleted', 'replaced replaced']);
    expect(r.seen.get('kept')).toBe(kept);
    expect(r.sent('list').filter(({ query }) => query.limit !== '1')).toHaveLength(2);
  });

  test('because the cluster is back from a backup is noticed, though the server says nothing', async ({
    scene,
  }) => {
    const r = await scene.replica();
    const metadata = { namespace: scene.namespace, name: 'lost', uid: 'lost', resourceVersion: '900000000' };
    const future = { metadata: { resourceVersion: '900000000' }, items: [{ metadata }] };
    r.proxy.intercept({ verb: 'list' }, answer(200, future), { once: true });
    const endOutage = r.proxy.intercept(WATCH, (exchange) => exchange.reset());
    await r.manager.start();
    await until(async () => r.seen.has('lost') && !(await r.ready()));
    await scene.create('restored');
    endOutage();
    await until(r.equalsServer);
    expect(r.removals).toEqual(['lost deleted']);
  });

  test('in a continue token starts the list again, and an empty token ends it', async ({ scene }) => {
    for (let i = 0; i < 101; i++) await scene.create(`map-${i}`);
    const r = await scene.replica();
    const laterPage = ({ query }) => 'continue' in query;
    r.proxy.intercept(laterPage, answer(410, failure(410, 'Expired')), { once: true });
    r.proxy.intercept(laterPage, async (exchange) => {
      await exchange.forward();
      const page = exchange.request.reply;
      exchange.respond({ status: 200, body: { ...page, metadata: { ...page.metadata, continue: '' } } });
    });
    await r.manager.start();
    await until(r.equalsServer);
    expect(r.sent('list').map(laterPage)).toEqual([false, true, false, true]);
  });
});

describe.concurrent.for(['watch', 'list'])('when every %s', (verb) => {
  test.for([
    ['is reset', (exchange) => exchange.reset()],
    ['gets a 500', answer(500, failure(500, 'InternalError'))],
    ['gets a 410', answer(410, failure(410, 'Expired'))],
    ['gets an empty 200', answer(200, '')],
    ['gets half a line', answer(200, '{"type":"ADDED","object":{"meta')],
    ['gets JSON of another shape', answer(200, '{"ok":true}\n')],
    ["gets a gateway's 502", html(502)],
    ["gets a gateway's login page", html(200)],
  ])('%s, it backs off, says so, keeps the cache and recovers', async ([, refuse], { scene }) => {
    const first = await scene.create('first');
    const r = await scene.running();
    const times = [];
    const mend = r.proxy.intercept({ verb }, (exchange) => (times.push(performance.now()), refuse(exchange)));
    r.proxy.watches().expire();
    const delays = () => r.lines.flatMap(({ retryInMs }) => retryInMs ?? []);
    await until(() => delays().length >= 4);

    expect(times.at(-1) - times[0]).toBeGreaterThan(550);
    // A list that is reset is sent once more at once, as the connection may only have been stale.
    expect(times.length).toBeLessThanOrEqual(2 * delays().length);
    expect(await r.ready()).toBe(false);
    expect(r.problems()).not.toEqual([]);
    expect(await r.metric('belay_cache_objects')).toBe(1);
    await Promise.all([first.delete(), scene.create('second')]);
    mend();
    await until(r.equalsServer);
    await until(r.ready);
  });

  test.for([429, 503])(
    'gets a %i with Retry-After, it waits that long and is not healthy',
    async (status, { scene }) => {
      const r = await scene.running(short);
      const times = [];
      const busy = answer(status, 'Try later', { 'retry-after': '1' });
      const mend = r.proxy.intercept({ verb }, (exchange) => (times.push(performance.now()), busy(exchange)));
      await until(() => r.proxy.watches().expire());
      await until(async () => times.length >= 3 && !(await r.ready()));
      expect(times.length).toBeLessThan(10);
      for (let i = 1; i < times.length; i++) expect(times[i] - times[i - 1]).toBeGreaterThan(990);
      await scene.create('a');
      mend();
      await until(r.equalsServer);
    },
  );
});

test.concurrent('replicas whose watches fail together do not retry in step', async ({ scene }) => {
  const delaysOfAReplica = async () => {
    const r = await scene.running();
    r.proxy.intercept(WATCH, answer(500, failure(500, 'InternalError')));
    r.proxy.watches().expire();
    const delays = () => r.lines.flatMap(({ retryInMs }) => retryInMs ?? []);
    await until(() => delays().length >= 4);
    return delays().slice(0, 4);
  };
  const [one, other] = await Promise.all([delaysOfAReplica(), delaysOfAReplica()]);
  expect(one).not.toEqual(other);
});

describe.concurrent('health', () => {
  test('follows each watch by itself', async ({ scene }) => {
    const r = await scene.running({
      watchTimeoutMs: 4000,
      controller: { watches: [{ kind: kinds.Secret }] },
    });
    const secrets = r.proxy.watches({ resource: 'secrets' });
    secrets.pause();
    await eventually(async () => {
      const { status, text } = await r.probe('/readyz');
      expect(status).toBe(503);
      expect(text).toMatch(/\[-\] watch Secret .*timed out/);
      expect(text).toContain('[+] watch ConfigMap');
      expect(await r.metric('belay_watch_healthy', { kind: 'Secret' })).toBe(0);
      expect(await r.metric('belay_watch_healthy', { kind: 'ConfigMap' })).toBe(1);
    });
    expect((await r.probe('/healthz')).status).toBe(200);
    secrets.resume();
    await until(r.ready);
  });

  test('is not green for watches that open, deliver nothing and are cut later', async ({ scene }) => {
    const r = await scene.running();
    async function* nothing() {
      yield '';
      await sleep(1200);
      throw new Error('cut');
    }
    r.proxy.intercept(WATCH, (exchange) => exchange.respond({ status: 200, body: nothing() }));
    r.proxy.watches().reset();
    await eventually(async () => expect(await r.ready()).toBe(false), 20_000);
  });

  test('asks for a restart while a handler ignores its timeout', async ({ scene }) => {
    const stuck = Promise.withResolvers();
    const r = await scene.running({ controller: { timeoutMs: 100, reconcile: () => stuck.promise } });
    expect((await r.probe('/healthz')).status).toBe(200);
    await scene.create('a');
    await eventually(async () =>
      expect(await r.probe('/healthz')).toEqual({
        status: 503,
        text: expect.stringContaining('controller mirror'),
      }),
    );
    stuck.resolve();
    await until(async () => (await r.probe('/healthz')).status === 200);
  });
});
