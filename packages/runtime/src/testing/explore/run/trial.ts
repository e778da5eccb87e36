import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { Subject } from 'rxjs';
import type { Caller } from '../../../client/caller.ts';
import type { Controller } from '../../../controller/contract.ts';
import { messageOf } from '../../../model/errors.ts';
import type { ObjectName, Reference } from '../../../model/objects.ts';
import type { Outcome } from '../../../queue/contract.ts';
import { abortable } from '../../../util/wait.ts';
import type { Exchange } from '../../proxy/exchange.ts';
import type { Snapshot } from '../checks/snapshot.ts';
import type { History } from '../checks/tolerance.ts';
import { WriteChecker } from '../checks/write-checker.ts';
import { ExternalActor } from '../cluster/external-actor.ts';
import { StandIns } from '../cluster/stand-ins.ts';
import type { FaultName, World } from '../contract.ts';
import { Ledger } from './ledger.ts';
import type { OutsideCall } from './outside-calls.ts';
import { Points, type Point, type Reconcile } from './points.ts';
import type { Host, Process } from './process.ts';
import type { Recording } from './recording.ts';
import { inWords, isWrite, storedBy } from './requests.ts';
import { ScenarioClient } from './scenario-client.ts';
import type { Problem, Setting, Variation } from './setting.ts';
import { JumpingClock } from './time.ts';

/** How many of a handler's readings of the clock are tried as the last one before its deadline. */
const MAX_READINGS = 6;
/** A handler that has made the same read this often is waiting for something, which a stand-in may have to do. */
const POLLING_READS = 2;

export interface Fault {
  /** How much of the undisturbed run the controllers still see. Unset if the fault takes something away. */
  readonly history?: History;
  /** The controllers may see some of a step's writes without the others. */
  readonly splitsSteps?: true;
  /** Asked of each point of the undisturbed run. A list names several ways to strike there, which get a run each. */
  suits(point: Point, undisturbed: Recording): boolean | readonly string[];
  /** Tells the trial what it did. Throws if that proved impossible. */
  inject(strike: Strike): unknown;
}

export interface Plan {
  readonly name: FaultName;
  readonly fault: Fault;
  /** As the undisturbed run saw it. */
  readonly point: Point;
  /** One of those that `suits` named, or else empty. */
  readonly variant: string;
}

export interface Strike {
  readonly trial: Trial;
  readonly point: Point;
  readonly variant: string;
  /** Set at a request. */
  readonly exchange: Exchange;
  /** Set at a call through `withFaults`. */
  readonly call: OutsideCall;
}

/**
 * A fault that holds back watch events. It ends when the controllers are idle, once step `throughStep` has been taken.
 */
interface Lag {
  throughStep: number;
  end(): unknown;
}

/** The state of one run of the scenario. It sees all that the controllers do, and strikes at the planned point. */
export class Trial implements Host {
  readonly namespace = `explore-${randomUUID().slice(-12)}`;
  readonly ledger = new Ledger();
  readonly clock = new JumpingClock();
  readonly points = new Points(this.namespace, this.ledger);
  readonly writeChecker = new WriteChecker(this.ledger);
  readonly trace: string[] = [];
  readonly recording: Recording;
  readonly setting: Setting;
  readonly plan: Plan | undefined;
  readonly variation: Variation | undefined;
  readonly caller: Caller;
  readonly logger: Logger;
  readonly client: ScenarioClient;
  readonly world: World;
  /** Makes the faults' writes. */
  readonly actor: ExternalActor;
  /** Makes the garbage collector's and the stand-ins' writes. */
  readonly clusterActor: ExternalActor;
  readonly standIns: StandIns | undefined;
  /** Reconciles the objects that it names, in a run with `needlessReconciles`. */
  readonly triggers = new Subject<ObjectName>();

  /** Every process so far, including crashed ones and a standby. */
  readonly processes: Process[] = [];
  /** The one whose handlers run. Set by `startProcess`. */
  process!: Process;
  controllers: readonly Controller[] = [];
  pod: Reference | undefined;
  usesFakes = false;
  /** The fields that the controllers set only as they create a child, such as `Deployment/spec/replicas`. */
  readonly initialOnly = new Set<string>();
  trustsLedger: boolean;
  /** When each reconcile that is running began, by `performance.now()`. */
  readonly running = new Map<Reconcile, number>();

  /** What the fault did, in a sentence. Unset until it has struck. */
  faultDescription: string | undefined;
  /** Why the run has no verdict. */
  obstacle: string | undefined;
  timedOut = false;
  /** The first thing that went wrong, which ends the run. */
  problem: Problem | undefined;
  /** The state that was last compared with the undisturbed run's, and at which rest. */
  compared: { readonly rest: number; readonly snapshot: Snapshot } | undefined;
  /**
   * Whether a correct controller can still make `settled` hold after the fault. If that is `doubtful`, missing the goal
   * is a finding only if a restart then reaches it.
   */
  goal: 'reachable' | 'doubtful' | 'lost' = 'reachable';
  /** The fault has done what no controller could make up for, such as removing an object over its finalizers. */
  invariantsWaived = false;
  lag: Lag | undefined;
  /** Answers requests in the server's place, and says whether it did. */
  disguise: ((exchange: Exchange) => Promise<boolean>) | undefined;
  /** Set by a fault that has more to do once the goal is reached. The goal is then judged again. */
  afterGoal: (() => Promise<void>) | undefined;

  readonly #over = new AbortController();
  readonly #judged = new WeakSet<Exchange>();
  readonly #withDeadline = new Set<string>();
  #reached = false;

  constructor(setting: Setting, plan?: Plan, variation?: Variation) {
    const { caller, logger, install, options } = setting;
    const { ledger, namespace } = this;
    this.setting = setting;
    this.plan = plan;
    this.variation = variation;
    this.caller = caller;
    this.logger = logger;
    this.trustsLedger = setting.undisturbed?.hasUnseenWrites === false;
    this.recording = {
      namespace,
      ledger,
      points: this.points.all,
      rests: [],
      steps: new Map(),
      watched: new Set(),
      sidecar: Boolean(options.sidecar),
      hasUnseenWrites: false,
      longestReconcileMs: 0,
    };
    this.client = new ScenarioClient(caller, ledger, install, setting.webhooks?.namespaceLabels);
    setting.webhooks?.add(this);
    this.world = this.withPod({ client: this.client, namespace, fault: plan?.name ?? 'none' });
    this.actor = new ExternalActor(caller, ledger, 'fault');
    this.clusterActor = new ExternalActor(caller, ledger, 'cluster');
    if (!options.standIns) return;
    const { outcome = () => 'ready' } = options.standIns === true ? {} : options.standIns;
    this.standIns = new StandIns({
      actor: this.clusterActor,
      ledger,
      outcome: (workload) => this.call((world) => outcome(workload, world)),
      before: async ({ type, kind, object }) => {
        await this.reach(this.points.standIn(type, kind.plural));
        this.note(`stand-in: ${type} ${kind.plural}/${object.metadata.name}`);
      },
    });
  }

  /** Aborts once the run has its verdict. */
  get signal(): AbortSignal {
    return this.#over.signal;
  }

  /** Calls one of the scenario's functions, on the run's clock. Rejects if the run ends first. */
  call(hook: (world: World) => unknown): Promise<unknown> {
    return abortable(
      new Promise((resolve) => resolve(this.clock.showTo(() => hook(this.world)))),
      this.signal,
    );
  }

  async close(): Promise<void> {
    this.end();
    try {
      await Promise.all(this.processes.map((process) => process.stop()));
    } finally {
      await this.actor.cleanUp();
    }
  }

  /** For when someone may have written without the ledger's knowledge. */
  distrust(): void {
    this.trustsLedger = false;
    this.ledger.markUnconfirmed();
    for (const process of this.processes) process.distrustCaches();
  }

  onUnseenWrite(): void {
    this.recording.hasUnseenWrites = true;
  }

  note(line: string): void {
    if (!this.signal.aborted) this.trace.push(line);
  }

  struck(description: string): void {
    this.faultDescription = description;
    this.note(`FAULT at ${this.plan!.point.what}: ${description}`);
  }

  fail(problem: Problem): void {
    if (!this.signal.aborted) this.problem = problem;
    this.end();
  }

  /** Ends the run with no verdict. */
  giveUp(obstacle: string): void {
    if (!this.signal.aborted) this.obstacle = obstacle;
    this.end();
  }

  /** Ends the run, which has passed unless it has failed already. */
  end(): void {
    this.#over.abort();
  }

  /** Injects the fault if this is its point. */
  async reach(point: Point | undefined, subject?: Partial<Pick<Strike, 'exchange' | 'call'>>): Promise<void> {
    if (!point || this.#reached || point.id !== this.plan?.point.id) return;
    this.#reached = true;
    try {
      await this.plan.fault.inject({ trial: this, point, variant: this.plan.variant, ...subject } as Strike);
    } catch (error) {
      this.giveUp(messageOf(error));
    }
  }

  async onRequest(exchange: Exchange, process: Process): Promise<void> {
    const { reconcile } = process;
    const point = this.points.request(exchange.request, reconcile);
    if (point?.type === 'read' && point.nth! > POLLING_READS) await this.standIns?.advance().catch(() => {});
    await this.reach(point, { exchange });
    const { changes } = this.writeChecker;
    if (!process.crashed && !(await this.disguise?.(exchange))) await this.forward(exchange, reconcile);
    if (point?.type === 'write' && storedBy(exchange.request))
      point.changedNothing = this.writeChecker.changes === changes;
    if (process.crashed) exchange.hang();
  }

  /** Sends the request to the server, once, and judges what it did. The caller is not answered yet. */
  async forward(exchange: Exchange, reconcile: Reconcile | undefined): Promise<void> {
    if (this.#judged.has(exchange)) return;
    this.#judged.add(exchange);
    const { request } = exchange;
    const { loss } = this.writeChecker;
    await exchange.forward();
    if (reconcile || isWrite(request))
      this.note(`${who(reconcile)}: ${inWords(request)} → ${request.status ?? 'no answer'}`);
    const problem = isWrite(request) && this.writeChecker.judge(request, reconcile, loss);
    if (problem) this.fail(problem);
  }

  async onReconcile(reconcile: Reconcile, proceed: () => Promise<Outcome>): Promise<Outcome> {
    const nextReading = this.points.readings(reconcile);
    const whose = this.points.whose(reconcile);
    const readings: Point[] = [];
    const onRead = () => {
      if (readings.length === MAX_READINGS) return;
      readings.push(nextReading());
      void this.reach(readings.at(-1));
    };
    onRead();
    const began = performance.now();
    this.running.set(reconcile, began);
    const outcome = await this.clock.showTo(proceed, onRead);
    this.running.delete(reconcile);
    this.recording.longestReconcileMs = Math.max(
      this.recording.longestReconcileMs,
      performance.now() - began,
    );
    for (const { kind } of this.process.watched()) this.recording.watched.add(kind.plural);
    if (reconcile.phase !== 'removed') await this.reach(this.points.returned(reconcile));

    if ('error' in outcome) this.note(`${who(reconcile)} threw: ${messageOf(outcome.error)}`);
    if (outcome.type === 'requeue' && !this.#withDeadline.has(whose)) {
      this.#withDeadline.add(whose);
      const { request } = outcome;
      const deadlineMs = request.requeue === 'after' ? request.delayMs : request.epochMs - reconcile.now;
      for (const reading of readings) reading.deadlineMs = deadlineMs;
    }
    return outcome;
  }

  /** Adds `pod`, which throws a hint if there is none. */
  withPod<T extends object>(fields: T): T & { readonly pod: Reference } {
    const get = () => {
      if (this.pod) return this.pod;
      throw new TypeError("explore: 'pod' needs sidecar: true.");
    };
    // Without a Pod it is not enumerable, so that spreading the object does not throw.
    const enumerable = Boolean(this.setting.options.sidecar);
    return Object.defineProperty(fields, 'pod', { get, enumerable }) as T & { pod: Reference };
  }
}

export function who(reconcile: Reconcile | undefined): string {
  return reconcile ? `${reconcile.controller} on ${reconcile.object.metadata.name}` : 'background';
}
