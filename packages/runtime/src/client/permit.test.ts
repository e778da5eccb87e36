import { expect, test } from 'vitest';
import { Permit } from './permit.ts';

const signals = (permit) => [permit.revokedSignal.aborted, permit.abortedSignal.aborted];

test('a revoked permit refuses writes and spares requests in flight; an aborted one cuts those off too', () => {
  const permit = new Permit();
  permit.assertGranted();
  permit.revoke(new Error('gone'));
  expect([permit.state, ...signals(permit)]).toEqual(['revoked', true, false]);
  permit.abort(new Error('timed out'));
  expect([permit.state, ...signals(permit)]).toEqual(['aborted', true, true]);
  permit.revoke(new Error('late'));
  expect(permit.state).toBe('aborted');
  expect(() => permit.assertGranted()).toThrow('gone');
});

test('a write needs every link of the chain, and a link takes nothing from its parent', () => {
  let leading = true;
  const lease = { assertGranted: () => expect(leading, 'deposed').toBe(true) };
  const manager = new Permit(lease);
  const [first, second] = [new Permit(manager), new Permit(manager)];
  first.abort(new Error('timed out'));
  second.assertGranted();
  leading = false;
  expect(() => second.assertGranted()).toThrow('deposed');
});
