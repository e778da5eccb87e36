import { kinds } from '@belay/runtime';
import { idle, manualClock } from '@belay/runtime/testing';
import { beforeAll, expect, test } from 'vitest';
import { expiry, LABEL, TTL } from '../../packages/examples/src/expiry/controller.ts';
import { parseKinds } from '../../packages/examples/src/expiry/kinds.ts';
import { installCrds, stage, Widget } from '../support/cluster.ts';

beforeAll(() => installCrds([Widget]));
const { ConfigMap } = kinds;
const living = (ttl, labels = { [LABEL]: '' }) => ({ metadata: { labels, annotations: { [TTL]: ttl } } });
const born = ({ object }) => Date.parse(object.metadata.creationTimestamp);

test('labelled objects of the kinds in the settings go when their TTL runs out, and not before', async () => {
  const KINDS = 'configmaps, test.example.com/v1/Widget/widgets';
  const s = await stage(undefined, { example: 'expiry', env: { KINDS } });
  const [map, widget] = [
    await s.create(ConfigMap, 'a', living('15m')),
    await s.create(Widget, 'a', living('1h')),
  ];
  await s.create(ConfigMap, 'unlabelled', living('1s', {}));
  const clock = manualClock(born(map));
  const controllers = parseKinds(KINDS).map((kind) => expiry(kind, s.namespace));
  const manager = await s.manage(controllers, { clock });
  const deletedAt = async (time) => {
    await idle(manager);
    clock.advance(time - clock.now());
    await idle(manager);
    return s.writes().map(({ resource, name }) => `${resource}/${name}`);
  };
  expect(await deletedAt(born(map) + 899_999)).toEqual([]);
  expect(await deletedAt(born(map) + 900_000)).toEqual(['configmaps/a']);
  expect(await deletedAt(born(widget) + 3_600_000)).toEqual(['configmaps/a', 'widgets/a']);
  expect(await s.read(Widget, 'a')).toBeUndefined();
});

// Some of these starts put the deadline between the run's reading of the clock and the queue's.
test.each([0, 1, 2, 3, 4, 5])(
  'with a clock that moves on every reading, the object is still deleted (%i readings early)',
  async (early) => {
    const s = await stage(undefined, { example: 'expiry' });
    const map = await s.create(ConfigMap, 'a', living('1m'));
    let now = born(map) + 60_000 - early * 10 - 5;
    await s.manage([expiry(ConfigMap, s.namespace)], { clock: { now: () => (now += 10) } });
    await expect.poll(() => s.read(ConfigMap, 'a')).toBeUndefined();
  },
);

test('a TTL that is extended while the delete is in flight saves the object', async () => {
  const s = await stage(undefined, { example: 'expiry' });
  const held = s.proxy.hold({ verb: 'delete' });
  const map = await s.create(ConfigMap, 'a', living('0s'));
  const manager = await s.manage([expiry(ConfigMap, s.namespace)]);
  await held.arrived;
  await map.patch(living('1d'));
  held.release();
  await idle(manager);
  expect(await s.read(ConfigMap, 'a')).toBeDefined();
});

test.each(['soon', '15', '-5m', ''])(
  'the malformed TTL %j is reported once and deletes nothing, until it is corrected',
  async (ttl) => {
    const s = await stage(undefined, { example: 'expiry' });
    const manager = await s.manage([expiry(ConfigMap, s.namespace)]);
    const map = await s.create(ConfigMap, 'a', living(ttl));
    await idle(manager);
    await map.patch({ data: { unrelated: 'change' } });
    await idle(manager);
    expect([s.problems(), s.writes()]).toEqual([
      [expect.stringContaining('must be a duration such as 90s')],
      [],
    ]);
    await map.patch(living('0s'));
    await expect.poll(() => s.read(ConfigMap, 'a')).toBeUndefined();
  },
);

test('an unknown kind in the settings is refused, with the form to use', () => {
  expect(() => parseKinds('Secret,Widget')).toThrow(
    /'Widget' is not a built-in kind.*group\/version\/Kind\/plural/,
  );
});
