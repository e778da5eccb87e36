import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { prepareInstall } from '@belay/runtime';
import { expect, inject, test } from 'vitest';
import { stringify } from 'yaml';
import { unique } from '../install/fixtures.ts';
import { stage } from '../support/cluster.ts';
import { belay, RUNTIME, scratch } from './support.ts';

const object = (properties, more) => ({ type: 'object', properties, ...more });
const string = { type: 'string' };
const intOrString = { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, { type: 'string' }] };
const freeForm = { 'x-kubernetes-preserve-unknown-fields': true };
const version = (name, schema, more) => ({
  name,
  served: true,
  storage: true,
  schema: { openAPIV3Schema: schema },
  ...more,
});

function crd(kind, versions, { group = 'example.com', scope = 'Namespaced' } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: Array.isArray(versions) ? versions : [version('v1', versions)],
    },
  };
}
const yamlOf = (...crds) =>
  crds.map((each) => stringify(each, { aliasDuplicateObjects: false })).join('---\n');

const SLY = '*/ throw new Error("ran"); /*';
const routeSchema = object(
  {
    metadata: object({ name: { type: 'string', maxLength: 20 } }),
    spec: object(
      {
        host: { type: 'string', description: `Matches /api/*/pods.\r\n${SLY}\u2028\n@ts-expect-error` },
        weight: { type: 'integer', default: 1 },
        rules: {
          type: 'array',
          items: object(
            { mode: { type: 'string', enum: ['a', `'"\\\n`], default: 'a' } },
            { required: ['mode'] },
          ),
        },
        ports: { type: 'array', items: intOrString },
        limits: { type: 'object', additionalProperties: intOrString },
        notes: { type: 'array', nullable: true, items: { type: 'string', nullable: true } },
        anything: { ...freeForm, default: SLY },
        open: object({ known: { type: 'boolean' } }, freeForm),
        manifest: { type: 'object', 'x-kubernetes-embedded-resource': true, ...freeForm },
        odd: object(
          Object.fromEntries(
            ['a-b', 'aB', 'a.b', '2', '', "it's", 'new', '__proto__', SLY].map((name, i) => [
              name,
              object({ [`n${i}`]: string }),
            ]),
          ),
        ),
      },
      { required: ['host'], oneOf: [{ required: ['host'] }] },
    ),
    status: object({ ready: { type: 'boolean' } }),
  },
  { required: ['spec'], description: SLY },
);

/** What the compiler says about the TypeScript files in a folder. */
function compile({ path, write }) {
  const compilerOptions = {
    noEmit: true,
    customConditions: ['belay-source'],
    typeRoots: [join(RUNTIME, 'node_modules/@types')],
  };
  write('package.json', '{ "type": "module" }');
  write(
    'tsconfig.json',
    JSON.stringify({ extends: join(RUNTIME, '../../tsconfig.base.json'), compilerOptions }),
  );
  return new Promise((resolve) =>
    execFile(join(RUNTIME, 'node_modules/.bin/tsc'), ['-p', path], (error, output) =>
      resolve(output || error?.message || ''),
    ),
  );
}

test('the types accept what the server accepts, and refuse the rest', async () => {
  const folder = scratch({
    'crds/a.yaml': yamlOf(
      crd('Route', routeSchema),
      crd('RouteSpec', object({}, freeForm), { scope: 'Cluster' }),
      crd('Gateway', object({ one: string }), { group: 'one.example.com' }),
      crd('Gateway', object({ two: string }), { group: 'two.example.com' }),
      ...['class', 'my-kind', 'Partial', 'belay'].map((kind) => crd(kind, { type: 'object' })),
    ),
    'use.ts': `
      import type { Client, HandleOf, ObjectOf } from '@belay/runtime';
      import * as kinds from './out/kinds.ts';
      const { Route, RouteSpec } = kinds;
      type Same<A, B> = [A, B] extends [B, A] ? true : false;

      export async function use(client: Client, route: HandleOf<typeof Route>, free: ObjectOf<typeof RouteSpec>) {
        const { spec, status, metadata } = route.object;
        [metadata.uid, metadata.namespace, metadata.labels?.['a'] ?? ''] satisfies string[];
        true satisfies Same<typeof spec.weight, number>;
        true satisfies Same<NonNullable<typeof spec.rules>[number]['mode'], 'a' | \`'"\\\\\\n\`>;
        true satisfies Same<typeof spec.ports, readonly (number | string)[] | undefined>;
        true satisfies Same<NonNullable<typeof spec.limits>[string], number | string>;
        true satisfies Same<typeof spec.notes, readonly (string | null)[] | null | undefined>;
        true satisfies Same<typeof spec.anything, unknown>;
        true satisfies Same<NonNullable<typeof status>['ready'], boolean | undefined>;
        [spec.odd?.['a-b']?.n0, spec.odd?.aB?.n1, spec.odd?.['']?.n4, spec.odd?.new?.n6, spec.manifest?.metadata?.name];
        [free['whatever'], free.metadata.uid.length];
        await route.patchStatus({ status: { ready: true } });
        await client.create(Route, { spec });
        await client.create(Route, { spec: { host: 'a', rules: [{}], open: { known: true, other: 1 } } });
        await client.create(kinds.GatewayTwoExampleCom, { two: 'a' });
        await client.create(kinds['my-kind'], { metadata: { name: 'a' } });

        // @ts-expect-error The host is required.
        await client.create(Route, { spec: {} });
        // @ts-expect-error There is no such field.
        await client.create(Route, { spec: { host: 'a', wieght: 1 } });
        // @ts-expect-error A declared field of an open object keeps its type.
        await client.create(Route, { spec: { host: 'a', open: { known: 1 } } });
        // @ts-expect-error An embedded object needs its kind.
        await client.create(Route, { spec: { host: 'a', manifest: { apiVersion: 'v1' } } });
        // @ts-expect-error This kind is in no namespace.
        free.metadata.namespace satisfies string;
      }`,
  });
  const { code, output } = await belay(['types', '-f', 'crds', '-o', 'out/kinds.ts'], { cwd: folder.path })
    .ended;
  expect(code).toBe(0);
  expect(output).toContain('gateways.one.example.com is exported as GatewayOneExampleCom');
  expect(await compile(folder)).toBe('');

  const file = join(folder.path, 'out/kinds.ts');
  expect(readFileSync(file, 'utf8')).toContain('   * Matches /api/*\\/pods.\n');
  const exported = await import(file);
  expect(new Set(Object.keys(exported))).toEqual(
    new Set(
      'Route RouteSpec GatewayOneExampleCom GatewayTwoExampleCom class my-kind Partial belay'.split(' '),
    ),
  );
  expect(exported.RouteSpec).toEqual({
    apiVersion: 'example.com/v1',
    kind: 'RouteSpec',
    plural: 'routespecs',
    namespaced: false,
  });
});

test('a cluster and standard input give the same module, whose kind works on that cluster', async () => {
  const { admin, create } = await stage();
  const group = `${unique('types')}.example.com`;
  const definition = crd('Route', routeSchema, { group });
  await (await prepareInstall(admin, [definition])).apply();

  const piped = belay(['types', '-f', '-']);
  piped.child.stdin.end(`\uFEFF${yamlOf(definition).replaceAll('\n', '\r\n')}`);
  const fromCluster = (name) => belay(['types', name, '--kubeconfig', inject('kubeconfig')]).ended;
  const [fromInput, byName, byGroup, unknown] = await Promise.all([
    piped.ended,
    ...[`routes.${group}`, group, 'routes'].map(fromCluster),
  ]);
  expect(byName).toEqual(fromInput);
  expect(byGroup).toEqual(fromInput);
  expect(unknown).toMatchObject({ code: 1, output: expect.stringContaining(group) });

  const { Route } = await import(join(scratch({ 'kinds.ts': byName.output }).path, 'kinds.ts'));
  const route = await create(Route, 'a', { spec: { host: 'a', rules: [{}] } });
  expect(route.object.spec).toMatchObject({ weight: 1, rules: [{ mode: 'a' }] });
});

test('--check fails for a stale or missing file and writes nothing, and no foreign file is replaced', async () => {
  const { path, write } = scratch({ 'crd.yaml': yamlOf(crd('Route', routeSchema)), 'mine.ts': 'export {};' });
  const run = (...args) => belay(['types', '-f', 'crd.yaml', ...args], { cwd: path }).ended;
  const read = (name) => readFileSync(join(path, name), 'utf8');

  expect(await run('-o', 'kinds.ts', '--check')).toMatchObject({
    code: 1,
    output: expect.stringContaining('missing'),
  });
  expect(existsSync(join(path, 'kinds.ts'))).toBe(false);
  await run('-o', 'kinds.ts');
  const checkedOut = read('kinds.ts').replaceAll('\n', '\r\n');
  write('kinds.ts', checkedOut);
  expect(await run('-o', 'kinds.ts', '--check')).toEqual({ code: 0, output: '' });

  write('crd.yaml', yamlOf(crd('Route', object({ spec: string }))));
  const [stale, foreign, usage] = await Promise.all([
    run('-o', 'kinds.ts', '--check'),
    run('-o', 'mine.ts'),
    run('--check'),
  ]);
  expect(stale).toMatchObject({ code: 1, output: expect.stringContaining('kinds.ts is stale') });
  expect([foreign.code, usage.code]).toEqual([1, 2]);
  expect([read('kinds.ts'), read('mine.ts')]).toEqual([checkedOut, 'export {};']);
});
