// The comparison and the join, on generated schemas. Values are judged by the validator that checks defaults, which
// shares no code with either, and which also refuses a field that the server would prune.
import { kinds } from '@belay/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareCrds, narrowingsOf } from '../../packages/runtime/src/crd/change/compare.ts';
import { joinCrds } from '../../packages/runtime/src/crd/change/join.ts';
import { problemWith, withDefaults } from '../../packages/runtime/src/crd/defaults.ts';
import { connect, unique } from '../install/fixtures.ts';
import { releases, specFor } from './arbitraries.ts';

const seed = 15;
const schemaIn = (spec) => spec.versions[0].schema.openAPIV3Schema.properties.spec;
const join = (live, wanted) => schemaIn(joinCrds(specFor(live), specFor(wanted)).spec);
const narrowings = (before, after) => narrowingsOf(compareCrds(specFor(before), specFor(after)));
const problem = (value, schema) => problemWith(withDefaults(value, schema), schema);
const holds = (loose, check) =>
  fc.assert(fc.property(releases({ loose }), check), { seed, numRuns: 350, endOnFailure: true });

test('the join keeps and accepts every value of either release', async () => {
  await holds(true, ({ first, second }) => {
    const joined = join(first.schema, second.schema);
    for (const value of [...first.values, ...second.values]) expect(problem(value, joined)).toBeUndefined();
  });
});

test('the join narrows the live schema by nothing but added defaults', async () => {
  await holds(false, ({ first, second }) => {
    const found = narrowings(first.schema, join(first.schema, second.schema));
    expect(found.filter(({ effect }) => effect !== 'value-added')).toEqual([]);
  });
});

test('a schema joined with itself is the same, and no restart or rollback changes what a join allows', async () => {
  await holds(true, ({ first, second }) => {
    expect(join(first.schema, structuredClone(first.schema))).toEqual(first.schema);
    expect(compareCrds(specFor(first.schema), specFor(structuredClone(first.schema)))).toEqual([]);
    const joined = join(first.schema, second.schema);
    expect(join(joined, second.schema)).toEqual(joined);
    expect(compareCrds(specFor(joined), specFor(join(joined, first.schema)))).toEqual([]);
  });
});

test('whenever a value would be pruned or refused, the comparison says so', async () => {
  let harmed = 0;
  await holds(true, ({ first, second }) => {
    // Field by field, so that one narrowing does not stand in for another that was missed.
    for (const [name, before] of Object.entries(first.schema.properties ?? {})) {
      const after = second.schema.properties?.[name];
      const values = first.values.filter((value) => name in value).map((value) => value[name]);
      if (!after || !values.some((value) => problem(value, after))) continue;
      harmed++;
      expect(
        narrowings(before, after)
          .map(({ effect }) => effect)
          .join(),
      ).toMatch(/data-lost|invalid/);
    }
  });
  expect(harmed).toBeGreaterThan(100);
});

test('the server accepts the join of two CRDs that it accepts', async () => {
  const client = connect();
  const group = `${unique('join')}.example.com`;
  const tryOut = (schema) =>
    client.create(
      kinds.CustomResourceDefinition,
      { metadata: { name: `disks.${group}` }, spec: specFor(schema, group) },
      { dryRun: true },
    );
  await fc.assert(
    fc.asyncProperty(releases({ loose: true }), async ({ first, second }) => {
      await tryOut(join(first.schema, second.schema));
    }),
    { seed, numRuns: 60 },
  );
});
