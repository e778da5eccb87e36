import type { Registry } from 'prom-client';
import type { ControllerRunner } from '../controller/runner.ts';
import { gauge } from '../util/metrics.ts';
import type { Runnable } from './runnable.ts';

interface ElectionStatus {
  readonly leaseName: string;
  isLeading(this: void): boolean;
  isCatchingUp(this: void): boolean;
}

/** Shows the gauges of the parts that start late, or only on the leader, so that alerts see a zero and not a gap. */
export function gauges(
  registry: Registry,
  runners: readonly ControllerRunner[],
  election?: ElectionStatus,
): Runnable {
  const flag = (name: string, help: string, read: () => boolean) =>
    gauge(registry, name, help, ['name'], () => [[{ name: election!.leaseName }, Number(read())]]);
  let removers: (() => void)[] = [];
  return {
    start() {
      removers = runners.map((runner) => runner.addGauges());
      if (!election) return;
      removers.push(
        flag('leader_election_master_status', '1 on the leader.', election.isLeading),
        flag(
          'belay_leader_catching_up',
          '1 while a new leader brings its caches up to date.',
          election.isCatchingUp,
        ),
      );
    },
    stop: () => removers.forEach((remove) => remove()),
  };
}
