// Serves the scenario's webhooks for a whole exploration, from a manager of their own. It stands for the replica that
// goes on answering while the one with the controllers crashes.
import { randomUUID } from 'node:crypto';
import getPort from 'get-port';
import { Registry } from 'prom-client';
import { LiveClient } from '../../client/client.ts';
import type { Handle } from '../../client/contract.ts';
import { createManager } from '../../manager/manager.ts';
import { kinds } from '../../model/kinds.ts';
import { thaw } from '../../model/objects.ts';
import { parseSelector } from '../../model/selector.ts';
import { parse, stringify } from '../../util/exact-json.ts';
import { sleep } from '../../util/wait.ts';
import { configurationKinds } from '../../webhooks/admission/configurations.ts';
import type { AdmissionContext, Incoming, Webhook } from '../../webhooks/admission/contract.ts';
import { Edit } from '../../webhooks/admission/edit.ts';
import type { LiveWebhookServer } from '../../webhooks/webhook-server.ts';
import type { HookedRun, ServedWebhooks, Setting } from './run/setting.ts';
import { JumpingClock } from './run/time.ts';

/** On the runs' namespaces, so that other tests on the same control plane never meet the hooks. */
const LABEL = 'explore.belay.dev/webhooks';
/** The second call is shown a later time, so that a timestamp differs whatever its precision. */
const SECOND_CALL_LATER_MS = 61_000;
/** For the API server to notice that the configurations are gone. */
const SHUTDOWN_DELAY_MS = 200;

export async function serveWebhooks({
  options,
  caller,
  logger,
  install,
}: Pick<Setting, 'options' | 'caller' | 'logger' | 'install'>): Promise<ServedWebhooks & AsyncDisposable> {
  const server = options.webhooks as LiveWebhookServer;
  const name = `explore-webhooks-${randomUUID().slice(-12)}`;
  const client = new LiveClient(caller);
  const runs = new Set<HookedRun>();
  const hooks = server.hooks.map((hook) => forExploration(hook, name, runs));
  const restoreCrds = await rememberCrds(client, server);
  const home = await client.create(kinds.Namespace, { metadata: { name } });
  const port = await getPort({ host: '127.0.0.1' });
  const manager = createManager({
    name,
    controllers: [],
    crds: server.versioned.map(({ hub }) => hub),
    kubeconfig: options.controlPlane.kubeconfig,
    webhooks: server.onLoopback({ port, hooks, namespace: name, shutdownDelayMs: SHUTDOWN_DELAY_MS }),
    host: '127.0.0.1',
    port: 0,
    registry: new Registry(),
    logger,
    syncTimeoutMs: 30_000,
  });
  const close = async () => {
    try {
      for (const kind of Object.values(configurationKinds))
        await (await client.get(kind, { name }))?.delete();
      await restoreCrds();
    } finally {
      await manager.stop();
    }
    await home.delete();
  };
  try {
    await manager.start();
    await Promise.all(server.kinds.map(install));
  } catch (error) {
    await close();
    throw error;
  }
  return {
    namespaceLabels: { [LABEL]: name },
    add(run) {
      runs.add(run);
      run.signal.addEventListener('abort', () => runs.delete(run));
    },
    [Symbol.asyncDispose]: close,
  };
}

/** A CRD whose converter has gone stalls the garbage collector, for every test that shares the control plane. */
async function rememberCrds(
  client: LiveClient,
  { converted }: LiveWebhookServer,
): Promise<() => Promise<void>> {
  const read = () =>
    Promise.all(converted.map(({ hub }) => client.get(kinds.CustomResourceDefinition, hub.crd.metadata)));
  const before = await read();
  return async () => {
    for (const [i, crd] of (await read()).entries()) {
      const conversion = before[i]?.object.spec.conversion;
      if (conversion) await crd?.update(({ spec }) => (spec.conversion = thaw(conversion)));
      else await crd?.delete();
    }
    // Deleting a CRD lists its objects, which may need the converter.
    const isGoing = (crd?: Handle) => crd?.object.metadata.deletionTimestamp;
    for (let polls = 0; polls < 500 && (await read()).some(isGoing); polls++) await sleep(20);
  };
}

/** Calls the hook's handlers only for objects of a run that is under way, so that none can refuse a run's clean-up. */
function forExploration(hook: Webhook, id: string, runs: ReadonlySet<HookedRun>): Webhook {
  const { mutate, validate } = hook;
  const runOf = ({ metadata: { namespace, name } }: { metadata: { namespace?: string; name?: string } }) =>
    [...runs].find((run) => (namespace ? run.ledger.namespaces.has(namespace) : name !== run.namespace));
  return {
    ...hook,
    namespaceSelector: parseSelector(hook.namespaceSelector, `${LABEL}=${id}`).text,
    ...(validate && {
      validate: (object, ctx) => runOf(object)?.clock.showTo(() => validate(object, ctx)),
    }),
    ...(mutate && {
      async mutate(draft, ctx) {
        const run = runOf(draft);
        const result = await run?.clock.showTo(() => mutate(draft, ctx));
        if (run) await mutateAgain(hook, draft, ctx, run);
        return result;
      },
    }),
  };
}

/** A mutator meets its own result whenever the API server calls it again, and at each later update of the object. */
async function mutateAgain(hook: Webhook, result: Incoming, ctx: AdmissionContext, run: HookedRun) {
  const edit = new Edit(parse(stringify(result, result)) as Incoming);
  const later = new JumpingClock();
  later.jumpTo(run.clock.now() + SECOND_CALL_LATER_MS);
  await later.showTo(() => hook.mutate!(edit.draft, ctx));
  const changes = edit.changes().map(({ op, path }) => `${op} ${path}`);
  if (changes.length === 0) return;
  const { name, generateName } = result.metadata;
  run.fail({
    check: `mutator ${hook.name}`,
    text:
      `The mutator of ${hook.name} changes its own result. Called again on the ${result.kind} ${name ?? generateName} ` +
      `that it had just edited, it would ${changes.slice(0, 3).join(', ')}. Make it leave alone what is already there.`,
  });
}
