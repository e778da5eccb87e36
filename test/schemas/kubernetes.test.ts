import { readFileSync } from 'node:fs';
import { defineController, kinds } from '@belay/runtime';
import { schemas } from '@belay/runtime/zod/kubernetes';
import * as k8s from '@kubernetes/client-node';
import { beforeAll, expect, inject, test } from 'vitest';
import { z } from 'zod';
import { generate, GENERATED_FILE } from '../../packages/runtime/scripts/kubernetes-schemas.mjs';
import { stage } from '../support/cluster.ts';
import { schemaBench } from './support.ts';

const { define, install, stored, tryCrd } = schemaBench();
const fields = {
  job: schemas.JobTemplateSpec,
  claims: z.array(schemas.PersistentVolumeClaimTemplate),
  selector: schemas.LabelSelector.describe('Which Pods.'),
  size: schemas.Quantity,
  every: schemas.Duration,
  port: schemas.IntOrString.nullable(),
  sidecar: schemas.Container.pick({ image: true, ports: true }),
};
const Batch = define('Batch', z.object(fields).partial());
beforeAll(() => install(Batch));

const jobWith = (container, pod) => ({
  metadata: { labels: { team: 'a' } },
  spec: {
    template: {
      metadata: { labels: { app: 'a' }, annotations: { note: 'kept' } },
      spec: {
        restartPolicy: 'Never',
        containers: [{ name: 'main', image: 'example', ...container }],
        ...pod,
      },
    },
  },
});

test('the generated file is what the script writes from this server', async () => {
  const stale = 'Run: node scripts/with-toolchain.mjs node packages/runtime/scripts/kubernetes-schemas.mjs';
  expect(readFileSync(GENERATED_FILE, 'utf8'), stale).toBe(await generate(inject('kubeconfig')));
});

test("each field of a schema is in client-node's model, which gives it its type", () => {
  const models = [...readFileSync(GENERATED_FILE, 'utf8').matchAll(/(\w+): k8s\.(\w+);/g)];
  expect(models.length).toBeGreaterThan(100);
  for (const [, name, model] of models) {
    const typed = Reflect.get(k8s, model).attributeTypeMap.map(({ baseName }) => baseName);
    expect(typed, name).toEqual(expect.arrayContaining(Object.keys(schemas[name].shape)));
  }
});

test('an embedded template is stored whole, and goes into a child as it is', async () => {
  const scene = await stage();
  const { create, read, namespace } = scene;
  const job = jobWith(
    {
      env: [{ name: 'POD', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }],
      resources: { limits: { cpu: 2, memory: '1.5Gi' } },
      livenessProbe: { httpGet: { port: 'http' } },
    },
    {
      tolerations: [{ operator: 'Exists', effect: '' }],
      volumes: [{ name: 'a', emptyDir: { sizeLimit: '1e6' } }],
    },
  );
  const batch = await create(Batch, 'nightly', { spec: { job } });
  expect(batch.object.spec).toEqual({ job });

  const reconcile = async ({ name, object }, ctx) => {
    await ctx.applyChild(kinds.Job, { ...object.spec.job, metadata: { ...object.spec.job.metadata, name } });
  };
  await scene.manage([
    defineController({ name: 'batch', for: Batch, namespace, owns: [kinds.Job], reconcile }),
  ]);
  await expect
    .poll(() => read(kinds.Job, 'nightly'))
    .toMatchObject({ metadata: job.metadata, spec: { template: { metadata: job.spec.template.metadata } } });
});

test('a template as kubectl prints it is accepted, and a port gets the protocol that is part of its key', async () => {
  const job = jobWith({ ports: [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }] });
  const spec = await stored(Batch, { job: { ...job, metadata: { creationTimestamp: null } } });
  expect(spec.job.spec.template.spec.containers[0].ports.map(({ protocol }) => protocol)).toEqual([
    'TCP',
    'UDP',
  ]);
});

test.each([
  [jobWith({ imagePullPolcy: 'Always' }), 'containers[0].imagePullPolcy'],
  [jobWith({ imagePullPolicy: 'always' }), 'containers[0].imagePullPolicy'],
  [jobWith({ name: undefined }), 'containers[0].name'],
  [jobWith({ resources: { limits: { memory: '1GB' } } }), 'limits.memory'],
  [jobWith({ env: [{ name: 'A', value: 1 }] }), 'env[0].value'],
  [jobWith({ ports: [{ containerPort: 2 ** 31 }] }), 'containerPort'],
  [jobWith({}, { affinity: { nodeAfinity: {} } }), 'nodeAfinity'],
  [{ metadata: { lables: {} } }, 'lables'],
])('the server and zod refuse a mistake deep inside: %#', async (job, where) => {
  expect(schemas.JobTemplateSpec.safeParse(job).success).toBe(false);
  await expect(stored(Batch, { job })).rejects.toThrow(where);
});

test.each([
  ['size', [2, '500m', '.5', '2Gi', '1E3'], ['', 'lots', '2gi', '1K', '1e1.5', true]],
  ['every', ['0', '90s', '1h30m', '1.5µs'], ['', '5', '3d', 5]],
  ['port', [80, '25%', null], [1.5, {}]],
  ['selector', [{ matchExpressions: [{ key: 'a', operator: 'Exists' }] }], [{ app: 'a' }]],
  ['sidecar', [{ image: 'a' }], [{ name: 'a' }]],
])('the server and zod agree about %s', async (key, good, bad) => {
  for (const value of good) {
    expect(fields[key].safeParse(value).success).toBe(true);
    expect(await stored(Batch, { [key]: value })).toEqual({ [key]: value });
  }
  for (const value of bad) {
    expect(fields[key].safeParse(value).success).toBe(false);
    await expect(stored(Batch, { [key]: value })).rejects.toThrow(`spec.${key}`);
  }
});

test('a selector is replaced whole by an apply, as in a built-in kind', () => {
  const { selector } = Batch.crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties;
  expect(selector).toMatchObject({ description: 'Which Pods.', 'x-kubernetes-map-type': 'atomic' });
});

test('a CRD can embed every schema at once, also in a list of no fixed length', async () => {
  await expect(
    tryCrd(define('All', z.object({ all: z.array(z.object({ ...schemas })) }))),
  ).resolves.toBeDefined();
});

test("two Job templates fit in the 256 KiB annotation that kubectl's client-side apply writes", () => {
  const { crd } = define('Pair', z.object({ a: schemas.JobTemplateSpec, b: schemas.JobTemplateSpec }));
  expect(JSON.stringify(crd).length).toBeLessThan(256 * 1024);
});
