import { kinds } from '@belay/runtime';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { application, containerOf, get, isReady, nodeNamespace, onLoopback } from './cluster.ts';

/** Not the default, 8080: Pods share this node's loopback, and config-sync takes that port. */
const APP_PORT = 8082;

/** Starts as a replica. */
const SCRIPT = `
  let role = 'replica';
  http.createServer((request, response) => {
    if (request.url === '/promote') role = 'primary';
    response.end(role);
  }).listen(${APP_PORT}, '127.0.0.1');`;

let n;
beforeAll(async () => {
  n = await nodeNamespace('pod-role');
  const manifests = await n.render('pod-role', application('StatefulSet', 'pod-role', SCRIPT));
  const env = { ROLE_URL: `http://127.0.0.1:${APP_PORT}/role` };
  await n.install(manifests.map((each) => onLoopback(each, { env })));
});
beforeEach(() => n.explainFailure());
afterAll(() => n.client.close());

const pod = () => n.read(kinds.Pod, 'app-0');
const role = async () => (await pod())?.metadata.labels['example.com/role'];

test('the sidecar lets its application start, and keeps the label at what the application says', async () => {
  await expect.poll(role).toBe('replica');
  await get(APP_PORT, '/promote');
  await expect.poll(role).toBe('primary');
  await expect.poll(async () => isReady(await pod())).toBe(true);
  expect(containerOf(await pod(), 'pod-role')).toMatchObject({ restartCount: 0 });
});

test("a successor of the same name gets its own application's role, never the old one's", async () => {
  await expect.poll(() => get(APP_PORT, '/promote').then(role)).toBe('primary');
  const old = await n.client.pin(kinds.Pod, (await pod()).metadata);
  await old.delete();

  const seen = new Set();
  async function successorsRole() {
    const { uid = old.uid, labels } = (await pod())?.metadata ?? {};
    if (uid !== old.uid) seen.add(labels['example.com/role']);
    return [...seen];
  }
  await expect.poll(successorsRole).toContain('replica');
  expect([...seen]).not.toContain('primary');
});
