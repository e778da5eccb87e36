// Who should hold which bucket. Only a bucket's Lease says who does, so a roster that is out of date costs time, and
// never makes a second holder.
import { crc32 } from 'node:zlib';
import { isRecord } from '../../util/options.ts';

export interface Member {
  /** Also the holder of its buckets' Leases. A replica that has dropped out joins again under a new one. */
  readonly identity: string;
  readonly leaseDurationSeconds: number;
  readonly buckets: readonly number[];
  /** It is stopping, and stays on the roster while it may still write. */
  readonly leaving?: true;
}

/** `key` is `namespace/name`, or the name alone. Releases run side by side in an update, so this can never change. */
export function bucketOf(key: string, count: number): number {
  return crc32(key) % count;
}

/** Shares the buckets evenly among the members that stay, and moves as few as it can. */
export function rebalance(members: readonly Member[], count: number): Member[] {
  // Where the buckets do not divide evenly, those that have the most now keep one more.
  const staying = members
    .filter(({ leaving }) => !leaving)
    .sort((a, b) => b.buckets.length - a.buckets.length);
  const quota = (rank: number) => Math.ceil((count - rank) / staying.length);
  const unassigned = new Set(Array(count).keys());
  const kept = staying.map(({ buckets }, rank) =>
    buckets.slice(0, quota(rank)).filter((bucket) => unassigned.delete(bucket)),
  );
  const spare = [...unassigned];
  for (const [rank, buckets] of kept.entries())
    buckets.push(...spare.splice(0, quota(rank) - buckets.length));
  return members.map((member) => ({
    ...member,
    buckets: kept[staying.indexOf(member)]?.sort((a, b) => a - b) ?? [],
  }));
}

/** The newest member leads. In a rolling update it runs the new release, and only the leader extends the CRDs. */
export function leaderOf(members: readonly Member[]): Member | undefined {
  return members.findLast(({ leaving }) => !leaving);
}

/** A roster that has been edited into something else counts as empty, and the replicas join again. */
export function parseRoster(text = '[]'): Member[] {
  const isMember = (value: unknown) =>
    isRecord(value) &&
    typeof value['identity'] === 'string' &&
    Number.isInteger(value['leaseDurationSeconds']) &&
    Array.isArray(value['buckets']);
  try {
    const members = JSON.parse(text) as Member[];
    return members.every(isMember) ? members : [];
  } catch {
    return [];
  }
}
