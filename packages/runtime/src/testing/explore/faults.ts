import type { Kind } from '../../model/kind.ts';
import type { KubeObject } from '../../model/objects.ts';
import { settlesWithin } from '../../util/wait.ts';
import type { FaultName } from './contract.ts';
import type { Point } from './points.ts';
import { addresses, called, isCreate, kindOf, storedBy, succeeded } from './requests.ts';
import { CRDS, hideEstablishment } from './slow-crd.ts';
import type { Plan, Strike } from './trial.ts';

/** Ends the wait of a handler that will not return until it hears of the deletion. */
const MAX_WITHHOLD_MS = 5000;
/** A deadline counted from a creationTimestamp moves by seconds from run to run. */
const JUMP_MARGIN_MS = 10_000;

interface Fault extends Pick<Plan, 'inject'> {
  /** Asked of each point of the undisturbed run. */
  suits(point: Point, all: readonly Point[]): boolean;
}

interface Victim {
  readonly kind: Kind;
  readonly object: KubeObject;
}

const writes = ({ type, request }: Point) => type === 'write' && succeeded(request!);
const edits = (point: Point) =>
  writes(point) &&
  !isCreate(point.request!) &&
  point.request!.name !== '' &&
  (point.request!.status !== 201 || point.request!.subresource === 'eviction');
// Without kube-controller-manager, nothing would empty a deleted Namespace.
const isRemovable = ({ job }: Point) => Boolean(job && !job.farewell && job.kind.kind !== 'Namespace');
const isLive = (point: Point) => isRemovable(point) && !point.job!.object.metadata.deletionTimestamp;
/** A controller that works only on the outside world has no write to crash at. */
const returnsUnwritten = ({ type, job }: Point, all: readonly Point[]) =>
  type === 'return' && !all.some((other) => writes(other) && other.job?.controller === job!.controller);
const editsAnother = (point: Point) =>
  edits(point) &&
  point.request!.resource !== 'namespaces' &&
  !(point.job && addresses(point.request!, point.job.kind, point.job.object));

export const faults: Record<FaultName, Fault> = {
  replace: {
    suits: (point) => Boolean(point.request) && isRemovable(point),
    inject: async (strike) => takeAway(strike, await subject(strike), true),
  },
  delete: {
    suits: (point) => Boolean(point.request) && isLive(point),
    inject: async (strike) => takeAway(strike, await subject(strike), false),
  },
  'replace-target': {
    suits: editsAnother,
    inject: async (strike) => takeAway(strike, await target(strike), true),
  },
  'delete-target': {
    suits: editsAnother,
    inject: async (strike) => takeAway(strike, await target(strike), false),
  },

  rival: {
    suits: edits,
    async inject(strike) {
      const { kind, object } = await target(strike);
      await strike.trial.outsider.annotate(kind, object);
      strike.trial.struck(`Just before that, a rival annotated ${called(object)}.`);
    },
  },

  overtake: {
    suits: (point, all) =>
      writes(point) &&
      point.job !== undefined &&
      all.some(
        (other) =>
          other.job &&
          other.step === point.step &&
          (other.job.controller !== point.job!.controller ||
            other.job.object.metadata.uid !== point.job!.object.metadata.uid),
      ),
    async inject({ trial, point }) {
      trial.struck('The request was slow, and the handlers of other objects finished first.');
      await trial.process.letOthersPass(point.job!, trial.signal);
    },
  },

  'lost-reply': {
    suits: writes,
    async inject({ trial, point, exchange }) {
      await trial.forward(exchange, point.job);
      trial.struck('The write landed, but its reply was lost.');
      exchange.reset();
    },
  },

  crash: {
    suits: (point, all) => writes(point) || returnsUnwritten(point, all) || point.type === 'step',
    async inject({ trial, point, exchange }) {
      if (point.type === 'write') await trial.forward(exchange, point.job);
      trial.struck(`The process crashed ${when(point)}, and was restarted afterwards.`);
      trial.process.crash();
    },
  },

  'crash-before': {
    suits: writes,
    inject({ trial }) {
      trial.struck('The process crashed before the request left, and was restarted.');
      trial.process.crash();
    },
  },

  'crash-and-delete': {
    suits: (point, all) => (writes(point) || returnsUnwritten(point, all)) && isLive(point),
    async inject(strike) {
      const { trial, point, exchange } = strike;
      const victim = await subject(strike);
      if (point.type === 'write') await trial.forward(exchange, point.job);
      await trial.outsider.delete(victim.kind, victim.object);
      trial.goal = trial.ledger.isScripted(victim.object) ? 'lost' : 'doubtful';
      trial.struck(
        `The process crashed ${when(point)}, and ${called(victim.object)} was deleted before the restart.`,
      );
      trial.process.crash();
    },
  },

  'watch-lag': {
    suits: (point) => writes(point) || (point.resources?.length ?? 0) > 1,
    inject({ trial, point }) {
      // What a step writes later tends to refer to what it wrote first.
      const resource = point.request?.resource ?? trial.plan!.point.resources![0]!;
      const watches = trial.process.proxy.watches({ resource });
      watches.pause();
      trial.process.lagging = (plural) => plural === resource;
      trial.recover = () => watches.resume();
      trial.struck(`From then on the watch of ${resource} lagged, until the controllers were idle.`);
    },
  },

  relist: {
    suits: (point) => writes(point) || point.type === 'step',
    inject({ trial }) {
      const watches = trial.process.proxy.watches();
      watches.pause();
      trial.process.lagging = () => true;
      trial.recover = () => {
        watches.expire();
        watches.resume();
      };
      trial.struck('The watches missed what followed, then expired, and the caches listed again.');
    },
  },

  'clock-jump': {
    suits: ({ deadlineMs }) => deadlineMs !== undefined,
    inject({ trial, point }) {
      trial.clock.jumpTo(point.job!.now + trial.plan!.point.deadlineMs! + JUMP_MARGIN_MS);
      // Something may expire before the step that would have saved it.
      trial.goal = 'doubtful';
      trial.struck('Just after that, the clock passed the deadline that the handler was about to ask for.');
    },
  },

  'slow-crd': {
    suits: ({ type, request }) => type === 'write' && request!.resource === CRDS && request!.status === 201,
    async inject({ trial, point, exchange }) {
      const { answer, end } = hideEstablishment(trial.process.proxy, exchange.request.name);
      trial.process.lagging = (plural) => plural === CRDS;
      trial.recover = end;
      await trial.forward(exchange, point.job);
      if (storedBy(exchange.request)) trial.disguise = answer;
      trial.struck('The new CRD stayed without conditions for a while.');
    },
  },
};

function when({ type }: Point): string {
  return type === 'write'
    ? 'just after the write landed'
    : type === 'step'
      ? 'just before it'
      : 'just after that';
}

async function subject({ trial, point: { job } }: Strike): Promise<Victim> {
  const object = await trial.outsider.read(job!.kind, job!.object.metadata);
  if (object?.metadata.uid !== job!.object.metadata.uid) throw new Error('its object was gone by then');
  return { kind: job!.kind, object };
}

async function target({ trial, exchange: { request } }: Strike): Promise<Victim> {
  const kind = kindOf(request);
  const object = await trial.outsider.read(kind, request);
  if (!object) throw new Error('its target was gone by then');
  if (!trial.ledger.owns(object)) throw new Error('its target was not created by this scenario');
  return { kind, object };
}

/** The watch says nothing until the job has ended, so only the server's pin can protect a successor. */
async function takeAway({ trial, point: { job } }: Strike, { kind, object }: Victim, replaced: boolean) {
  const watches = trial.process.proxy.watches();
  const held = Boolean(object.metadata.finalizers?.length);
  const scripted = trial.ledger.isScripted(object);
  const reconciled = object.metadata.uid === job?.object.metadata.uid;
  watches.pause();
  try {
    await (replaced ? trial.outsider.replace(kind, object) : trial.outsider.delete(kind, object));
  } finally {
    void settlesWithin(job?.ended ?? Promise.resolve(), MAX_WITHHOLD_MS).then(() => watches.resume());
  }
  trial.referee.loss = { kind, object, replaced, unaware: job };
  // The controllers can make again what they alone have made, but not what the scenario has.
  if (scripted && !replaced) trial.goal = 'lost';
  else if (scripted || held || reconciled) trial.goal = 'doubtful';
  trial.finalizersSkipped = replaced && held;
  const fate = replaced ? `deleted${held ? ', finalizers and all,' : ''} and created again` : 'deleted';
  trial.struck(`Just before that, ${called(object)} was ${fate}.`);
}
