import type { Logger } from 'pino';
import { Counter, Gauge, type Registry } from 'prom-client';
import type { Source } from './state.ts';

const REASONS = ['clash', 'refused', 'download', 'occupied', 'disk'] as const;

export interface Problem {
  readonly reason: (typeof REASONS)[number];
  readonly message: string;
  /** A quick retry would not help. */
  readonly lasting?: boolean;
}

/** The log and the metrics. A problem is logged when it appears, and counted for as long as it lasts. */
export class Report {
  readonly log: Logger;
  readonly #problems = new Map<string, readonly Problem[]>();
  readonly #metrics = {
    problems: new Gauge({
      name: 'config_sync_problems',
      help: 'Objects, keys and files that are not in sync.',
      labelNames: ['reason'],
      registers: [],
    }),
    changes: new Counter({
      name: 'config_sync_file_changes_total',
      help: 'Files written and removed.',
      labelNames: ['action'],
      registers: [],
    }),
    reloads: new Counter({
      name: 'config_sync_reloads_total',
      help: 'Runs of the script, and reload requests.',
      labelNames: ['step', 'result'],
      registers: [],
    }),
    failing: new Gauge({
      name: 'config_sync_last_reload_failed',
      help: '1 if the latest run of the script, or the latest reload request, failed.',
      labelNames: ['step'],
      registers: [],
    }),
  };

  constructor(log: Logger) {
    this.log = log;
    const { problems, changes, reloads, failing } = this.#metrics;
    for (const reason of REASONS) problems.set({ reason }, 0);
    for (const action of ['write', 'remove']) changes.inc({ action }, 0);
    for (const step of ['script', 'request']) {
      failing.set({ step }, 0);
      for (const result of ['success', 'error']) reloads.inc({ step, result }, 0);
    }
  }

  showIn(registry: Registry): void {
    for (const metric of Object.values(this.#metrics)) registry.registerMetric<string>(metric);
  }

  /** Replaces what is wrong with one object or file. */
  problems(subject: string, now: readonly Problem[]): void {
    const before = this.#problems.get(subject) ?? [];
    for (const { reason } of before) this.#metrics.problems.dec({ reason });
    for (const { reason, message } of now) {
      this.#metrics.problems.inc({ reason });
      if (!before.some((old) => old.message === message)) this.log.warn({ reason }, message);
    }
    if (now.length > 0) this.#problems.set(subject, now);
    else this.#problems.delete(subject);
  }

  changed(action: 'write' | 'remove', path: string, { id, uid }: Source): void {
    this.#metrics.changes.inc({ action });
    const message =
      action === 'write' ? `Wrote ${path} from ${id}` : `Removed ${path}, which came from ${id}`;
    this.log.info({ path, source: id, uid }, message);
  }

  reloaded(step: 'script' | 'request', failure: string | undefined, details: object = {}): void {
    this.#metrics.reloads.inc({ step, result: failure ? 'error' : 'success' });
    this.#metrics.failing.set({ step }, failure ? 1 : 0);
    if (failure) this.log.warn(details, `The reload ${step} failed: ${failure}.`);
    else this.log.info(details, `The reload ${step} succeeded`);
  }
}
