import type { Caller } from '../../../client/caller.ts';
import { LiveClient } from '../../../client/client.ts';
import type { CallOptions, ListOptions, WriteOptions } from '../../../client/contract.ts';
import { kindId, type Kind } from '../../../model/kind.ts';
import { kinds } from '../../../model/kinds.ts';
import type { Manifest, ObjectName } from '../../../model/objects.ts';
import type { Labels } from '../../../model/selector.ts';
import { merged, sameJson } from '../../../util/json.ts';
import type { Install } from '../../crds.ts';
import type { Ledger } from './ledger.ts';
import { bodyOf } from './recording.ts';

/** What the scenario's client has been used for since `forget`. */
interface Usage {
  /** Uids. */
  readonly read: Set<string>;
  readonly written: Set<string>;
  /** What the last `get` looked for, if it found nothing. */
  missing?: string | undefined;
}

/** The client of `arrange`, `steps` and `settled`. It enters its writes in the ledger, and installs CRDs as needed. */
export class ScenarioClient extends LiveClient {
  readonly usage: Usage;
  readonly #install: Install;
  readonly #namespaceLabels: Labels | undefined;

  constructor(caller: Caller, ledger: Ledger, install: Install, namespaceLabels?: Labels) {
    const usage: Usage = { read: new Set(), written: new Set() };
    super({
      ...caller,
      onWrite: ({ kind, base, result }) =>
        void result.then((outcome) => {
          ledger.noteWrite(kind.plural, 'scenario');
          if (!('object' in outcome)) return;
          const { uid } = outcome.object.metadata;
          ledger.record(kind, outcome.object, 'scenario', !base);
          const entry = ledger.entries.get(uid)!;
          entry.scripted = outcome.object;
          entry.editedByScenario ||= base !== undefined && !sameJson(bodyOf(base), bodyOf(outcome.object));
          entry.gone ||= outcome.type === 'removed';
          usage.written.add(uid);
        }),
    });
    this.usage = usage;
    this.#install = install;
    this.#namespaceLabels = namespaceLabels;
  }

  forget(): void {
    this.usage.read.clear();
    this.usage.written.clear();
    this.usage.missing = undefined;
  }

  override async get<T>(kind: Kind<T, unknown>, name: ObjectName, options?: CallOptions) {
    await this.#install(kind);
    const handle = await super.get(kind, name, options);
    if (handle) this.usage.read.add(handle.uid);
    this.usage.missing = handle ? undefined : `${kind.kind} ${name.name}`;
    return handle;
  }

  override async list<T>(kind: Kind<T, unknown>, options?: ListOptions) {
    await this.#install(kind);
    const handles = await super.list(kind, options);
    for (const { uid } of handles) this.usage.read.add(uid);
    return handles;
  }

  override async listRaw<T>(kind: Kind<T, unknown>, options?: ListOptions) {
    await this.#install(kind);
    return super.listRaw(kind, options);
  }

  override async create<T, Input>(kind: Kind<T, Input>, manifest: Manifest<Input>, options?: WriteOptions) {
    await this.#install(kind);
    const labels = kindId(kind) === kindId(kinds.Namespace) && this.#namespaceLabels;
    const labelled = labels ? (merged(manifest, { metadata: { labels } }) as typeof manifest) : manifest;
    return super.create(kind, labelled, options);
  }
}
