import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { createClient, kinds, referenceTo } from '@belay/runtime';
import { expect, inject, onTestFinished, test } from 'vitest';
import { gate, podSpec, stage } from '../support/cluster.ts';
import { stubKubelet } from '../support/kubelet.ts';

/** The Pod's handle talks straight to the server, because the fault proxy holds a reply until it is complete. */
async function podWithLog(onRequest, options = {}) {
  const s = await stage();
  const kubelet = await stubKubelet(s, onRequest);
  const start = (nodeName = s.namespace) => s.create(kinds.Pod, 'web', { spec: { ...podSpec, nodeName } });
  const created = await start();
  const client = createClient({ kubeconfig: inject('kubeconfig'), ...options });
  onTestFinished(() => client.close());
  const replace = async (nodeName) => (await created.delete({ gracePeriodSeconds: 0 }), start(nodeName));
  return { ...s, kubelet, client, created, replace, pod: await client.pin(kinds.Pod, created) };
}

/** Follows a log that has one line so far. `response` is the kubelet's end of it. */
async function following(options, clientOptions) {
  let response;
  const s = await podWithLog((_, given) => (response = given).write('first\n'), clientOptions);
  const log = await s.pod.logs({ follow: true, ...options });
  return { ...s, log, response };
}

test('the options reach the kubelet, and its bytes come back', async () => {
  const s = await podWithLog((request, response) => response.end(`é ${request.url}`));
  const asked = async (options) => new URL((await text(await s.pod.logs(options))).replace('é ', 'x:'));
  const url = await asked({
    container: 'main',
    previous: true,
    tailLines: 0,
    sinceSeconds: 5,
    timestamps: true,
  });
  expect(url.pathname).toBe(`/containerLogs/${s.namespace}/web/main`);
  expect(Object.fromEntries(url.searchParams)).toEqual({
    previous: 'true',
    tailLines: '0',
    sinceSeconds: '5',
    timestamps: 'true',
  });
  const since = await asked({ sinceTime: new Date('2030-01-02T03:04:05.678Z'), limitBytes: 999 });
  expect(Object.fromEntries(since.searchParams)).toEqual({
    sinceTime: '2030-01-02T03:04:05Z',
    limitBytes: '999',
  });

  await expect(s.pod.logs({ container: 'other' })).rejects.toThrow(/container other is not valid/);
  await expect(s.pod.logs({ tail: 1 })).rejects.toThrow("Did you mean 'tailLines'?");
  await expect((await s.create(kinds.ConfigMap, 'a')).logs()).rejects.toThrow('Only a Pod has logs');
});

test("a successor's log is never handed out, though the server serves it", async () => {
  let served;
  const s = await podWithLog((_, response) => (served = response).write("the successor's"));
  await s.replace();
  await expect(s.pod.logs({ follow: true })).rejects.toMatchObject({ reason: 'replaced', verb: 'logs' });
  await expect.poll(() => served.closed).toBe(true);
});

test('a Pod that is replaced while the kubelet looks for its container is a mismatch', async () => {
  const looking = gate();
  const s = await podWithLog((_, response) => looking.pass().then(() => response.end("the successor's")));
  const result = s.pod.logs().catch((error) => error);
  await looking.reached;
  await s.replace();
  looking.open();
  expect(await result).toMatchObject({ reason: 'replaced' });
});

test('a refusal that is about a successor, or a free name, is a mismatch too', async () => {
  const s = await podWithLog((_, response) => response.writeHead(400).end('container is waiting to start'));
  await expect(s.pod.logs()).rejects.toMatchObject({
    statusCode: 400,
    message: expect.stringContaining('waiting to start'),
  });
  const successor = await s.replace();
  await expect(s.pod.logs()).rejects.toMatchObject({ reason: 'replaced' });
  await successor.delete({ gracePeriodSeconds: 0 });
  await expect(s.pod.logs()).rejects.toMatchObject({ reason: 'gone' });
});

test('a log that breaks off before it is handed out is an error, since a reader might wait on it for ever', async () => {
  const s = await stage();
  const pod = await s.client.pin(kinds.Pod, await s.create(kinds.Pod, 'web', { spec: podSpec }));
  const checkingUid = gate();
  async function* breaksOff() {
    yield 'first\n';
    await checkingUid.pass();
    throw new Error('The proxy resets the connection.');
  }
  s.proxy.intercept({ resource: 'pods' }, (exchange) =>
    exchange.request.subresource ? exchange.respond({ status: 200, body: breaksOff() }) : checkingUid.open(),
  );
  await expect(pod.logs({ follow: true })).rejects.toMatchObject({ code: 'BELAY_CONNECTION' });
});

test('a Pod that has no node yet has an empty log', async () => {
  const s = await stage();
  const pod = await s.create(kinds.Pod, 'web', { spec: podSpec });
  expect(await text(await pod.logs({ follow: true }))).toBe('');
});

test('a followed log just ends if the API server loses the kubelet', async () => {
  const s = await following();
  await once(s.log, 'readable');
  s.response.destroy();
  expect(await text(s.log)).toBe('first\n');
});

test('no deadline cuts a followed log, which ends with its container', async () => {
  const s = await following({}, { requestTimeoutMs: 700 });
  const all = text(s.log);
  await sleep(800);
  s.response.end('last\n');
  expect(await all).toBe('first\nlast\n');
});

test.each([
  [
    'the consumer stops',
    async ({ log }) => {
      for await (const chunk of log) if (chunk.includes('first')) break;
    },
    /aborted/,
  ],
  ['the signal aborts', (_, stop) => stop.abort(new Error('enough')), /enough/],
  ['the client closes', ({ client }) => client.close(), /client is closed/],
])('the connection closes when %s', async (_, end, message) => {
  const stop = new AbortController();
  const s = await following({ signal: stop.signal });
  await Promise.all([once(s.response, 'close'), end(s, stop)]);
  await expect(text(s.log)).rejects.toThrow(message);
});

test('a consumer that does not read holds the kubelet back, and then gets every byte', async () => {
  const s = await following();
  const sent = createHash('sha1').update('first\n');
  let isHeldBack = false;
  for (let count = 0; count < 256 && !isHeldBack; count++) {
    const chunk = Buffer.alloc(2 ** 18, count);
    sent.update(chunk);
    s.response.write(chunk);
    isHeldBack = await Promise.race([once(s.response, 'drain').then(() => false), sleep(300, true)]);
  }
  expect(isHeldBack).toBe(true);
  expect(s.log.readableLength).toBeLessThan(2 ** 19);
  s.response.end();
  const received = createHash('sha1');
  for await (const chunk of s.log) received.update(chunk);
  expect(received.digest('hex')).toBe(sent.digest('hex'));
});

test('a connection that was paused at the end of one log carries the next', async () => {
  const size = 2 ** 16;
  const s = await podWithLog((_, response) => response.end('x'.repeat(size)), { requestTimeoutMs: 3000 });
  const unread = [];
  for (let count = 0; count < 5; count++) unread.push(await s.pod.logs());
  for (const log of unread) expect(await text(log)).toHaveLength(size);
});

test('a followed log keeps a script alive', async () => {
  const s = await podWithLog((_, response) => {
    response.write('first\n');
    s.kubelet.emit('following', response);
  });
  const script = `
    import { createClient, kinds } from '@belay/runtime';
    const pod = await createClient().pin(kinds.Pod, ${JSON.stringify(referenceTo(s.pod))});
    (await pod.logs({ follow: true })).pipe(process.stdout);`;
  const asked = once(s.kubelet, 'following');
  const running = promisify(execFile)(
    process.execPath,
    ['--conditions=belay-source', '--input-type=module', '-e', script],
    {
      cwd: import.meta.dirname,
      env: { ...process.env, KUBECONFIG: inject('kubeconfig') },
    },
  );
  const [[response]] = await Promise.all([asked, once(running.child.stdout, 'data')]);
  await sleep(200);
  response.end('last\n');
  expect((await running).stdout).toBe('first\nlast\n');
});
