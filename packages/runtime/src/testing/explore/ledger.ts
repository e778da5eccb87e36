import type { Kind } from '../../model/kind.ts';
import { isNewer, type KubeObject } from '../../model/objects.ts';

export interface Entry {
  readonly kind: Kind;
  /** Whether this run created it. */
  readonly created: boolean;
  /** The newest version that a write has returned. */
  object: KubeObject;
  /** What the scenario's last write to it returned, if the scenario has written to it. */
  scripted?: KubeObject;
}

/** What one run has written, by uid. The server may be shared, so this is also what the run may touch. */
export class Ledger {
  readonly entries = new Map<string, Entry>();
  readonly namespaces = new Set<string>();
  /** The resource of each write, in order. It tells when a cache needs checking again. */
  readonly written: string[] = [];

  /** Returns whether `object` is a version not seen before. */
  record(kind: Kind, object: KubeObject, created: boolean): boolean {
    const { uid, name, resourceVersion } = object.metadata;
    const entry = this.entries.get(uid);
    if (created && object.kind === 'Namespace') this.namespaces.add(name);
    if (!entry) this.entries.set(uid, { kind, created, object });
    else if (isNewer(resourceVersion, entry.object.metadata.resourceVersion)) entry.object = object;
    else return false;
    return true;
  }

  touch(plural: string): void {
    this.written.push(plural);
  }

  writesTo(plural: string): number {
    return this.written.filter((each) => each === plural).length;
  }

  /** Whether the scenario has written to the object, or has stored its uid. No controller can make up for its loss. */
  isScripted({ metadata: { uid } }: KubeObject): boolean {
    return [...this.entries.values()].some(({ scripted }) => JSON.stringify(scripted)?.includes(uid));
  }

  readonly owns = ({ metadata: { uid, namespace = '' } }: KubeObject): boolean =>
    this.namespaces.has(namespace) || Boolean(this.entries.get(uid)?.created);

  /** What the scenario has created, apart from what merely holds other objects. */
  scripted(): Entry[] {
    return [...this.entries.values()].filter(
      (entry) => entry.created && entry.scripted && !isContainer(entry.object),
    );
  }
}

export function isContainer({ kind }: KubeObject): boolean {
  return kind === 'Namespace' || kind === 'CustomResourceDefinition';
}
