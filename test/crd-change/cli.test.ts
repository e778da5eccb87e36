import { defineResource } from '@belay/runtime';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { z } from 'zod';
import { belay, scratch } from '../cli/support.ts';

const crd = (kind, fields) => {
  const names = { apiVersion: 'example.com/v1', kind, plural: `${kind.toLowerCase()}s`, namespaced: true };
  return stringify(defineResource({ ...names, spec: z.object(fields) }).crd);
};
const text = z.string().optional();
const files = {
  'old/disk.yaml': crd('Disk', { legacy: text }),
  'old/tape.yaml': crd('Tape', {}),
  'new.yaml': [crd('Disk', { zone: z.string() }), crd('Tape', {}), 'apiVersion: v1\nkind: Service\n'].join(
    '---\n',
  ),
};
const compare = (...args) => belay(['compare-crds', ...args], { cwd: scratch(files).path });

test('a narrowing is printed with its path and consequence, and fails the command', async () => {
  const { code, output } = await compare('--from', 'old', '--to', 'new.yaml').ended;
  expect(output).toContain('  narrowing  v1 .spec.legacy is removed: stored values are lost\n');
  expect(output).toContain('  narrowing  v1 .spec.zone is now required: existing objects may be invalid\n');
  expect(output).toContain('  safe       v1 .spec.zone is added\n');
  expect(output).toContain('tapes.example.com is unchanged');
  expect(code).toBe(1);
});

test('additions and allowed narrowings pass, and an allowance that matches nothing is named', async () => {
  const allow = ['.spec.legacy', '.spec.gone'].map((path) => `--allow=disks.example.com:${path}`);
  const run = compare('--from', 'old/disk.yaml', '--to', '-', ...allow);
  run.child.stdin.end([crd('Disk', { zone: text }), crd('Tape', {})].join('---\n'));
  const { code, output } = await run.ended;
  expect(output).toContain('Changes: 0 narrowing, 1 allowed, 2 safe.');
  expect(output).toContain('--allow disks.example.com:.spec.gone matches no narrowing');
  expect(code).toBe(0);
});

test('a CRD that the later release lacks fails the command', async () => {
  expect(await compare('--from', 'old', '--to', 'old/disk.yaml').ended).toEqual({
    code: 1,
    output: expect.stringContaining('tapes.example.com\n  narrowing  CRD is removed'),
  });
});
