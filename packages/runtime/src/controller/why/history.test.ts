import { expect, test } from 'vitest';
import { History } from './history.ts';

const causes = [{ type: 'object' }];
const subject = (object) => ({ controller: 'maps', kind: 'ConfigMap', object });

test('an object keeps its last five reconciles, and is found by its name with or without the namespace', () => {
  const history = new History();
  for (let attempt = 1; attempt <= 7; attempt++) history.add(subject('shop/a'), { attempt, causes });
  history.add(subject('shop/ba'), { attempt: 1 });
  for (const name of ['a', 'shop/a']) {
    const found = history.recent(name).map(({ reconciles }) => reconciles.map(({ attempt }) => attempt));
    expect(found).toEqual([[3, 4, 5, 6, 7]]);
  }
});

test('retries do not push out the reconcile that they repeat', () => {
  const history = new History();
  for (let attempt = 1; attempt <= 9; attempt++)
    history.add(subject('a'), { attempt, causes: attempt === 1 ? causes : [{ type: 'retry' }] });
  expect(history.recent('a')[0].reconciles.map(({ attempt }) => attempt)).toEqual([1, 6, 7, 8, 9]);
});

test('when it is full, the objects that were reconciled longest ago are forgotten', () => {
  const history = new History();
  const record = { causes, error: 'x'.repeat(9972) };
  for (let i = 0; i < 1000; i++) for (const name of [`n${i}`, 'busy']) history.add(subject(name), record);
  const kept = Array.from({ length: 1000 }, (_, i) => i).filter((i) => history.recent(`n${i}`).length > 0);
  expect([kept.length, kept.at(-1)]).toEqual([194, 999]);
  expect(
    history
      .recent()
      .map(({ object }) => object)
      .slice(0, 2),
  ).toEqual(['busy', 'n999']);
  expect(history.recent()).toHaveLength(10);
});
