import { expect, test } from 'vitest';
import { symptomOf } from './comparison.ts';

const trial = {
  points: { all: new Map([['start', { reconcile: { object: { metadata: { name: 'db' } } } }]]) },
};
const areAlike = (history, ...paths) =>
  new Set(paths.map((path) => symptomOf(['objects', ...path.split('/')], history, trial))).size === 1;

test('the same damage to two replicas is one symptom, and other damage is another', () => {
  expect(areAlike('same', 'Pod/web-0/spec/nodeName', 'Pod/web-12/spec/nodeName')).toBe(true);
  expect(areAlike('same', 'App/db/status/nodes/db/state', 'App/db/status/nodes/db-2/state')).toBe(true);
  expect(areAlike('same', 'Pod/web-0/spec/nodeName', 'Pod/web-1/spec/hostname')).toBe(false);
  expect(areAlike('same', 'Secret/tls', 'Secret/tls-2fa')).toBe(false);
});

test('keys that edits leave behind in one map are one symptom, and keys that faults damage are not', () => {
  const [team, tier] = ['team', 'tier'].map((key) => `Service/db/metadata/labels/${key}`);
  expect(areAlike('rewritten', team, tier)).toBe(true);
  expect(areAlike('rewritten', team, 'Service/db/metadata/annotations/team')).toBe(false);
  expect(areAlike('rewritten', 'Service/db/spec/type', 'Service/db/spec/ports')).toBe(false);
  expect(areAlike('same', team, tier)).toBe(false);
});
