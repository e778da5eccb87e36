import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { formatPlan } from './plan-text.ts';

const step = (action, name, fields) => ({
  action,
  apiVersion: 'v1',
  kind: 'ConfigMap',
  name,
  after: { data: { x: '1' } },
  removes: [],
  takes: [],
  takesFieldsFrom: [],
  warnings: [],
  validated: true,
  ...fields,
});
const format = (steps, full = false) => stripVTControlCharacters(formatPlan(steps, 'server', full));
const diff = (before, after, full) =>
  format([step('update', 'a', { before, after })], full)
    .split('\n')
    .slice(1, -2);

test('warnings, removals and takeovers come before the line for each object', () => {
  const steps = [
    step('create', 'a', { validated: false }),
    step('unchanged', 'b'),
    step('update', 'c', {
      before: { data: { debug: 'true', x: '0' } },
      removes: ['.data.debug'],
      takes: ['helm', 'rival'].map((manager) => ({ field: '.data.x', manager })),
      takesFieldsFrom: ['helm'],
      warnings: ['look out'],
    }),
  ];
  expect(format(steps)).toBe(`ConfigMap c
! warning: look out

ConfigMap c
! removes .data.debug
! takes .data.x from "rival"

! takes over 1 object from "helm"

create ConfigMap a (not yet checked by the server)
unchanged ConfigMap b
update ConfigMap c (taken over from "helm")
@ .data
-  debug: "true"
-  x: "0"
+  x: "1"

Plan for server: 1 to create, 1 to update, 1 unchanged. It removes 1 field. It takes 1 field from other managers. \
It takes over 1 object. See 1 warning at the top.`);
  expect(format(steps, true)).toContain('(not yet checked by the server)\n+data:\n+  x: "1"');
});

test('of a long text, only the lines around the change are shown', () => {
  const text = Array.from({ length: 5000 }, (_, i) => `line ${i + 1}\n`).join('');
  expect(diff({ file: text }, { file: text.replace('line 100\n', 'new\n') })).toEqual([
    '@ .',
    '   file: |',
    '     … line 98',
    '     line 98',
    '     line 99',
    '-    line 100',
    '+    new',
    '     line 101',
    '     line 102',
  ]);
});

test('a change far into a long line is visible, and --full clips nothing', () => {
  const [before, after] = ['old', 'new'].map((word) => ({
    x: `${'a'.repeat(5000)}${word}${'z'.repeat(5000)}`,
  }));
  expect(diff(before, after).slice(1)).toEqual([
    expect.stringMatching(/^- {2}x: …a{40}oldz+… \d+ more characters/),
    expect.stringMatching(/^\+ {2}x: …a{40}newz+… \d+ more characters/),
  ]);
  expect(diff(before, after, true)).toContain(`-  x: ${before.x}`);
});

test('many reworded descriptions of a CRD are counted, and its other changes shown', () => {
  const schema = (description, type) => ({
    properties: {
      ...Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`p${i}`, { description }])),
      description: { type, default: { description } },
    },
  });
  const crd = step('update', 'a', {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    before: schema('old', 'string'),
    after: schema('new', 'object'),
  });
  expect(format([crd]).split('\n').slice(1, -2)).toEqual([
    '@ .properties.description.default',
    '-  description: old',
    '+  description: new',
    '@ .properties.description',
    '-  type: string',
    '+  type: object',
    '@ 30 descriptions in the schema reworded; --full shows them',
  ]);
  expect(format([crd], true)).toContain('@ .properties.p29\n-  description: old');
});

test('a line break in a key cannot make a line of the plan', () => {
  expect(diff({ 'a\nunchanged b': { x: 1 } }, { 'a\nunchanged b': { x: 2 } })[0]).toBe('@ .a\\nunchanged b');
});
