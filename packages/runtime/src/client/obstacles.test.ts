import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findObstacles } from './obstacles.ts';

const fields = Array.from({ length: 40 }, (_, i) => ({ path: ['spec', `f${i}`], name: `f${i}`, parts: [] }));
const objection = (message) => ({ field: 'spec', message });

test('exactly the fields in the way are removed, though others must stay', async () => {
  const picks = fc.shuffledSubarray(fields, { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(picks, fc.integer({ min: 1, max: 3 }), async (some, howMany) => {
    const [inTheWay, needed] = [some.slice(0, howMany), some.slice(3)];
    const { remove } = await findObstacles(fields, async (removed) => [
      ...inTheWay.filter((each) => !removed.includes(each)).map(({ name }) => objection(`${name} clashes`)),
      ...needed.filter((each) => removed.includes(each)).map(({ name }) => objection(`${name} is immutable`)),
    ]);
    expect(new Set(remove)).toEqual(new Set(inTheWay));
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a required field whose absence hides the objection is not taken for the obstacle', async () => {
  const [required, inTheWay] = [fields[0], fields[30]];
  const { remove } = await findObstacles(fields, async (removed) => {
    if (removed.includes(required)) return [objection('Required value')];
    return removed.includes(inTheWay) ? [] : [objection('clash')];
  });
  expect(remove).toEqual([inTheWay]);
});

test('an objection that no removal answers is found with two questions, and reported alone', async () => {
  const asked = new Set();
  const result = await findObstacles(fields, async (removed) => {
    asked.add(removed.length);
    return [...(removed.length > 0 ? [] : [objection('clash')]), objection('immutable')];
  });
  expect([result, asked.size]).toEqual([{ causes: [objection('immutable')] }, 2]);
});
