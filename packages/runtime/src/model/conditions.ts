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

const MAX_MESSAGE_BYTES = 32_768;
const rules = {
  type: required(text),
  status: required(either(boolean, oneOf('True', 'False', 'Unknown'))),
  reason: required(matching(/^[A-Za-z]([\w,:]*\w)?$/, "of one word, such as 'SecretMissing'")),
  message: string,
  observedGeneration: integer(0),
};

interface ConditionOptions {
  /** The default for `observedGeneration`. */
  readonly generation: number | undefined;
  readonly now: number;
  /** If the kind is known to drop `observedGeneration`, that alone is no reason to write. */
  readonly storesGeneration: boolean;
}

/** The list with one condition set. Its transition time moves only when its status does. */
export function withCondition(
  conditions: readonly Condition[],
  input: ConditionInput,
  { generation, now, storesGeneration }: ConditionOptions,
): Condition[] {
  checkOptions('setCondition', input, rules);
  const { type, reason, observedGeneration = generation } = input;
  const status = typeof input.status === 'string' ? input.status : input.status ? 'True' : 'False';
  const message = cutToBytes(input.message ?? '', MAX_MESSAGE_BYTES);
  const index = conditions.findIndex((condition) => condition.type === type);
  const old = conditions[index];
  const lastTransitionTime = (old?.status === status && old.lastTransitionTime) || toTimestamp(now);
  // Built-in kinds leave out an empty message.
  const isSame = old?.status === status && old.reason === reason && (old.message ?? '') === message;
  const sameGeneration =
    (observedGeneration ?? old?.observedGeneration ?? 0) === (old?.observedGeneration ?? 0);
  if (isSame && old.lastTransitionTime && (sameGeneration || !storesGeneration)) return [...conditions];

  const next = { ...old, type, status, reason, message, lastTransitionTime };
  const condition = observedGeneration === undefined ? next : { ...next, observedGeneration };
  return old ? conditions.with(index, condition) : [...conditions, condition];
}

/** Built-in kinds count the limit in bytes of UTF-8. The cut never splits a character. */
function cutToBytes(text: string, maxBytes: number): string {
  const fits = Buffer.byteLength(text) <= maxBytes;
  return text
    .slice(0, fits ? undefined : new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read)
    .toWellFormed();
}

/** Whole seconds, which is all that the server keeps. */
export function toTimestamp(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+/, '');
}
