import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { kinds } from '@belay/runtime';
import { expect, test } from 'vitest';
import { filesIn, syncStage } from '../support/config-sync.ts';
import { application, temporaryFolder } from '../support/sidecar.ts';

/** As version 1 left it with LABEL=sync. Its name is part of the format. Never edit it: add another. */
const VERSION_1 = `${import.meta.dirname}/fixtures/config-sync-v1`;
const [STATE] = readdirSync(VERSION_1);

test('what went away while it was down is pruned before it is ready, wherever the volume is mounted', async () => {
  const s = await syncStage();
  const [a, b] = await Promise.all([s.map('a', { a: '' }, 'sub'), s.map('b', { kept: '', dropped: '' })]);
  await (await s.start()).stop();
  await Promise.all([a.delete(), b.patch({ data: { dropped: null } })]);
  writeFileSync(join(s.folder, 'mine'), '');
  writeFileSync(join(s.folder, 'sub', `${STATE}.killed.tmp`), 'half');
  const FOLDER = join(temporaryFolder(), 'elsewhere');
  renameSync(s.folder, FOLDER);
  const sync = await s.start({ FOLDER });
  expect(filesIn(FOLDER)).toEqual({ kept: '', mine: '' });
  expect(await sync.metric('file_changes_total')).toBe(2);
});

test('a state file of version 1 opens: its files are pruned, and its reload is made up for', async () => {
  const s = await syncStage();
  const app = await application();
  cpSync(VERSION_1, s.folder, { recursive: true });
  mkdirSync(join(s.folder, 'team'));
  for (const name of ['gone.json', 'team/gone.json', 'mine']) writeFileSync(join(s.folder, name), '');
  await s.start({ REQ_URL: app.url, REQ_SKIP_INIT: 'true' });
  await s.holds({ mine: '' });
  await expect.poll(() => app.requests.length).toBe(1);
});

test('a later version is refused, and left as it is', async () => {
  const s = await syncStage();
  writeFileSync(join(s.folder, STATE), '{"version":2}');
  await expect(s.launch()).rejects.toThrow('has version 2');
  expect(readFileSync(join(s.folder, STATE), 'utf8')).toBe('{"version":2}');
});

test.for(['', '{"version":1,"fil', 'null', '{"version":1,"reloadOwed":false,"files":[{"path":3}]}'])(
  'the damaged state %j is set aside, and no file is lost',
  async (text) => {
    const s = await syncStage();
    writeFileSync(join(s.folder, STATE), text);
    writeFileSync(join(s.folder, 'earlier'), '');
    await s.map('a', { a: '' });
    const sync = await s.start();
    expect(s.files()).toEqual({ a: '', earlier: '', [`${STATE}.damaged`]: text });
    expect(sync.problems()).toEqual([expect.stringContaining('is damaged')]);
  },
);

test('a state file cannot have a file outside FOLDER removed', async () => {
  const s = await syncStage();
  const outside = temporaryFolder();
  writeFileSync(join(outside, 'theirs'), '');
  const files = [{ path: relative(s.folder, join(outside, 'theirs')), id: 'configmap/a/b', created: '' }];
  writeFileSync(join(s.folder, STATE), JSON.stringify({ version: 1, reloadOwed: false, files }));
  await s.start();
  expect(filesIn(outside)).toEqual({ theirs: '' });
});

test('STATE_FOLDER keeps the state out of FOLDER', async () => {
  const s = await syncStage();
  const env = { STATE_FOLDER: join(temporaryFolder(), 'state') };
  const map = await s.map('a', { a: '' });
  await (await s.start(env)).stop();
  expect(readdirSync(s.folder)).toEqual(['a']);
  await map.delete();
  await s.start(env);
  expect(readdirSync(s.folder)).toEqual([]);
});

test("someone else's file is neither overwritten nor removed, even an equal one", async () => {
  const s = await syncStage();
  for (const name of ['taken', 'freed', 'equal']) writeFileSync(join(s.folder, name), 'theirs');
  const map = await s.map('a', { taken: 'ours', freed: 'ours', equal: 'theirs' });
  const sync = await s.start();
  expect(await sync.metric('problems', { reason: 'occupied' })).toBe(2);
  rmSync(join(s.folder, 'freed'));
  await s.holds({ taken: 'theirs', freed: 'ours', equal: 'theirs' });
  await map.delete();
  await s.holds({ taken: 'theirs', equal: 'theirs' });
  await expect.poll(() => sync.metric('problems')).toBe(0);
});

test("instances that share a folder leave each other's files alone, equal ones too", async () => {
  const s = await syncStage();
  await s.map('a', { a: '', shared: 'same' });
  const b = await s.create(kinds.ConfigMap, 'b', {
    metadata: { labels: { other: '' } },
    data: { b: '', shared: 'same' },
  });
  await (await s.start()).stop();
  const other = await s.start({ LABEL: 'other' });
  expect(other.problems()).toEqual([expect.stringMatching(/shared for configmap\/.*: something else/)]);
  await other.stop();
  await s.start();
  expect(s.files()).toEqual({ a: '', b: '', shared: 'same' });
  await b.delete();
  await s.start({ LABEL: 'other' });
  expect(s.files()).toEqual({ a: '', shared: 'same' });
});
