import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const { panels } = JSON.parse(readFileSync('deploy/monitoring/dashboard.json', 'utf8'));

test('each panel says in a sentence what it shows', () => {
  const silent = panels.filter(
    ({ type, description = '' }) => type !== 'row' && !/^.{30,}\.$/.test(description),
  );
  expect(silent.map(({ title }) => title)).toEqual([]);
  expect(new Set(panels.map(({ id }) => id)).size).toBe(panels.length);
});

test('the first row says whether all is well, in figures that change colour', () => {
  const [first, ...rest] = panels.toSorted((a, b) => a.gridPos.y - b.gridPos.y);
  expect(first).toMatchObject({ type: 'row', title: 'Is it healthy?', collapsed: false });
  const figures = rest.slice(
    0,
    rest.findIndex(({ type }) => type === 'row'),
  );
  expect(new Set(figures.map(({ type }) => type))).toEqual(new Set(['stat']));
  for (const { title, fieldConfig } of figures)
    expect(fieldConfig.defaults.thresholds.steps.length, title).toBeGreaterThan(1);
});
