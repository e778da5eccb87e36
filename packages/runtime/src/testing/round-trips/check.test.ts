import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineResource } from '../../crd/resource.ts';
import { defineVersion } from '../../webhooks/conversion/define.ts';
import { conditionsSchema, referenceSchema } from '../../zod.ts';
import { checkRoundTrips } from './check.ts';

const common = {
  source: z.discriminatedUnion('type', [
    z.object({ type: z.literal('git'), url: z.url(), depth: z.number().gt(0).nullable() }),
    z.object({ type: z.literal('mail'), from: z.email(), id: z.uuid(), ip: z.ipv4(), at: z.iso.datetime() }),
  ]),
  pod: referenceSchema.optional(),
  port: z.union([z.int(), z.string()]).default(80),
};
const Timer = defineResource({
  apiVersion: 'example.com/v1',
  kind: 'Timer',
  plural: 'timers',
  namespaced: true,
  spec: z.object({ minutes: z.int().min(0).max(1000), ...common }),
  status: z.object({ conditions: conditionsSchema.optional() }),
});
const scaled = (value, by) => value && Math.floor(value * by);
const v2 = (overrides) =>
  defineVersion(Timer, {
    version: 'v2',
    spec: z.object({
      every: z.object({ seconds: z.int().min(0).max(60_000) }),
      tags: z.array(z.string()).optional(),
      ...common,
    }),
    toHub: ({ spec }) => ({ spec: { ...spec, minutes: scaled(spec?.every?.seconds, 1 / 60) } }),
    fromHub: ({ spec }) => ({ spec: { ...spec, every: { seconds: scaled(spec?.minutes, 60) } } }),
    ...overrides,
  });

test('right converters pass, and the fields that needed annotations are named', async () => {
  expect(await checkRoundTrips(v2())).toEqual({ kept: ['v2 .spec.every.seconds', 'v2 .spec.tags'] });
});

test.each([
  [
    'forgets a unit',
    ({ spec }) => ({ spec: { ...spec, every: { seconds: spec?.minutes } } }),
    /disagree: \.spec\.every\.seconds/,
  ],
  ['leaves out a required field', ({ spec }) => ({ spec }), /not valid: spec lacks 'every'/],
  [
    'counts on a required field',
    ({ spec }) => ({ spec: { ...spec, every: { seconds: spec.minutes.valueOf() * 60 } } }),
    /fails on the partial object/,
  ],
])('a converter that %s is found, with an object and the seed', async (_, fromHub, message) => {
  const error = await checkRoundTrips(v2({ fromHub }), { seed: 7 }).catch((error) => error);
  expect(error.message).toMatch(message);
  expect(error.message).toContain('with seed 7: {"spec"');
});

test('a check that could try no object fails', async () => {
  await expect(checkRoundTrips(v2(), { runs: 2, filter: () => false })).rejects.toThrow(/too few/);
});

test("a field that is kept inside a map is named once, whatever the map's keys", async () => {
  const specWith = (fields) => z.object({ hosts: z.record(z.string(), z.object(fields)) });
  const names = { apiVersion: 'example.com/v1', kind: 'Pool', plural: 'pools', namespaced: true };
  const same = (object) => object;
  const version = defineVersion(defineResource({ ...names, spec: specWith({ port: z.int() }) }), {
    version: 'v2',
    spec: specWith({ port: z.int(), weight: z.int().optional() }),
    toHub: same,
    fromHub: same,
  });
  expect(await checkRoundTrips(version)).toEqual({ kept: ['v2 .spec.hosts.*.weight'] });
});
