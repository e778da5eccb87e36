import type { ReconcileRecord } from './record.ts';

const PER_OBJECT = 5;
/** For a whole manager, in characters of JSON. That is about 5,000 ordinary reconciles. */
const MAX_SIZE = 2_000_000;
const MAX_REPORTED_OBJECTS = 10;

export interface ObjectHistory {
  readonly controller: string;
  readonly kind: string;
  readonly object: string;
  /** Oldest first. They go by name, so a predecessor's are among them. */
  readonly reconciles: readonly ReconcileRecord[];
}

type Reconciled = Omit<ObjectHistory, 'reconciles'>;

/** The last few reconciles of the objects that were reconciled most recently. */
export class History {
  /** The most recent is last. Records are kept as JSON, whose size is known and which holds on to nothing else. */
  readonly #objects = new Map<string, { readonly subject: Reconciled; readonly records: string[] }>();
  #size = 0;

  add(subject: Reconciled, record: ReconcileRecord): void {
    const id = `${subject.controller} ${subject.object}`;
    const records = [...this.#take(id), JSON.stringify(record)];
    // Five retries take under a second, and would push out the one record that says what set off the failures.
    if (records.length > PER_OBJECT) records.splice(records.slice(1).every(isOnlyRetry) ? 1 : 0, 1);
    this.#objects.set(id, { subject, records });
    this.#size += sizeOf(id, records);
    while (this.#size > MAX_SIZE) this.#take(this.#objects.keys().next().value!);
  }

  /** The most recent first. `name` is a NAME or a NAMESPACE/NAME. */
  recent(name?: string): ObjectHistory[] {
    return [...this.#objects.values()]
      .filter(({ subject }) => isCalled(subject.object, name))
      .slice(-MAX_REPORTED_OBJECTS)
      .reverse()
      .map(({ subject, records }) => ({
        ...subject,
        reconciles: records.map((json) => JSON.parse(json) as ReconcileRecord),
      }));
  }

  #take(id: string): string[] {
    const records = this.#objects.get(id)?.records ?? [];
    if (this.#objects.delete(id)) this.#size -= sizeOf(id, records);
    return records;
  }
}

export function isCalled(key: string, name: string | undefined): boolean {
  return !name || key === name || key.endsWith(`/${name}`);
}

function isOnlyRetry(json: string): boolean {
  return (JSON.parse(json) as ReconcileRecord).causes.every(({ type }) => type === 'retry');
}

function sizeOf(id: string, records: readonly string[]): number {
  return records.reduce((sum, json) => sum + json.length, id.length);
}
