// Handles what users' code throws, which can be anything: a frozen error, a getter that throws, a revoked Proxy.

const MAX_TEXT = 16_384;
const MAX_DEPTH = 6;
const MAX_VALUES = 500;

/**
 * A bounded copy that can be read, logged and kept without any risk. pino writes a mark into whatever has a `message`,
 * so logging the original throws if that is frozen, as a condition from a cached object is.
 */
export function safeCopyOf(thrown: unknown): Error {
  const copy = copyOf(thrown, 0, { left: MAX_VALUES });
  if (copy instanceof Error) return copy;
  const message = typeof copy === 'object' && copy !== null ? 'an object that is not an Error' : String(copy);
  return Object.assign(
    new Error(message),
    { stack: undefined },
    typeof copy === 'object' && { thrown: copy },
  );
}

function copyOf(value: unknown, depth: number, budget: { left: number }): unknown {
  if (typeof value === 'string') return value.slice(0, MAX_TEXT);
  if (typeof value === 'function') return undefined;
  if (typeof value === 'symbol' || typeof value === 'bigint') return value.toString();
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_DEPTH || budget.left <= 0) return '[cut]';
  const read = (key: string) => {
    budget.left--;
    try {
      return copyOf(Reflect.get(value, key), depth + 1, budget);
    } catch {
      return '[unreadable]';
    }
  };
  try {
    if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
    const { kind, metadata } = value as { kind?: unknown; metadata?: { name?: unknown } };
    if (kind === 'Secret' && metadata) return `[the Secret ${String(metadata.name).slice(0, 253)}]`;
    // Such a method often hides a credential, and the logger would have called it.
    const { toJSON } = value as { toJSON?: unknown };
    if (typeof toJSON === 'function' && !(value instanceof Error))
      return copyOf(toJSON.call(value), depth + 1, budget);
    const copy = value instanceof Error ? emptyCopyOf(value, read) : Array.isArray(value) ? [] : {};
    for (const key of Object.keys(value)) {
      if (budget.left > 0 && !Object.hasOwn(copy, key)) define(copy, key, read(key), true);
    }
    return copy;
  } catch {
    return '[unreadable]';
  }
}

/** With the properties of an error that are not enumerable. The constructor is kept for its name, which pino logs. */
function emptyCopyOf(error: Error, read: (key: string) => unknown): Error {
  const text = (key: string) => {
    const value = read(key);
    return typeof value === 'string' ? value : '';
  };
  const copy = error instanceof AggregateError ? new AggregateError([]) : new Error();
  define(copy, 'constructor', Object.getPrototypeOf(error).constructor, false);
  for (const key of ['message', 'stack', 'name']) define(copy, key, text(key), false);
  if ('cause' in error) define(copy, 'cause', read('cause'), false);
  if (copy instanceof AggregateError) copy.errors = [read('errors')].flat();
  return copy;
}

function define(target: object, key: string, value: unknown, enumerable: boolean): void {
  Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
}

/** The first error that passes the test, in the chain of causes: handlers wrap what they catch. */
export function findCause(thrown: unknown, test: (error: Error) => boolean): Error | undefined {
  try {
    for (let error = thrown, depth = 0; error instanceof Error && depth < 8; error = error.cause, depth++) {
      if (test(error)) return error;
    }
  } catch {
    // Whatever cannot be read is none of the errors that we look for.
  }
  return undefined;
}

/** For the result of a callback that must not be async. Left alone, its rejection would end the process. */
export function notAsync<T>(result: T): T {
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new TypeError('This function must not be async: nothing waits for its promise.');
}

const reported = new WeakSet<object>();

/** Notes that the log has told of this error, or of one just like it, so that nobody repeats it. */
export function markReported(error: unknown): void {
  if (error instanceof Error) reported.add(error);
}

export function wasReported(error: Error): boolean {
  return reported.has(error);
}
