import { isCalled } from '../../controller/why/history.ts';
import type { QueueReport } from '../../manager/queue-report.ts';
import { printable } from '../terminal.ts';
import { describeBuckets } from './buckets.ts';
import { describeHistory, describeLatest } from './history.ts';
import { block, duration } from './layout.ts';

type Entry = QueueReport['objects'][number];

const REASONS: Record<Entry['reason'], string> = {
  change: 'it changed, or something that it depends on did',
  backlog: 'it was there when the manager started',
  requeue: 'the handler asked for a requeue',
  clamp: 'the handler asked for a time that had already passed, so it is being slowed down',
  echo: 'the handler changed it, and gets to see the result',
  fight: 'it is backing off from a fight with another writer',
  retry: 'the last reconcile failed, and is retried with backoff',
  terminal: 'the handler threw a TerminalError, which is not retried',
};

/** The objects that have failed most come first. */
export function formatStatus({ now, active, buckets, objects, history }: QueueReport, name?: string): string {
  const shown = objects
    .filter(({ object }) => isCalled(object, name))
    .sort((a, b) => b.attempts - a.attempts || a.object.localeCompare(b.object));
  const running = shown.filter(({ state }) => state === 'running').length;
  const failing = shown.filter(({ attempts }) => attempts > 0).length;
  const summary =
    shown.length > 0
      ? `${running} running, ${shown.length - running} waiting; ${failing} failing.`
      : `Nothing${name ? ` called ${name}` : ''} is running or waiting. An object is not listed once its ` +
        'handler has returned nothing, or if no controller selects it.';
  const standby = 'This manager runs nothing now: it is not the leader, or its caches have not synced.';
  const blocks = [
    ...(name ? describeHistory : describeLatest)(history, Date.parse(now)),
    ...shown.map((entry) => describe(entry, Date.parse(now))),
  ];
  if (buckets) return printable([...blocks, summary, describeBuckets(buckets, name)].join('\n\n'));
  return printable([...blocks, active ? summary : `${summary}\n${standby}`].join('\n\n'));
}

function describe(entry: Entry, now: number): string {
  const { kind, object, controller, uid, attempts, lastError, reason } = entry;
  return block(`${kind} ${object} (controller ${controller})`, [
    ['uid', uid],
    ['attempts', attempts > 0 ? `${attempts} failed in a row` : 'none failed'],
    ['last error', lastError],
    ['next run', nextRun(entry, now)],
    ['because', REASONS[reason] ?? reason],
  ]);
}

function nextRun({ state, nextRun: at = '' }: Entry, now: number): string {
  switch (state) {
    case 'running':
      return 'running now';
    case 'ready':
      return 'as soon as a worker is free';
    case 'throttled':
      return "when the controller's limit on retries per second allows";
    case 'parked':
      return 'when the object changes';
    case 'waiting':
      return `in ${duration(Date.parse(at) - now)}, at ${at}`;
  }
}
