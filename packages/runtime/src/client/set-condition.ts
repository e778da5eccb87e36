import type { Connection } from '../api/connection.ts';
import { withCondition, type Condition, type ConditionInput } from '../model/conditions.ts';
import { kindId } from '../model/kind.ts';
import type { Draft, KubeObject } from '../model/objects.ts';
import { merged } from '../util/json.ts';
import type { Pin } from './pin.ts';
import { update } from './update.ts';

type WithConditions = { status?: { conditions?: Condition[] } };

/**
 * The kinds whose conditions have no `observedGeneration`, such as Deployment, as the last reply showed. The server
 * drops the field, so without knowing that, each call would see a difference and write again.
 */
const dropsGeneration = new WeakMap<Connection, Set<string>>();

/** `generation` is the one that the caller has acted on. */
export async function setCondition(
  pin: Pin,
  input: ConditionInput,
  status: object,
  generation: number | undefined,
): Promise<KubeObject> {
  const { connection, clock } = pin.caller;
  const dropping = dropsGeneration.get(connection) ?? new Set();
  const now = clock.now();
  const conditionIn = (object: unknown) =>
    (object as WithConditions).status?.conditions?.find(({ type }) => type === input.type);
  let sent: Condition | undefined;

  const next = (object: KubeObject) => {
    const draft = merged(object, { status }) as Draft<Required<WithConditions>>;
    const options = { generation, now, storesGeneration: !dropping.has(kindId(pin.kind)) };
    draft.status.conditions = withCondition(draft.status.conditions ?? [], input, options);
    sent = conditionIn(draft);
    return draft;
  };
  const object = await update(pin, 'setCondition', next, { subresource: 'status' });
  const stored = conditionIn(object);
  if (stored?.observedGeneration !== undefined) dropping.delete(kindId(pin.kind));
  else if (stored && sent?.observedGeneration)
    dropsGeneration.set(connection, dropping.add(kindId(pin.kind)));
  return object;
}
