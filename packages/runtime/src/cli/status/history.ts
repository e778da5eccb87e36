import prettyMilliseconds from 'pretty-ms';
import type { ObjectHistory } from '../../controller/why/history.ts';
import {
  describeCause,
  describeOutcome,
  describeWrites,
  type ReconcileRecord,
} from '../../controller/why/record.ts';
import { block, duration, type Row } from './layout.ts';

/** The last few reconciles of the objects that were asked for by name. */
export function describeHistory(history: readonly ObjectHistory[] | undefined, now: number): string[] {
  if (!history) return ['This manager keeps no history of reconciles. A newer version of Belay does.'];
  if (history.length === 0)
    return [
      'This manager remembers no reconcile of that name. It forgets the oldest, and all when it restarts.',
    ];
  return history.flatMap(({ kind, object, controller, reconciles }) => [
    `The last reconciles of ${kind} ${object} (controller ${controller}), oldest first:`,
    ...reconciles.map((record, i) => {
      const { phase, startedAt, uid, attempt } = record;
      const heading = `${phase} at ${startedAt}, ${duration(now - Date.parse(startedAt))} ago`;
      return block(attempt > 1 ? `${heading}, attempt ${attempt}` : heading, [
        ['uid', uid === reconciles[i - 1]?.uid ? undefined : uid],
        ...rowsOf(record),
      ]);
    }),
  ]);
}

/** A line for each of the objects that were reconciled last, which shows at a glance what keeps a manager busy. */
export function describeLatest(history: readonly ObjectHistory[] | undefined, now: number): string[] {
  if (!history?.length) return [];
  const lines = history.map(({ kind, object, controller, reconciles }) => {
    const { startedAt, causes } = reconciles.at(-1)!;
    const when = `${duration(now - Date.parse(startedAt))} ago`;
    return `  ${kind} ${object} (controller ${controller}), ${when}, because ${causes.map(describeCause).join('; ')}`;
  });
  return [
    ['Reconciled most recently. Add a name to the command for its last few reconciles.', ...lines].join('\n'),
  ];
}

function rowsOf(record: ReconcileRecord): Row[] {
  const { causes, durationMs, requeueAfterMs, error } = record;
  const delay = requeueAfterMs === undefined ? '' : ` in ${prettyMilliseconds(requeueAfterMs)}`;
  return [
    ['because', causes.map(describeCause).join('\n')],
    ['writes', describeWrites(record).join('\n') || 'none'],
    ['ended', `after ${durationMs} ms: ${describeOutcome(record)}${delay}`],
    ['error', error],
  ];
}
