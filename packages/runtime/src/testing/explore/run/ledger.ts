import type { Kind } from '../../../model/kind.ts';
import { isNewer, type KubeObject } from '../../../model/objects.ts';

/** `cluster` is the garbage collector and the stand-ins. */
export type Writer = 'scenario' | 'controllers' | 'cluster' | 'fault';

/** One incarnation. */
export interface Entry {
  /** In the API version of `object`. The scenario and the controllers may write through different ones. */
  kind: Kind;
  /** Unset if the object was there before the run. */
  readonly creator: Writer | undefined;
  /** How many steps had begun when the run first saw it. */
  readonly createdAfterStep: number;
  /** The first version that the run saw. */
  readonly first: KubeObject;
  /** Its owners were gone when it was created. A reconcile on a stale cache does that, and no handler can prevent it. */
  readonly bornOrphan: boolean;
  /** The newest version that the run has seen. */
  object: KubeObject;
  gone: boolean;
  /** It may have changed or gone without a reply that says so, and must be read again. */
  unconfirmed: boolean;
  /** What the scenario's last write to it returned, if the scenario has written to it. */
  scripted?: KubeObject;
  /** The scenario has changed more than its metadata and status. */
  editedByScenario?: boolean;
  /** The last step after which the controllers or the cluster changed it. */
  changedAfterStep?: number;
}

/** What one run has written, by uid. The server may be shared, so this is also what the run may touch. */
export class Ledger {
  /** In order of creation. */
  readonly entries = new Map<string, Entry>();
  /** Every version of an object that the reply to a write has shown, in order. */
  readonly versions: KubeObject[] = [];
  readonly namespaces = new Set<string>();
  readonly writes: { readonly resource: string; readonly writer: Writer; readonly step: number }[] = [];
  /** How many of the scenario's steps have begun. */
  step = 0;

  /** Enters the reply to a write. Returns whether it is a version not seen before. */
  record(kind: Kind, object: KubeObject, writer: Writer, created = false): boolean {
    const { uid, name, resourceVersion } = object.metadata;
    let entry = this.entries.get(uid);
    if (created && object.kind === 'Namespace') this.namespaces.add(name);
    if (!entry) {
      const [creator, bornOrphan] = [created ? writer : undefined, this.isOrphan(object)];
      entry = {
        kind,
        creator,
        createdAfterStep: this.step,
        first: object,
        bornOrphan,
        object,
        gone: false,
        unconfirmed: false,
      };
      this.entries.set(uid, entry);
    } else if (isNewer(resourceVersion, entry.object.metadata.resourceVersion)) {
      entry.kind = kind;
      entry.object = object;
    } else return false;
    this.versions.push(object);
    if (writer === 'controllers' || writer === 'cluster') entry.changedAfterStep = this.step;
    return true;
  }

  /** Notes that a write was sent, whatever came of it. Caches of that resource then need checking again. */
  noteWrite(resource: string, writer: Writer): void {
    this.writes.push({ resource, writer, step: this.step });
  }

  writesTo(resource: string): number {
    return this.writes.filter((write) => write.resource === resource).length;
  }

  /** For a write whose reply does not show the result, such as a deletion. */
  markUnconfirmed(affected: (entry: Entry) => boolean = () => true): void {
    for (const entry of this.entries.values()) entry.unconfirmed ||= affected(entry);
  }

  live(): Entry[] {
    return [...this.entries.values()].filter(({ gone }) => !gone);
  }

  /** An owner that the run has never seen is taken to exist. */
  isOrphan({ metadata: { ownerReferences = [] } }: KubeObject): boolean {
    return ownerReferences.length > 0 && ownerReferences.every(({ uid }) => this.entries.get(uid)?.gone);
  }

  /** Whether the scenario has written to the object, or has stored its uid. No controller can make up for its loss. */
  isScripted({ metadata: { uid } }: KubeObject): boolean {
    return [...this.entries.values()].some(({ scripted }) => JSON.stringify(scripted)?.includes(uid));
  }

  readonly owns = ({ metadata: { uid, namespace = '' } }: KubeObject): boolean =>
    this.namespaces.has(namespace) || this.entries.get(uid)?.creator !== undefined;

  /** What the scenario has created, apart from what merely holds other objects. */
  scripted(): Entry[] {
    return [...this.entries.values()].filter(
      ({ creator, object }) => creator === 'scenario' && !isContainer(object),
    );
  }
}

export function isContainer({ kind }: KubeObject): boolean {
  return kind === 'Namespace' || kind === 'CustomResourceDefinition';
}
