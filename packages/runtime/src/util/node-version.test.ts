import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { problemWithNode } from './node-version.ts';

test.for(['22.18.0', '22.22.3', '24.3.0', '24.16.0', '25.0.0', '26.1.0'])(
  'Node %s is accepted',
  (version) => {
    expect(problemWithNode(version)).toBeUndefined();
  },
);

test.for(['20.20.0', '22.9.0', '22.17.1', '23.11.1'])('Node %s is refused by name', (version) => {
  expect(problemWithNode(version)).toContain(`this is ${version}.`);
});

test('an early Node 24 goes on working, with one warning', () => {
  using warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  for (const version of ['24.2.0', '24.0.0']) expect(problemWithNode(version)).toBeUndefined();
  expect(warn.mock.calls).toEqual([[expect.stringContaining('this is 24.2.0.')]]);
});

test.for(['package.json', 'templates/operator/package.json.tmpl', 'templates/sidecar/package.json.tmpl'])(
  '%s declares the versions that are accepted',
  (file) => {
    const { engines } = JSON.parse(readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8'));
    expect(engines.node).toBe('^22.18.0 || >=24.3.0');
  },
);
