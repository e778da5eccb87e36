import { kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { issue } from '../../packages/runtime/src/webhooks/certificates/issue.ts';
import { isWrite, metricOf } from '../support/cluster.ts';
import { certificatesIn, decode, webhookStage } from '../support/replicas.ts';

const DAY_MS = 86_400_000;
const quick = { overlapMs: 250 };
const poll = (read) => expect.poll(read, { interval: 15 });
const onSecret = ({ path }) => path.includes('/secrets');
const writesSecret = (request) => isWrite(request) && onSecret(request);

/** A Secret as an earlier process left it, with a certificate that has so many days left. */
async function leftBehind(s, days, host = s.host) {
  const validity = { notBefore: new Date(0), notAfter: new Date(Date.now() + days * DAY_MS) };
  const { authority, cert, key } = await issue([host], validity);
  await s.create(kinds.Secret, s.site.secretName, {
    stringData: { 'ca.crt': authority, 'tls.crt': cert, 'tls.key': key },
  });
  await setBundles(s, btoa(authority));
  return certificatesIn(cert)[0].serialNumber;
}

async function setBundles(s, caBundle) {
  for (const handle of await s.handles())
    await handle.update((draft) => void (draft.webhooks[0].clientConfig.caBundle = caBundle));
}

test('a first start issues a certificate, writes only caBundle, and logs no key', async () => {
  const s = await webhookStage();
  const before = (await s.handles()).map(({ object }) => structuredClone(object.webhooks));
  const replica = await s.start();
  const [served] = await s.trusts(replica);

  const { data } = (await s.secret()).object;
  expect(Object.keys(data).sort()).toEqual(['ca.crt', 'tls.crt', 'tls.key']);
  for (const webhooks of before) webhooks[0].clientConfig.caBundle = data['ca.crt'];
  expect((await s.handles()).map(({ object }) => object.webhooks)).toEqual(before);

  const expiry = await metricOf(replica.registry, 'belay_webhook_certificate_expiry_timestamp_seconds');
  expect(expiry * 1000).toBe(served.validToDate.getTime());
  expect((expiry * 1000 - Date.now()) / DAY_MS).toBeCloseTo(90, 1);
  expect(s.problems()).toEqual([]);
  for (const secret of [data['tls.key'].slice(60, 100), decode(data['tls.key']).split('\n')[2]])
    expect(JSON.stringify(s.lines)).not.toContain(secret);
});

test('replicas that both find no Secret agree on one authority, before either leads', async () => {
  const s = await webhookStage();
  const replicas = [
    await s.replica({ leaderElection: s.election }),
    await s.replica({ leaderElection: s.election }),
  ];
  const gates = replicas.map(({ proxy }) => proxy.hold(writesSecret));
  const starts = replicas.map(({ manager }) => manager.start());
  await Promise.all(gates.map(({ arrived }) => arrived));
  for (const gate of gates) gate.release();
  await Promise.all(starts);

  expect(await replicas[0].serial()).toBe(await replicas[1].serial());
  await s.trusts(replicas[0]);
  expect(await s.step()).toBe('1');
  expect(s.problems()).toEqual([]);
});

test('a restart with a good certificate writes nothing', async () => {
  const s = await webhookStage();
  const serial = await leftBehind(s, 60);
  const replica = await s.start();
  expect(await replica.serial()).toBe(serial);
  expect(replica.proxy.requests.filter(isWrite)).toEqual([]);
});

test('after an outage in which everything expired, even a standby serves a trusted certificate at once', async () => {
  const s = await webhookStage();
  await leftBehind(s, -1);
  const replica = await s.replica({ leaderElection: s.election });
  replica.proxy.intercept(
    ({ path }) => path.includes('/leases'),
    (exchange) => exchange.hang(),
  );
  await replica.manager.start();
  await s.trusts(replica);
  expect(await s.step()).toBe('1');
});

test('only the leader renews, in three steps, and a new leader goes on from wherever the last one stopped', async () => {
  const s = await webhookStage();
  const old = await leftBehind(s, 20);
  const standby = await s.replica({ certificates: quick, leaderElection: s.election });
  standby.proxy.intercept(
    ({ path }) => path.includes('/leases'),
    (exchange) => exchange.hang(),
  );
  await standby.manager.start();

  for (const [step, isOld] of [
    ['2+next', true],
    ['2', false],
    ['1', false],
  ]) {
    const leader = await s.replica({ certificates: quick });
    // It ends between its write to the Secret and those to the configurations.
    const written = leader.proxy.holdReply(writesSecret);
    await leader.manager.start().catch(() => {});
    await written.arrived;
    await leader.manager.stop();
    expect(await s.step()).toBe(step);
    await poll(async () => (await s.bundles()).map((ca) => certificatesIn(ca).length)).toEqual([
      parseInt(step),
      parseInt(step),
    ]);
    await poll(async () => (await standby.serial()) === old).toBe(isOld);
    await s.trusts(standby);
  }
  expect(standby.proxy.requests.filter(writesSecret)).toEqual([]);
});

test('with buckets, each step of a renewal is written once, and all replicas serve the result', async () => {
  const s = await webhookStage();
  const old = await leftBehind(s, 20);
  const options = { certificates: quick, leaderElection: { ...s.election, buckets: 4, retryPeriodMs: 200 } };
  const replicas = await Promise.all([s.start(options), s.start(options)]);

  for (const replica of replicas) await poll(replica.serial).not.toBe(old);
  await poll(s.step).toBe('1');
  for (const replica of replicas) await s.trusts(replica);
  // Not all by one replica: the first to arrive may take a step before it hands the leader's role to the other.
  expect(replicas.flatMap(({ proxy }) => proxy.requests.filter(writesSecret))).toHaveLength(3);
});

test('a rotation does not switch while a configuration cannot be made to trust the new authority', async () => {
  const s = await webhookStage();
  const old = await leftBehind(s, 60);
  const replica = await s.start({ certificates: { overlapMs: 100 } });
  let refused = 0;
  const allow = replica.proxy.intercept(
    (request) => isWrite(request) && request.path.includes('validatingwebhook'),
    (exchange) => (
      refused++,
      exchange.respond({ status: 403, body: { kind: 'Status', code: 403, message: 'No.' } })
    ),
  );
  await (await s.secret()).delete();
  // With backoff, these take several overlaps.
  await poll(() => refused).toBeGreaterThan(5);
  expect([await s.step(), await replica.serial()]).toEqual(['2+next', old]);
  allow();
  await poll(s.step).toBe('1');
  expect(await replica.serial()).not.toBe(old);
});

test('a replica that was paused through a rotation does not put the old authority back', async () => {
  const s = await webhookStage();
  await leftBehind(s, 60);
  const paused = await s.replica({ leaderElection: s.election });
  paused.proxy.intercept(
    ({ path }) => path.includes('/leases'),
    (exchange) => exchange.hang(),
  );
  await paused.manager.start();
  const write = paused.proxy.hold((request) => isWrite(request) && request.path.includes('mutatingwebhook'));
  await setBundles(s, undefined);
  const held = await write.arrived;

  const leader = await s.start({ certificates: { overlapMs: 100 } });
  await (await s.secret()).delete();
  await poll(async () => (await leader.serial()) !== (await paused.serial()) && s.step()).toBe('1');
  write.release();
  await poll(() => held.status).toBe(409);
  await poll(paused.serial).toBe(await leader.serial());
  await s.trusts(paused);
});

test('a replica whose watches are silent still follows a rotation', async () => {
  const s = await webhookStage();
  const old = await leftBehind(s, 60);
  const deaf = await s.replica({ certificates: quick, leaderElection: s.election });
  deaf.proxy.intercept(
    ({ path, verb }) => path.includes('/leases') || verb === 'watch',
    (exchange) => exchange.hang(),
  );
  await deaf.manager.start();
  await s.start({ certificates: quick });
  await (await s.secret()).delete();
  await poll(deaf.serial).not.toBe(old);
});

test.each([
  ['its key', { 'tls.key': btoa('not a key') }],
  ['its authority', { 'ca.crt': btoa('-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----') }],
  ['everything', null],
])(
  'a Secret that has lost %s is repaired, and the old certificate is served and trusted meanwhile',
  async (_, data) => {
    const s = await webhookStage();
    const old = await leftBehind(s, 60);
    const replica = await s.start();
    await (await s.secret()).patch({ data });
    await poll(s.step).toBe('2+next');
    await poll(async () => certificatesIn((await s.bundles()).join('')).length).toBe(4);
    await s.trusts(replica);
    expect([await replica.serial(), await (await s.start()).serial()]).toEqual([old, old]);
    expect(s.problems()).toEqual([expect.stringMatching(/held no valid certificate/)]);
  },
);

test('a newcomer that finds the Secret gone keeps trusting what a running replica serves from memory', async () => {
  const s = await webhookStage();
  const old = await leftBehind(s, 60);
  const running = await s.start();
  const read = running.proxy.hold((request) => onSecret(request) && request.verb === 'get');
  await (await s.secret()).delete();
  await read.arrived;
  await s.trusts(await s.start());

  running.proxy.requests.length = 0;
  read.release();
  await poll(() => running.proxy.requests.filter(onSecret).length).toBeGreaterThan(0);
  expect(await running.serial()).toBe(old);
  await s.trusts(running);
});

test('a changed host name gets a certificate at once, which is good for the old name too', async () => {
  const s = await webhookStage();
  await leftBehind(s, 60, '::1');
  const [served] = await s.trusts(await s.start());
  expect(served.checkIP('::1')).toBeDefined();
  expect(await s.step()).toBe('2+next');
});

test('a caBundle that is wiped, or whose configuration is made again, comes back', async () => {
  const s = await webhookStage();
  await s.start();
  const before = await s.bundles();
  await setBundles(s, undefined);
  await poll(s.bundles).toEqual(before);
  await s.uninstall();
  await s.install();
  await poll(s.bundles).toEqual(before);
});

test('an entry that leads to another server keeps its caBundle, and a configuration that is missing is reported', async () => {
  const s = await webhookStage();
  const [mutating, validating] = await s.handles();
  const foreign = { url: 'https://127.0.0.1:1/', caBundle: btoa('theirs') };
  await mutating.update(({ webhooks }) =>
    webhooks.push({ ...webhooks[0], name: 'a.example.com', clientConfig: foreign }),
  );
  await validating.delete();
  await s.start();
  const { webhooks } = await mutating.get();
  expect(certificatesIn(decode(webhooks[0].clientConfig.caBundle))).toHaveLength(1);
  expect(webhooks[1].clientConfig).toEqual(foreign);
  expect(s.problems()).toEqual([expect.stringMatching(/ValidatingWebhookConfiguration \S+ does not exist/)]);
});

test.each([
  ['Opaque', {}],
  // As a chart leaves it for another issuer to fill in. The server insists on these two keys.
  ['kubernetes.io/tls', { 'tls.crt': '', 'tls.key': '' }],
])('a Secret of type %s that already has the name is used, and keeps its other keys', async (type, data) => {
  const s = await webhookStage();
  await leftBehind(s, 60);
  await (await s.secret()).delete();
  await s.create(kinds.Secret, s.site.secretName, { type, data: { ...data, chat: btoa('theirs') } });
  const replica = await s.start({ certificates: { overlapMs: 100 } });
  await poll(s.step).toBe('1');
  await s.trusts(replica);
  expect(decode((await s.secret()).object.data.chat)).toBe('theirs');
});
