import { kinds } from '@belay/runtime';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { containerOf, get, isReady, nodeNamespace, onLoopback } from './cluster.ts';

const APP_PORT = 3000;
const FOLDERS = { dashboards: '/tmp/dashboards', datasources: '/etc/grafana/provisioning/datasources' };
const LOGIN = { 'admin-user': 'admin', 'admin-password': 'hush-hush' };

/** Stands in for Grafana: a POST with the right login loads one folder, and a GET shows what was loaded. */
const APP = `
  process.on('SIGTERM', () => process.exit());
  const loaded = {};
  http.createServer(({ method, url, headers }, response) => {
    if (method === 'GET') return response.end(JSON.stringify(loaded));
    if (headers.authorization !== 'Basic ${btoa(Object.values(LOGIN).join(':'))}') return response.writeHead(401).end();
    const what = url.split('/').at(-2);
    const folder = ${JSON.stringify(FOLDERS)}[what] + '/';
    loaded[what] = fs.readdirSync(folder).filter((file) => file[0] !== '.')
      .map((file) => [file, fs.readFileSync(folder + file, 'utf8'), fs.statSync(folder + file).uid]);
    response.end();
  }).listen(${APP_PORT}, '127.0.0.1');`;

/** Has what the Grafana chart gives a sidecar, and so no command, arguments, port or variables about its Pod. */
function sidecar(what) {
  const plain = {
    METHOD: 'WATCH',
    LABEL: `grafana_${what.slice(0, -1)}`,
    FOLDER: FOLDERS[what],
    RESOURCE: 'both',
    REQ_URL: `http://127.0.0.1:${APP_PORT}/api/admin/provisioning/${what}/reload`,
    REQ_METHOD: 'POST',
  };
  const secret = (name, key) => ({ name, valueFrom: { secretKeyRef: { name: 'admin', key } } });
  return {
    name: what,
    image: 'localhost/belay-config-sync:test',
    env: [
      ...Object.entries(plain).map(([name, value]) => ({ name, value })),
      secret('REQ_USERNAME', 'admin-user'),
      secret('REQ_PASSWORD', 'admin-password'),
    ],
    securityContext: {
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      seccompProfile: { type: 'RuntimeDefault' },
    },
    volumeMounts: [{ name: what, mountPath: FOLDERS[what] }],
  };
}

let n;
beforeAll(async () => void (n = await nodeNamespace('grafana')));
beforeEach(() => n.explainFailure());
afterAll(() => n.client.close());

const create = (kind, name, fields, labels) =>
  n.client.create(kind, { metadata: { namespace: n.namespace, name, labels }, ...fields });
const pod = async () => (await n.pods())[0];
const loaded = async () => JSON.parse((await get(APP_PORT, '/')).text);

test("two sidecars with config-sync's image, no command and uid 472 share a Pod, as in the Grafana chart", async () => {
  await create(kinds.Secret, 'admin', { stringData: LOGIN });
  await create(kinds.ServiceAccount, 'grafana');
  await create(kinds.Role, 'grafana', {
    rules: [{ apiGroups: [''], resources: ['configmaps', 'secrets'], verbs: ['get', 'list', 'watch'] }],
  });
  await create(kinds.RoleBinding, 'grafana', {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'grafana' },
    subjects: [{ kind: 'ServiceAccount', name: 'grafana', namespace: n.namespace }],
  });
  const board = await create(
    kinds.ConfigMap,
    'board',
    { data: { 'a.json': '1' } },
    { grafana_dashboard: '1' },
  );
  await create(kinds.Secret, 'source', { stringData: { 'b.yaml': '2' } }, { grafana_datasource: '1' });

  const names = Object.keys(FOLDERS);
  const sidecars = names.map(sidecar);
  const volumeMounts = sidecars.flatMap((each) => each.volumeMounts);
  const spec = {
    serviceAccountName: 'grafana',
    securityContext: { runAsNonRoot: true, runAsUser: 472, runAsGroup: 472, fsGroup: 472 },
    volumes: names.map((name) => ({ name, emptyDir: {} })),
    containers: [
      ...sidecars,
      { name: 'app', image: 'localhost/belay-examples:test', args: ['--eval', APP], volumeMounts },
    ],
  };
  const labels = { app: 'grafana' };
  const deployment = {
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
  await create(kinds.Deployment, 'grafana', onLoopback(deployment, {}));

  await expect
    .poll(loaded)
    .toEqual({ dashboards: [['a.json', '1', 472]], datasources: [['b.yaml', '2', 472]] });
  await board.patch({ data: { 'a.json': '3' } });
  await expect.poll(loaded).toHaveProperty('dashboards', [['a.json', '3', 472]]);
  expect(await get(8080, '/healthz')).toMatchObject({ status: 200 });

  await expect.poll(async () => isReady(await pod())).toBe(true);
  const running = await pod();
  expect(names.map((name) => containerOf(running, name).restartCount)).toEqual([0, 0]);
  const log = await n.kubectl('logs', running.metadata.name, '--all-containers');
  expect(log.match(/Port 8080 is taken/g)).toHaveLength(1);
  expect(log).toContain('Wrote /tmp/dashboards/a.json from configmap/grafana/board');
  expect(log).not.toMatch(/hush|has no effect/);
});
