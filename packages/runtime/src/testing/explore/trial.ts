import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import type { Controller } from '../../controller/contract.ts';
import { planOf } from '../../controller/plan.ts';
import { messageOf } from '../../model/errors.ts';
import type { Caller } from '../../client/caller.ts';
import type { Outcome } from '../../queue/contract.ts';
import { startFaultProxy } from '../proxy/fault-proxy.ts';
import type { Exchange } from '../proxy/exchange.ts';
import type { ExploreOptions, FaultName } from './contract.ts';
import { Ledger } from './ledger.ts';
import { Outsider } from './outsider.ts';
import { Points, type Point } from './points.ts';
import { Process, type Host, type Job } from './process.ts';
import { Referee } from './referee.ts';
import { inWords, isWrite } from './requests.ts';
import type { Install } from './scenario-client.ts';
import { JumpingClock } from './time.ts';

/** How many of a handler's readings of the clock are tried as the last one before its deadline. */
const MAX_READINGS = 6;

/** What all runs of one exploration share. */
export interface Setting {
  readonly options: ExploreOptions;
  /** Leads straight to the server. */
  readonly caller: Caller;
  readonly logger: Logger;
  readonly install: Install;
  /** A step or a handler makes a namespace, so the controllers cannot be confined to those that exist when they start. */
  readonly clusterWide?: boolean;
  /** `settled` holds once the scenario's objects are gone, if no controller has ever seen them. */
  readonly settledWhenEmpty?: boolean;
}

export interface Plan {
  readonly fault: FaultName;
  /** As the undisturbed run saw it. */
  readonly point: Point;
  /** Tells the trial what it did. Throws if that proved impossible. */
  inject(this: void, strike: Strike): unknown;
}

export interface Strike {
  readonly trial: Trial;
  readonly point: Point;
  /** Set at a request. */
  readonly exchange: Exchange;
}

/** The state of one run of the scenario. It sees all that the controllers do, and strikes at the planned point. */
export class Trial implements Host {
  readonly namespace = `explore-${randomUUID().slice(-12)}`;
  readonly ledger = new Ledger();
  readonly clock = new JumpingClock();
  readonly points = new Points(this.namespace, this.ledger);
  readonly referee = new Referee(this.ledger);
  readonly trace: string[] = [];
  readonly setting: Setting;
  readonly caller: Caller;
  readonly logger: Logger;
  readonly outsider: Outsider;
  readonly plan: Plan | undefined;

  controllers: readonly Controller[] = [];
  /** What the fault did, in a sentence. Unset until it has struck. */
  blow: string | undefined;
  /** Why the fault could not be injected. */
  obstacle: string | undefined;
  /** The first thing that went wrong, which ends the run. */
  problem: string | undefined;
  /** Whether the fault has left `settled` within the controllers' reach. */
  goal: 'reachable' | 'doubtful' | 'lost' = 'reachable';
  /** An object was removed over its finalizers, so no controller could have cleaned up after it. */
  finalizersSkipped = false;
  /** Ends a fault that lasts until the controllers are idle. */
  recover: (() => void) | undefined;
  /** Answers requests in the server's place, and says whether it did. */
  disguise: ((exchange: Exchange) => Promise<boolean>) | undefined;

  readonly processes: Process[] = [];
  readonly #over = new AbortController();
  readonly #judged = new WeakSet<Exchange>();
  readonly #withDeadline = new Set<string>();
  #reached = false;

  constructor(setting: Setting, plan: Plan | undefined) {
    ({ caller: this.caller, logger: this.logger } = setting);
    this.setting = setting;
    this.plan = plan;
    this.outsider = new Outsider(setting.caller, this.ledger);
  }

  get process(): Process {
    return this.processes.at(-1)!;
  }

  /** Aborts once the run has its verdict. */
  get signal(): AbortSignal {
    return this.#over.signal;
  }

  /** Builds the controllers afresh, and starts them. */
  async startProcess(): Promise<void> {
    const { options, install } = this.setting;
    const process = new Process(this, await startFaultProxy(options.controlPlane));
    this.processes.push(process);
    const controllers = await options.controllers({
      kubeconfig: process.proxy.kubeconfig,
      namespace: this.namespace,
    });
    if (!Array.isArray(controllers))
      throw new TypeError("explore: 'controllers' must return an array of controllers.");
    this.controllers = controllers as readonly Controller[];
    const named = this.controllers.flatMap((controller) => {
      const { managed, others } = planOf(controller).kinds;
      return [...managed, ...others];
    });
    await Promise.all(named.map(install));
    await process.start(this.controllers, this.setting.clusterWide);
  }

  async close(): Promise<void> {
    this.#over.abort();
    try {
      await Promise.all(this.processes.map((process) => process.stop()));
    } finally {
      await this.outsider.cleanUp();
    }
  }

  note(line: string): void {
    if (!this.signal.aborted) this.trace.push(line);
  }

  struck(blow: string): void {
    this.blow = blow;
    this.note(`FAULT at ${this.plan!.point.what}: ${blow}`);
  }

  fail(problem: string): void {
    if (!this.signal.aborted) this.problem = problem;
    this.#over.abort();
  }

  /** Injects the fault if this is its point. Faults at steps and readings of the clock take effect at once. */
  async reach(point: Point | undefined, exchange?: Exchange): Promise<void> {
    if (!point || this.#reached || point.id !== this.plan?.point.id) return;
    this.#reached = true;
    try {
      await this.plan.inject({ trial: this, point, exchange: exchange! });
    } catch (error) {
      this.obstacle = messageOf(error);
      this.#over.abort();
    }
  }

  async onRequest(exchange: Exchange, job: Job | undefined): Promise<void> {
    const { process } = this;
    await this.reach(this.points.request(exchange.request, job), exchange);
    if (!process.crashed && !(await this.disguise?.(exchange))) await this.forward(exchange, job);
    if (process.crashed) exchange.hang();
  }

  /** Sends the request to the server, once, and judges what it did. The caller is not answered yet. */
  async forward(exchange: Exchange, job: Job | undefined): Promise<void> {
    if (this.#judged.has(exchange)) return;
    this.#judged.add(exchange);
    const { request } = exchange;
    const { loss } = this.referee;
    await exchange.forward();
    const who = job ? `${job.controller} on ${job.object.metadata.name}` : 'background';
    if (job || isWrite(request)) this.note(`${who}: ${inWords(request)} → ${request.status ?? 'no answer'}`);
    const problem = isWrite(request) && this.referee.judge(request, job, loss);
    if (problem) this.fail(problem);
  }

  async onJob(job: Job, work: () => Promise<Outcome>): Promise<Outcome> {
    const nextReading = this.points.readings(job);
    const whose = this.points.whose(job);
    const readings: Point[] = [];
    const onRead = () => {
      if (readings.length === MAX_READINGS) return;
      readings.push(nextReading());
      void this.reach(readings.at(-1));
    };
    onRead();
    const outcome = await this.clock.showTo(work, onRead);
    if (!job.farewell) await this.reach(this.points.returned(job));

    const who = `${job.controller} on ${job.object.metadata.name}`;
    if ('error' in outcome) this.note(`${who} threw: ${messageOf(outcome.error)}`);
    if (outcome.type === 'requeue' && !this.#withDeadline.has(whose)) {
      this.#withDeadline.add(whose);
      const { request } = outcome;
      const deadlineMs = request.requeue === 'after' ? request.delayMs : request.epochMs - job.now;
      for (const reading of readings) reading.deadlineMs = deadlineMs;
    }
    return outcome;
  }
}
