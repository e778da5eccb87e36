// The account of one reconcile, as logs, spans and `/debug/queue` give it. It holds names and paths, not values.
// Only `error` may quote one, as any error's message can, so that is left out of spans and of the account in the log.

/** One thing that asked for a reconcile. */
export interface Cause {
  readonly type: keyof typeof WITHOUT_CHANGE;
  /** Set, with `kind` and `object`, if a change to an object was the cause. */
  readonly change?: keyof typeof CHANGES;
  readonly kind?: string;
  readonly object?: string;
  /** JSON pointers to the first few fields that changed, and then `...` if there are more. */
  readonly fields?: readonly string[] | undefined;
}

export interface WriteRecord {
  readonly verb: 'create' | 'update' | 'patch' | 'delete';
  readonly kind: string;
  readonly subresource: string | undefined;
  object: string;
  result: keyof typeof RESULTS;
  fields?: readonly string[];
}

export interface ReconcileRecord {
  /** `restore-label` calls no handler. It is step 7 in finalizer.ts. */
  readonly phase: 'reconcile' | 'finalize' | 'removed' | 'restore-label';
  readonly uid: string;
  readonly startedAt: string;
  readonly durationMs: number;
  readonly attempt: number;
  readonly causes: readonly Cause[];
  /** The first few. `writeCount` counts all. */
  readonly writes: readonly WriteRecord[];
  readonly writeCount: number;
  readonly outcome: keyof typeof OUTCOMES;
  /** For a requeue: how long after its end the handler asked to be called again. */
  readonly requeueAfterMs?: number | undefined;
  readonly error?: string | undefined;
}

const WITHOUT_CHANGE = {
  object: 'it changed',
  child: 'a child changed',
  watch: 'a watched object changed',
  read: 'a kind or a namespace that it reads came or went',
  trigger: 'a trigger named it',
  requeue: 'its requeue was due',
  retry: 'the last attempt failed',
  'self-event': 'the last reconcile wrote something',
  fight: 'the pause in a fight with another writer ended',
  'first-list': 'it was there when the manager started',
  acquired: 'this replica became responsible for it',
  leadership: 'the answer of ctx.isLeader changed',
  namespace: "its namespace's caches became ready",
  more: 'more besides',
  unknown: 'of something that happened before recording began',
};

const CHANGES = {
  added: 'was added',
  changed: 'changed',
  terminating: 'is being deleted',
  deleted: 'was deleted',
  /** A watch with a selector reports both in the same way. */
  left: 'was deleted or left the selector',
  replaced: 'was replaced',
};

const RESULTS = {
  created: 'created',
  changed: 'changed',
  unchanged: 'changed nothing',
  deleted: 'deleted',
  refused: 'refused',
  unknown: 'no clear reply',
  pending: 'not awaited',
};

const OUTCOMES = {
  done: 'done',
  requeue: 'asked for a requeue',
  retry: 'failed, and will be retried',
  terminal: 'failed, and waits for a change',
};

// `belay status` may meet a newer manager, so a word that is not known here is shown as it is.

/** Completes "because …". */
export function describeCause({ type, change, kind, object, fields }: Cause): string {
  if (!change) return WITHOUT_CHANGE[type] ?? type;
  const name = `${kind} ${object}`;
  const others: Partial<Record<Cause['type'], string>> = {
    object: 'it',
    child: `its child ${name}`,
    watch: `the watched ${name}`,
    read: `${name}, which it read,`,
  };
  return `${others[type] ?? name} ${CHANGES[change] ?? change}${fields?.length ? ` (${listOf(fields)})` : ''}`;
}

export function describeWrites({ writes, writeCount }: ReconcileRecord): string[] {
  const lines = writes.map(({ verb, kind, object, subresource, result, fields }) => {
    const target = `${kind} ${object}${subresource ? ` ${subresource}` : ''}`;
    return `${verb} ${target} (${RESULTS[result] ?? result}${fields?.length ? ` ${listOf(fields)}` : ''})`;
  });
  return writeCount > writes.length ? [...lines, `${writeCount - writes.length} more`] : lines;
}

/** A key of a map may hold a line break, and what follows it could pass for another cause or write. */
function listOf(fields: readonly string[]): string {
  return fields.join(', ').replaceAll('\n', '\\n');
}

export function describeOutcome({ outcome }: ReconcileRecord): string {
  return OUTCOMES[outcome] ?? outcome;
}
