import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { kinds } from '@belay/runtime';
import { expect, onTestFinished, test } from 'vitest';
import { stage } from '../support/cluster.ts';
import { filesIn, inFolder, syncStage } from '../support/config-sync.ts';
import { temporaryFolder } from '../support/sidecar.ts';

test('each key becomes a file, byte for byte, with the mode that was asked for', async () => {
  const s = await syncStage(() => ({ RESOURCE: 'both' }));
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, i) => i));
  const data = { text: '\uFEFFé😀\r\nno newline', empty: '', ['__proto__']: 'plain', '.hidden': 'h' };
  await s.labelled(kinds.ConfigMap, 'a', { data, binaryData: { binary: bytes.toString('base64') } });
  await s.labelled(kinds.Secret, 'a', { data: { secret: bytes.toString('base64') } });
  await s.map('nothing');
  await s.create(kinds.ConfigMap, 'unlabelled', { data: { stray: '' } });
  const sync = await s.start({ RESOURCE: 'both', DEFAULT_FILE_MODE: '460' });
  const expected = { ...data, binary: bytes, secret: bytes };
  expect(Object.keys(s.files()).sort()).toEqual(Object.keys(expected).sort());
  for (const [name, content] of Object.entries(expected)) {
    expect(readFileSync(join(s.folder, name))).toEqual(Buffer.from(content));
    expect(statSync(join(s.folder, name)).mode & 0o777).toBe(0o460);
  }
  expect(sync.problems()).toEqual([]);
});

test('the folder follows a renamed key, a dropped key, a new annotation and a removed label', async () => {
  const s = await syncStage();
  writeFileSync(join(s.folder, 'mine'), 'mine');
  await s.start();
  const map = await s.map('a', { one: '1', two: '2' });
  await s.holds({ mine: 'mine', one: '1', two: '2' });
  await map.patch({ data: { one: null, two: null, uno: '1' } });
  await s.holds({ mine: 'mine', uno: '1' });
  await map.patch(inFolder('team/a/'));
  await s.holds({ mine: 'mine', 'team/a/uno': '1' });
  await map.patch(inFolder(join(s.folder, 'absolute')));
  await s.holds({ mine: 'mine', 'absolute/uno': '1' });
  await map.patch({ metadata: { labels: { sync: null } } });
  await s.holds({ mine: 'mine' });
});

test('unique names, a label value and a list of namespaces work as in the other sidecar', async () => {
  const other = await stage();
  const s = await syncStage((own) => ({ NAMESPACE: `${own},${other.namespace}`, RESOURCE: 'both' }));
  await s.labelled(kinds.Secret, 'a', { stringData: { key: 'here' } });
  await other.create(kinds.ConfigMap, 'a', { metadata: { labels: { sync: '1' } }, data: { key: 'there' } });
  await other.create(kinds.ConfigMap, 'b', { metadata: { labels: { sync: '2' } }, data: { key: 'no' } });
  const NAMESPACE = `${s.namespace}, ${other.namespace},`;
  await s.start({ NAMESPACE, RESOURCE: 'Both', LABEL_VALUE: '1', UNIQUE_FILENAMES: 'True' });
  expect(s.files()).toEqual({
    [`namespace_${s.namespace}.secret_a.key`]: 'here',
    [`namespace_${other.namespace}.configmap_a.key`]: 'there',
  });
});

test('RESOURCE_NAME selects by name where it applies, and the label does elsewhere', async () => {
  const s = await syncStage((own) => ({ RESOURCE: 'both', RESOURCE_NAME: `secret/a,${own}/secret/later` }));
  const named = await s.create(kinds.Secret, 'a', { stringData: { named: '' } });
  await s.labelled(kinds.Secret, 'b', { stringData: { unnamed: '' } });
  await s.map('c', { labelled: '' });
  await s.start({ RESOURCE: 'both', RESOURCE_NAME: `secret/a,${s.namespace}/secret/later` });
  expect(s.files()).toEqual({ named: '', labelled: '' });
  await named.delete();
  await s.create(kinds.Secret, 'later', { stringData: { later: '' } });
  await s.holds({ later: '', labelled: '' });
});

test("a successor's files replace its predecessor's without a gap, unless it is not selected", async () => {
  const s = await syncStage();
  const [a, b] = await Promise.all([s.map('a', { kept: '1', old: '1' }), s.map('b', { b: '1' })]);
  const sync = await s.start();
  await s.behindItsBack(async () => {
    await Promise.all([a.delete(), b.delete()]);
    await s.map('a', { kept: '2' });
    await s.create(kinds.ConfigMap, 'b', { data: { b: '2' } });
  });
  await s.holds({ kept: '2' });
  expect(sync.said(`Removed ${s.folder}/kept`)).toBe(0);
});

test('a reader never sees half a file', async () => {
  const s = await syncStage();
  const version = (letter) => ({ big: letter.repeat(900_000) });
  const map = await s.map('a', version('a'));
  await s.start();
  for (const [before, after] of ['ab', 'bc', 'cd']) {
    const patched = map.patch({ data: version(after) });
    for (let seen = ''; seen !== version(after).big; await new Promise(setImmediate)) {
      seen = readFileSync(join(s.folder, 'big'), 'latin1');
      expect(seen === version(before).big || seen === version(after).big).toBe(true);
    }
    await patched;
  }
});

test('in a clash the oldest wins in any order, it is reported once, and the survivor takes over', async () => {
  const s = await syncStage();
  const older = await s.map('z-older', { key: 'same' });
  // Timestamps are in whole seconds.
  const created = ({ object }) => object.metadata.creationTimestamp;
  const dryRun = () =>
    s.admin.create(kinds.ConfigMap, { metadata: { namespace: s.namespace, name: 'x' } }, { dryRun: true });
  await expect.poll(async () => created(await dryRun())).not.toBe(created(older));
  const newer = await s.map('a-newer', { key: 'same' });
  const first = await s.start({ SLEEP_TIME: '0.05' });
  await newer.patch({ data: { key: 'newer' } });
  await older.patch({ data: { key: 'older' } });
  await s.holds({ key: 'older' });
  expect(first.problems()).toEqual([expect.stringMatching(/z-older and .*a-newer each ask for/)]);
  await first.stop();

  const second = await s.start();
  expect([
    await second.metric('file_changes_total'),
    await second.metric('problems', { reason: 'clash' }),
  ]).toEqual([0, 1]);
  await older.delete();
  await s.holds({ key: 'newer' });
  const third = await s.map('newest', { key: 'newest' });
  await second.idle();
  await third.delete();
  await second.idle();
  expect([s.files(), await second.metric('file_changes_total'), await second.metric('problems')]).toEqual([
    { key: 'newer' },
    1,
    0,
  ]);
});

test('a file that was changed or removed on disk is put back', async () => {
  const s = await syncStage();
  await s.map('a', { one: '1', two: '2' });
  await s.start({ SLEEP_TIME: '0.05' });
  writeFileSync(join(s.folder, 'one'), 'x');
  rmSync(join(s.folder, 'two'));
  await s.holds({ one: '1', two: '2' });
});

test('nothing is written outside FOLDER, and what is refused does not hold up the rest', async () => {
  const s = await syncStage();
  const parent = temporaryFolder();
  const [FOLDER, outside, allowed] = ['in', 'in-not', 'allowed'].map((name) => join(parent, name));
  for (const path of [FOLDER, outside]) mkdirSync(path);
  writeFileSync(join(outside, 'target'), 'theirs');
  symlinkSync(outside, join(FOLDER, 'link'));
  symlinkSync(join(outside, 'absent'), join(FOLDER, 'dangling'));
  symlinkSync(join(outside, 'target'), join(FOLDER, 'file-link'));
  const bad = [
    outside,
    '../in-not',
    'a/../..',
    'link',
    'link/deeper',
    'dangling',
    'nul\0',
    'x'.repeat(300),
    'a/'.repeat(50_000),
    '.config-sync-x.state',
  ];
  await Promise.all(bad.map((directory, i) => s.map(`bad-${i}`, { [`key-${i}`]: '' }, directory)));
  await s.map('keys', {
    'file-link': 'ours',
    '.config-sync-x.state': '',
    '.url': '',
    good: '1',
    'good.url': '',
  });
  await s.map('listed', { key: '2' }, join(allowed, 'sub'));

  const sync = await s.start({ FOLDER, ALLOWED_FOLDERS: `${allowed}/`, REQ_RETRY_BACKOFF_FACTOR: '60' });
  expect(readdirSync(parent).sort()).toEqual(['allowed', 'in', 'in-not']);
  expect([readdirSync(outside), filesIn(outside)]).toEqual([['target'], { target: 'theirs' }]);
  expect([filesIn(FOLDER).good, filesIn(allowed)]).toEqual(['1', { 'sub/key': '2' }]);
  expect([await sync.health(), await sync.metric('problems')]).toEqual([200, bad.length + 4]);
  expect(sync.said('add it to ALLOWED_FOLDERS')).toBe(5);
});

test('a folder that turns into a link is not followed to remove a file', async () => {
  const s = await syncStage();
  const outside = temporaryFolder();
  const map = await s.map('a', { key: 'ours' }, 'sub');
  const sync = await s.start();
  renameSync(join(s.folder, 'sub'), join(outside, 'moved'));
  symlinkSync(join(outside, 'moved'), join(s.folder, 'sub'));
  await map.delete();
  await sync.idle();
  expect(filesIn(outside)).toEqual({ 'moved/key': 'ours' });
});

/** Gives a folder a capacity. A write that does not fit leaves its first part, and fails as the kernel would. */
async function limitDisk(folder, disk) {
  await using sample = await open(import.meta.filename);
  const prototype = Object.getPrototypeOf(sample);
  const { writeFile } = prototype;
  prototype.writeFile = async function (content) {
    const free = Math.max(0, disk.bytes - Object.values(filesIn(folder)).join('').length);
    await writeFile.call(this, content.slice(0, free));
    if (content.length <= free) return;
    disk.refusals++;
    throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  };
  onTestFinished(() => {
    prototype.writeFile = writeFile;
  });
  return disk;
}

test('a full disk keeps the last good file, still lets files go, and is retried', async () => {
  const s = await syncStage();
  const [a, b] = await Promise.all([s.map('a', { a: 'good' }), s.map('b', { b: 'b' })]);
  const sync = await s.start({ IGNORE_ALREADY_PROCESSED: 'true' });
  const disk = await limitDisk(s.folder, { bytes: 7, refusals: 0 });
  await a.patch({ data: { a: 'better', new: 'new' } });
  await expect.poll(() => disk.refusals).toBeGreaterThan(6);
  await b.delete();
  await s.holds({ a: 'good' });
  expect([await sync.health(), await sync.metric('problems', { reason: 'disk' })]).toEqual([200, 2]);
  expect(sync.problems()).toEqual([expect.stringContaining('ENOSPC'), expect.stringContaining('ENOSPC')]);
  disk.bytes = Infinity;
  await s.holds({ a: 'better', new: 'new' });
  await expect.poll(() => sync.metric('problems')).toBe(0);
});

test('on a full disk it is not ready, and it prunes first to make room', async () => {
  const s = await syncStage();
  const old = await s.map('old', { old: 'o'.repeat(5000) });
  await (await s.start()).stop();
  await old.delete();
  await s.map('new', { new: 'n'.repeat(5000) });
  const disk = await limitDisk(s.folder, { bytes: 4000, refusals: 0 });
  const sync = await s.launch();
  await s.holds({});
  await expect.poll(() => disk.refusals).toBeGreaterThan(8);
  expect(await sync.health()).toBe(503);
  disk.bytes = 6000;
  await sync.synced();
  expect([await sync.health(), Object.keys(s.files())]).toEqual([200, ['new']]);
});

test('METHOD=LIST fails if the disk stays full', async () => {
  const s = await syncStage();
  await s.map('a', { a: 'a' });
  await limitDisk(s.folder, { bytes: 0, refusals: 0 });
  const { attended } = await s.launch({ METHOD: 'LIST', REQ_RETRY_TOTAL: '0' });
  await expect(attended).rejects.toThrow('could not be written');
});
