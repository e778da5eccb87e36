import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineSplitter } from './lines.ts';

const seeded = { seed: 4, numRuns: 500 };
const lines = fc.array(fc.string({ unit: 'binary' }).map((line) => line.replaceAll('\n', '')));
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
const isBlank = (line) => !line.trim();

/** Feeds `text` in chunks of these sizes, over and over, and wipes each chunk once it has been taken. */
function split(text, chunkSizes, maxBytes) {
  const found = [];
  const take = lineSplitter(
    maxBytes,
    (line) => found.push(line),
    (problem) => new RangeError(problem),
  );
  const bytes = Buffer.from(text);
  try {
    for (let at = 0, i = 0; at < bytes.length; i++) {
      const chunk = bytes.subarray(at, (at += chunkSizes[i % chunkSizes.length]));
      take(chunk);
      chunk.fill(0);
    }
  } catch (error) {
    return { found, error };
  }
  return { found };
}

test('gives the same whole lines wherever the chunks are cut, and never an unfinished one', async () => {
  await fc.assert(
    fc.property(lines, sizes, (sent, chunkSizes) => {
      const whole = sent.slice(0, -1).filter((line) => !isBlank(line));
      expect(split(sent.join('\n'), chunkSizes, 1000)).toEqual({ found: whole });
    }),
    seeded,
  );
});

test('gives each line up to the first that is past the limit, finished or not, and refuses that one', async () => {
  await fc.assert(
    fc.property(lines, sizes, fc.integer({ min: 1, max: 40 }), (sent, chunkSizes, maxBytes) => {
      const tooLong = sent.findIndex((line) => Buffer.byteLength(line) > maxBytes);
      const { found, error } = split(sent.join('\n'), chunkSizes, maxBytes);
      expect(found).toEqual(sent.slice(0, tooLong).filter((line) => !isBlank(line)));
      expect(error instanceof RangeError).toBe(tooLong >= 0);
    }),
    seeded,
  );
});

test('takes a long line that comes a byte at a time', () => {
  const line = 'é'.repeat(2 ** 15);
  expect(split(`${line}\n`, [1], 2 ** 16).found[0] === line).toBe(true);
});
