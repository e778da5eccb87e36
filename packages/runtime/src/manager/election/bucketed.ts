import type { Buckets, BucketsOptions } from './buckets.ts';
import type { Mode, ModeDeps } from './mode.ts';

interface BucketedOptions extends Pick<BucketsOptions, 'count' | 'leases' | 'registry' | 'extendCrds'> {
  /** Each bucket catches up for itself. The leader's role needs to only if `ctx.isLeader` may be asked outside one. */
  readonly leaderCatchesUp: boolean;
}

/** Every replica runs the controllers, for the buckets that it holds. Only starting this loads the buckets' code. */
export function bucketed(options: BucketedOptions, deps: ModeDeps): Mode {
  const { lifecycle, catchingUp, lead } = deps;
  let buckets: Buckets | undefined;
  const loaded = Promise.withResolvers<Buckets>();
  const controllers = deps.createControllers((key) => buckets?.shareOf(key));
  return {
    controllers,
    async start(signal) {
      const { Buckets } = await import('./buckets.ts');
      signal.throwIfAborted();
      const catchUp = () => catchingUp.start(signal);
      const onFailed = (error: Error) => lifecycle.onStartFailed(error);
      loaded.resolve((buckets = new Buckets({ ...options, controllers, lead, catchUp, onFailed })));
    },
    catchUp: options.leaderCatchesUp ? catchingUp.start : undefined,
    // Each bucket is released as soon as it is idle, so nothing is left to resign from.
    async drain() {
      await buckets?.stop();
      await controllers.stop();
    },
    assertGranted: () => buckets?.assertGranted(),
    // Of the buckets that this replica is given first. With more replicas than buckets, that may be none.
    async firstPass() {
      await (await loaded.promise).whenOpen();
      if (controllers.hasStarted) await controllers.firstPass();
    },
    readiness: () => buckets?.readiness() ?? [],
    isLeading: () => buckets?.leading ?? false,
    inspect() {
      const view = buckets?.view();
      return { active: view?.states.includes('running') ?? false, buckets: view };
    },
  };
}
