import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDurationMs } from './duration.ts';

const seeded = { seed: 4, numRuns: 1000 };
const MS = { ms: 1, s: 1e3, m: 60e3, h: 3600e3, d: 86_400e3 };
const part = fc.record({ quarters: fc.nat(4000), unit: fc.constantFrom(...Object.keys(MS)) });
const parts = fc.array(part, { minLength: 1, maxLength: 5 });
const spell = (all, gap = '') => all.map(({ quarters, unit }) => `${quarters / 4}${unit}`).join(gap);

test('a duration is the sum of its parts', async () => {
  await fc.assert(
    fc.property(parts, fc.constantFrom('', ' '), fc.constantFrom('', ' ', '\r\n'), (all, gap, edge) => {
      const total = all.reduce((sum, { quarters, unit }) => sum + (quarters / 4) * MS[unit], 0);
      expect(parseDurationMs(edge + spell(all, gap) + edge)).toBe(Math.round(total));
    }),
    seeded,
  );
});

test('a stray character or a missing unit refuses the whole, so nothing expires by half a reading', async () => {
  await fc.assert(
    fc.property(
      parts,
      fc.nat(),
      fc.constantFrom(...'-+,ewMé٣'.split('')),
      fc.nat(99),
      (all, place, stray, bare) => {
        const text = spell(all);
        const at = place % (text.length + 1);
        expect(parseDurationMs(text.slice(0, at) + stray + text.slice(at))).toBeUndefined();
        expect(parseDurationMs(`${text}${bare}`)).toBeUndefined();
      },
    ),
    seeded,
  );
});

test('any text gives nothing, or a whole number that is not negative', async () => {
  const unit = fc.constantFrom(...'09.msdh -'.split(''), '9'.repeat(30));
  await fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const ms = parseDurationMs(text) ?? 0;
      return Number.isInteger(ms) && ms >= 0;
    }),
    seeded,
  );
});

test.each(['', ' ', '60', 'h', '.5h', '1s'.repeat(33)])('%j is refused', (text) => {
  expect(parseDurationMs(text)).toBeUndefined();
});
