import {
  checkOptions,
  either,
  boolean,
  integer,
  matching,
  oneOf,
  required,
  string,
  text,
} from '../util/options.ts';

/** A status condition, as Kubernetes' conventions define it. */
export interface Condition {
  type: string;
  status: 'True' | 'False' | 'Unknown';
  reason: string;
  message: string;
  lastTransitionTime: string;
  observedGeneration?: number | undefined;
}

export interface ConditionInput {
  readonly type: string;
  readonly status: boolean | Condition['status'];
  /** One CamelCase word. */
  readonly reason: string;
  readonly message?: string;
  /** Defaults to the generation that the handle was made from, or last read with `get` or `waitFor`. */
  readonly observedGeneration?: number;
}

const MAX_MESSAGE_LENGTH = 32_768;
const rules = {
  type: required(text),
  status: required(either(boolean, oneOf('True', 'False', 'Unknown'))),
  reason: required(matching(/^[A-Za-z]([\w,:]*\w)?$/, "of one word, such as 'SecretMissing'")),
  message: string,
  observedGeneration: integer(0),
};

/** The list with one condition set. Its transition time moves only when its status does. */
export function withCondition(
  conditions: readonly Condition[],
  input: ConditionInput,
  generation: number | undefined,
  now: number,
): Condition[] {
  checkOptions('setCondition', input, rules);
  const { type, reason, message = '', observedGeneration = generation } = input;
  const status = typeof input.status === 'string' ? input.status : input.status ? 'True' : 'False';
  const index = conditions.findIndex((condition) => condition.type === type);
  const old = conditions[index];
  const lastTransitionTime = (old?.status === status && old.lastTransitionTime) || toTimestamp(now);
  const next = {
    ...old,
    type,
    status,
    reason,
    message: message.slice(0, MAX_MESSAGE_LENGTH),
    lastTransitionTime,
  };
  const condition = observedGeneration === undefined ? next : { ...next, observedGeneration };
  return old ? conditions.with(index, condition) : [...conditions, condition];
}

/** Whole seconds, which is all that the server keeps. */
export function toTimestamp(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+/, '');
}
