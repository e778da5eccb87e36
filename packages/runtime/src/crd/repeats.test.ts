import { expect, test } from 'vitest';
import { toRe2 } from './patterns.ts';

test.each(['{1,30}', '{0,30}', '{10}', '{25}', '{12,21}', '{20,}', '{1,30}?'])(
  'a repeat that is split matches the same strings: %s',
  (repeat) => {
    const source = `^(a{1,100}b)${repeat}$`;
    const { pattern, flaw } = toRe2(source);
    expect(flaw).toBeUndefined();
    expect(pattern).not.toMatch(/\)\{(\d+,)?(1[1-9]|[2-9]\d)/);
    for (let count = 0; count < 35; count++) {
      const text = 'aab'.repeat(count);
      expect(new RegExp(pattern).test(text), text).toBe(new RegExp(source).test(text));
    }
  },
);
