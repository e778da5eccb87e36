/** Enough to hide a distant server's latency, and few enough to leave it room for other clients. */
const CONCURRENCY = 8;

/**
 * Maps a few items at a time. After a failure it starts no more, waits for those in flight, and throws the error of the
 * earliest item. So no request outlives the call, and the error does not depend on which reply came first.
 */
export async function mapConcurrently<T, R>(
  items: readonly T[],
  map: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  const errors = new Map<number, unknown>();
  const waiting = items.entries();
  async function work(): Promise<void> {
    for (const [index, item] of waiting) {
      if (errors.size > 0) return;
      try {
        results[index] = await map(item, index);
      } catch (error) {
        errors.set(index, error);
      }
    }
  }
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
  if (errors.size > 0) throw errors.get(Math.min(...errors.keys()));
  return results;
}
