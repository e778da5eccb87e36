// Starts the scenario's controllers in a process of a run, with their calls to fakes in the explorer's hands.
import { EMPTY, merge } from 'rxjs';
import type { Context, Controller } from '../../../controller/contract.ts';
import { planOf } from '../../../controller/plan.ts';
import { startProxyOn } from '../../proxy/fault-proxy.ts';
import { withFaults, type OutsideCall } from './outside-calls.ts';
import { Process } from './process.ts';
import { who, type Trial } from './trial.ts';

/** Builds the controllers afresh, and starts them. */
export async function startProcess(trial: Trial): Promise<void> {
  const process = (trial.process = await addProcess(trial));
  const controllers = await buildControllers(trial, process);
  if (!trial.variation?.passOver) return process.start(controllers);
  // This variation reorders the handlers, so all of them must be waiting for the lock before the first one starts.
  await process.exclusively(async () => {
    await process.start(controllers);
    await process.cachesCaughtUp();
  });
}

/** A process that has not started yet. */
export async function addProcess(trial: Trial): Promise<Process> {
  const process = new Process(trial, await startProxyOn(trial.setting.route), trial.variation?.passOver ?? 0);
  trial.processes.push(process);
  return process;
}

export async function buildControllers(trial: Trial, process: Process): Promise<Controller[]> {
  const { options, install, promising } = trial.setting;
  const interceptor = {
    promising,
    assertAlive: () => assertAlive(process),
    intercept: (call: OutsideCall) => onCall(trial, process, call),
  };
  const built: unknown = await options.controllers(
    trial.withPod({
      kubeconfig: process.proxy.kubeconfig,
      namespace: trial.namespace,
      withFaults<Fake extends object>(fake: Fake) {
        trial.usesFakes = true;
        return withFaults(fake, interceptor);
      },
    }),
  );
  if (!Array.isArray(built))
    throw new TypeError("explore: 'controllers' must return an array of controllers.");
  trial.controllers = built as Controller[];
  const named = trial.controllers.map((controller) => planOf(controller).kinds);
  await Promise.all(named.flatMap(({ managed, others }) => [...managed, ...others]).map(install));
  return trial.controllers.map((controller) => adapt(trial, controller));
}

function adapt(trial: Trial, controller: Controller): Controller {
  const { variation, setting, ledger, triggers } = trial;
  const namesNone = controller.namespace === undefined && controller.namespaceSelector === undefined;
  const confined = !setting.clusterWide && controller.for.namespaced && namesNone;
  return {
    ...controller,
    reconcile: (handle, ctx) => controller.reconcile(handle, notingInitialOnly(trial, ctx)),
    ...(confined && { namespace: [...ledger.namespaces] }),
    // The lock runs them one at a time all the same, but can reorder only those that the queue has handed out.
    ...(variation?.passOver && { concurrency: 64 }),
    ...(variation?.needlessReconciles && { triggers: merge(controller.triggers ?? EMPTY, triggers) }),
  };
}

/** No request shows that a field is `initialOnly`, so the explorer has to see the option itself. */
function notingInitialOnly({ initialOnly }: Trial, ctx: Context): Context {
  const applyChild: Context['applyChild'] = (kind, manifest, options) => {
    const applied = ctx.applyChild(kind, manifest, options);
    for (const pointer of Array.isArray(options?.initialOnly) ? options.initialOnly : [])
      initialOnly.add(`${kind.kind}${String(pointer).replace(/^\/stringData\b/, '/data')}`);
    return applied;
  };
  return new Proxy(ctx, { get: (_, key) => (key === 'applyChild' ? applyChild : Reflect.get(ctx, key)) });
}

async function onCall(trial: Trial, process: Process, call: OutsideCall): Promise<unknown> {
  const { reconcile } = process;
  // No fault strikes a call outside a reconcile, such as one that `controllers` makes: nothing would retry it.
  if (!process.crashed && reconcile)
    await process.track(() => trial.reach(trial.points.call(call.name, reconcile), { call }));
  if (!process.crashed) {
    const succeeded = !call.error && (await call.forward());
    trial.note(`${who(reconcile)}: ${call.name}() → ${succeeded ? 'ok' : 'error'}`);
  }
  // A crashed handler gets no answer, and makes no more calls, while the run lasts.
  if (process.crashed) await process.stopped;
  assertAlive(process);
  if (call.error) throw call.error;
  return call.answer();
}

function assertAlive(process: Process): void {
  if (process.stopping) throw new Error('This run of explore has ended.');
}
