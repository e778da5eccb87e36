import { pino } from 'pino';
import { Registry } from 'prom-client';
import { aResource } from '../../model/kind.ts';
import { aLogger } from '../../util/logger.ts';
import * as is from '../../util/options.ts';
import { connect } from '../../client/client.ts';
import type {
  ExploreOptions,
  ExploreProgress,
  ExploreReport,
  FaultName,
  Finding,
  SkippedRun,
} from './contract.ts';
import { faults } from './faults.ts';
import { Play } from './play.ts';
import type { Point } from './points.ts';
import { called } from './requests.ts';
import { installer } from './scenario-client.ts';
import { divertDate } from './time.ts';
import { Trial, type Plan, type Setting } from './trial.ts';

const FAULTS = Object.keys(faults) as FaultName[];
/** Timing decides whether some requests are made at all, so a fault gets a few chances to meet its point. */
const ATTEMPTS = 3;
const PROGRESS_EVERY_MS = 10_000;
const UNDISTURBED = { fault: 'none', request: '', replay: 'none' } as const;

const rules = {
  controlPlane: is.required({
    test: (value) => is.isRecord(value) && is.text.test(value['kubeconfig']),
    expected: 'a control plane, or { kubeconfig } with the path of one',
  }),
  controllers: is.required(is.func),
  arrange: is.required(is.func),
  steps: is.listOf(is.func),
  settled: is.required(is.func),
  invariants: {
    test: (value: unknown) => is.isRecord(value) && Object.values(value).every(is.func.test),
    expected: 'an object of named functions',
  },
  checkPermissions: is.boolean,
  crds: is.listOf(aResource),
  faults: is.listOf(is.oneOf(...FAULTS)),
  budget: is.object,
  replay: is.text,
  onProgress: is.func,
  logger: aLogger,
};

/**
 * Runs a scenario against a real API server: once undisturbed, and then once for each of its requests and each
 * fault that could strike there. It tries one fault at a time, so no findings is evidence and not proof.
 */
export async function explore(options: ExploreOptions): Promise<ExploreReport> {
  is.checkOptions('explore', options, rules);
  is.checkOptions('explore, budget', options.budget ?? {}, { runs: is.integer(1), timeMs: is.positive });
  const { logger = pino({ level: 'silent' }), controlPlane } = options;
  const caller = connect(
    { kubeconfig: controlPlane.kubeconfig, logger, registry: new Registry() },
    'scenario',
  );
  const restoreDate = divertDate();
  try {
    return await tryAll({ options, caller, logger, install: installer(caller, logger) });
  } finally {
    restoreDate();
    caller.connection.close();
  }
}

async function tryAll(setting: Setting): Promise<ExploreReport> {
  const { budget: { runs: maxRuns = Infinity, timeMs = Infinity } = {}, onProgress = printer() } =
    setting.options;
  const began = performance.now();
  const first = new Trial(setting, undefined);
  const undisturbed = new Play(first);
  await undisturbed.run();
  if (!setting.clusterWide && first.ledger.namespaces.size > undisturbed.namespacesAtStart)
    return tryAll({ ...setting, clusterWide: true });
  if (first.problem) return { runs: 1, complete: false, findings: [findingOf(first)], skipped: [] };

  const plans = choose([...first.points.all.values()], setting.options);
  if (!setting.options.steps?.length && plans.some(({ fault }) => fault.includes('delete')))
    setting = {
      ...setting,
      settledWhenEmpty: await new Play(new Trial(setting, undefined)).settlesWhenEmpty(),
    };
  const findings: Finding[] = [];
  const skipped: SkippedRun[] = [];
  let runs = 1;
  const elapsedMs = () => performance.now() - began;
  const progress = () =>
    onProgress({
      runs,
      planned: 1 + plans.length - skipped.length,
      findings: findings.length,
      elapsedMs: elapsedMs(),
    });
  progress();

  for (const [index, plan] of plans.entries()) {
    if (runs >= maxRuns || elapsedMs() >= timeMs) {
      skipped.push(...plans.slice(index).map((each) => ({ ...labelOf(each), reason: 'budget' })));
      return { runs, complete: false, findings, skipped };
    }
    let trial: Trial;
    let attempts = 0;
    do await new Play((trial = new Trial(setting, plan)), undisturbed).run();
    while (!trial.blow && !trial.problem && !trial.obstacle && ++attempts < ATTEMPTS);

    if (trial.problem) findings.push(findingOf(trial));
    if (trial.blow || trial.problem) runs++;
    else skipped.push({ ...labelOf(plan), reason: trial.obstacle ?? 'the request did not come again' });
    progress();
  }
  return { runs, complete: true, findings, skipped };
}

/** Takes the faults in turn, so that a small budget still tries each of them. */
function choose(points: readonly Point[], { faults: wanted = FAULTS, replay }: ExploreOptions): Plan[] {
  if (replay === UNDISTURBED.replay) return [];
  const plans = (replay ? FAULTS : [...new Set(wanted)])
    .flatMap((fault) =>
      points
        .filter((point) => faults[fault].suits(point, points))
        .map((point, rank) => ({ fault, inject: faults[fault].inject, point, rank })),
    )
    .sort((a, b) => a.rank - b.rank)
    .filter((plan) => !replay || labelOf(plan).replay === replay);
  if (plans.length > 0) return plans;
  throw new Error(
    replay
      ? `explore: this scenario has no run '${replay}'. If the controller's requests have changed, explore it again.`
      : 'explore: the controllers did nothing that these faults could disturb. Check that arrange creates an object ' +
          'that they select, in the given namespace, and that other clients use the given kubeconfig.',
  );
}

function labelOf({ fault, point }: Plan) {
  return { fault, request: point.what, replay: `${fault} @ ${point.id}` };
}

function findingOf({ plan, blow, problem, trace, points }: Trial): Finding {
  if (!plan || !blow) return { ...UNDISTURBED, message: `No fault was injected. ${problem}`, trace };
  const { type, what, job } = points.all.get(plan.point.id)!;
  const who = job ? `${job.controller}, working on ${called(job.object)},` : 'The process';
  const sent = `${who} sent "${what}".`;
  const opening = {
    read: sent,
    write: sent,
    return: `${who} returned.`,
    clock: `${who} took the time (${what}).`,
    step: `The scenario took ${what}.`,
  }[type];
  return { ...labelOf(plan), message: `${opening} ${blow} ${problem}`, trace };
}

function printer(): (progress: ExploreProgress) => void {
  let printedAtMs = 0;
  return ({ runs, planned, findings, elapsedMs }) => {
    if (elapsedMs - printedAtMs < PROGRESS_EVERY_MS) return;
    printedAtMs = elapsedMs;
    process.stderr.write(
      `explore: ${runs} of ${planned} runs, ${findings} findings, ${Math.round(elapsedMs / 1000)} s\n`,
    );
  };
}
