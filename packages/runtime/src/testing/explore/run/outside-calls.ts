// `withFaults`: does for calls to a fake of an outside service what the fault proxy does for requests to the server.
import { isPromise } from 'node:util/types';
import { getOrCreate } from '../../../util/maps.ts';
import { show } from '../../../util/options.ts';

/** One call in the explorer's hands. Left alone, it goes on to the fake. */
export class OutsideCall {
  /** The method, such as `buckets.create`. */
  readonly name: string;
  /** What the caller gets in place of the fake's answer. */
  error: Error | undefined;
  readonly #invoke: () => unknown;
  #answer: Promise<unknown> | undefined;

  constructor(name: string, invoke: () => unknown) {
    this.name = name;
    this.#invoke = invoke;
  }

  /** Calls the fake, once, without telling the caller. Resolves to whether it succeeded. */
  forward(): Promise<boolean> {
    return this.answer().then(
      () => true,
      () => false,
    );
  }

  answer(): Promise<unknown> {
    return (this.#answer ??= new Promise((resolve) => resolve(this.#invoke())));
  }
}

interface CallInterceptor {
  /** The methods that are not declared `async`, but have been seen to return a promise. All runs share it. */
  readonly promising: Set<string>;
  /** Throws if the process has ended, and so must leave the fake alone: the next run may be using it. */
  assertAlive(): void;
  intercept(call: OutsideCall): Promise<unknown>;
}

export function withFaults<Fake extends object>(fake: Fake, interceptor: CallInterceptor): Fake {
  if (!isWrappable(fake))
    throw new TypeError(`withFaults takes an object with async methods, or a function, not ${show(fake)}.`);
  return wrap(fake, '', undefined, interceptor) as Fake;
}

function wrap(real: object, path: string, owner: unknown, interceptor: CallInterceptor): object {
  const name = path || (typeof real === 'function' && real.name) || 'the fake';
  const members = new Map<unknown, Map<string, object>>();

  function apply(args: unknown[]): unknown {
    // `this` is the fake itself, so its private fields work, and its calls to its own methods are no fault points.
    const invoke = (): unknown => Reflect.apply(real as () => unknown, owner, args);
    if (real.constructor.name === 'AsyncFunction' || interceptor.promising.has(name))
      return interceptor.intercept(new OutsideCall(name, invoke));
    interceptor.assertAlive();
    const result = invoke();
    if (!isPromise(result)) return result;
    interceptor.promising.add(name);
    return interceptor.intercept(new OutsideCall(name, () => result));
  }

  // The target is a blank, because a Proxy may not show anything but the real members of a frozen target.
  return new Proxy(typeof real === 'function' ? () => {} : {}, {
    apply: (_, __, args) => apply(args),
    get(_, key) {
      const member: unknown = Reflect.get(real, key);
      if (typeof key === 'symbol' || key in Object.prototype || !isWrappable(member)) return member;
      if (typeof real === 'function' && key in Function.prototype) return member;
      const byKey = getOrCreate(members, member, () => new Map<string, object>());
      return getOrCreate(byKey, key, () => wrap(member, path ? `${path}.${key}` : key, real, interceptor));
    },
    set: (_, key, value) => Reflect.set(real, key, value),
    deleteProperty: (_, key) => Reflect.deleteProperty(real, key),
    has: (_, key) => key in real,
    ownKeys: () => Reflect.ownKeys(real),
    getPrototypeOf: () => Reflect.getPrototypeOf(real),
    getOwnPropertyDescriptor(_, key) {
      const descriptor = Reflect.getOwnPropertyDescriptor(real, key);
      return descriptor && { ...descriptor, configurable: true };
    },
  });
}

/** A function, or a group of them such as `cloud.buckets`. Maps, arrays, dates and promises are the fake's data. */
function isWrappable(value: unknown): value is object {
  return typeof value === 'function' || Object.prototype.toString.call(value) === '[object Object]';
}
