import { expect, test } from 'vitest';
import { withFaults } from './outside-calls.ts';

function wrapped(fake) {
  const names = [];
  const intercept = (call) => (names.push(call.name), call.answer());
  return { names, fake: withFaults(fake, { promising: new Set(), assertAlive() {}, intercept }) };
}

test('each method that returns a promise is a fault point, however the fake is built', async () => {
  class Cloud {
    #records = new Set();
    buckets = Object.freeze({ create: (name) => Promise.resolve(name) });
    sizes = new Map([['small', 1]]);
    async add(name) {
      await this.log();
      this.#records.add(name);
    }
    async log() {}
    count() {
      return this.#records.size;
    }
  }
  const { fake, names } = wrapped(Object.freeze(new Cloud()));
  await fake.add('a');
  expect([await fake.buckets.create('b'), fake.count(), fake.sizes.get('small')]).toEqual(['b', 1, 1]);
  expect(fake).toBeInstanceOf(Cloud);
  expect(names).toEqual(['add', 'buckets.create']);
});

test('a lone function can be wrapped, and anything else is refused', async () => {
  const { fake, names } = wrapped(async function notify() {});
  await fake();
  expect(names).toEqual(['notify']);
  expect(() => wrapped(undefined)).toThrow('withFaults takes an object with async methods, or a function');
});
