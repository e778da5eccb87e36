import type { Connection } from '../api/connection.ts';
import { withCondition, type Condition, type ConditionInput } from '../model/conditions.ts';
import { kindId } from '../model/kind.ts';
import type { Draft, KubeObject } from '../model/objects.ts';
import { merged } from '../util/json.ts';
import type { Pin } from './pin.ts';
import { update } from './update.ts';

const RECHECK_MS = 60_000;

type WithConditions = { status?: { conditions?: Condition[] } };

/**
 * The kinds whose conditions have no `observedGeneration`, such as Deployment, as the last reply showed. The server
 * drops the field, so without knowing that, each call would see a difference and write again. A CRD can gain the
 * field, so each entry says until when it is believed.
 */
const dropsGeneration = new WeakMap<Connection, Map<string, number>>();

/** `generation` is the one that the caller has acted on. */
export async function setCondition(
  pin: Pin,
  input: ConditionInput,
  status: object,
  generation: number | undefined,
): Promise<KubeObject> {
  const { connection, clock } = pin.caller;
  const dropping = dropsGeneration.get(connection) ?? new Map<string, number>();
  const now = clock.now();
  const conditionIn = (object: unknown) =>
    (object as WithConditions).status?.conditions?.find(({ type }) => type === input.type);
  let sent: Condition | undefined;

  const next = (object: KubeObject) => {
    const draft = merged(object, { status }) as Draft<Required<WithConditions>>;
    const options = {
      generation,
      now,
      storesGeneration: performance.now() > (dropping.get(kindId(pin.kind)) ?? 0),
    };
    draft.status.conditions = withCondition(draft.status.conditions ?? [], input, options);
    sent = conditionIn(draft);
    return draft;
  };
  const object = await update(pin, 'setCondition', next, { subresource: 'status' });
  const stored = conditionIn(object);
  if (stored?.observedGeneration !== undefined) dropping.delete(kindId(pin.kind));
  else if (stored && sent?.observedGeneration)
    dropsGeneration.set(connection, dropping.set(kindId(pin.kind), performance.now() + RECHECK_MS));
  return object;
}
