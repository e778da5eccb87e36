import type { Registry } from 'prom-client';
import type { ControllerRunner } from '../controller/runner.ts';
import { gauge } from '../util/metrics.ts';
import type { Runnable } from './runnable.ts';

interface Leadership {
  readonly leaseName: string;
  isLeading(this: void): boolean;
  isCatchingUp(this: void): boolean;
}

/** Shows the gauges of the parts that start late, or only on the leader, so that alerts see a zero and not a gap. */
export function gauges(
  registry: Registry,
  runners: readonly ControllerRunner[],
  leadership?: Leadership,
): Runnable {
  const flag = (name: string, help: string, read: () => boolean) =>
    gauge(registry, name, help, ['name'], () => [[{ name: leadership!.leaseName }, Number(read())]]);
  let removers: (() => void)[] = [];
  return {
    start() {
      removers = runners.map((runner) => runner.addGauges());
      if (!leadership) return;
      removers.push(
        flag('leader_election_master_status', '1 on the leader.', leadership.isLeading),
        flag(
          'belay_leader_catching_up',
          '1 while a new leader brings its caches up to date.',
          leadership.isCatchingUp,
        ),
      );
    },
    stop: () => removers.forEach((remove) => remove()),
  };
}
