import type { Logger } from 'pino';
import { isKind, kindId, type Kind } from '../../model/kind.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Manifest, ObjectName } from '../../model/objects.ts';
import { LiveClient } from '../../client/client.ts';
import type { ListOptions, WriteOptions } from '../../client/contract.ts';
import type { Caller } from '../../client/caller.ts';
import { installCrds } from '../../manager/crds.ts';
import type { Ledger } from './ledger.ts';

export type Install = (kind: unknown) => Promise<void>;

/** Installs the CRD of a kind from `defineResource`, once. It stays, as other tests on the server may use it. */
export function installer(caller: Caller, log: Logger): Install {
  const installed = new Map<string, Promise<void>>();
  const options = { onlyMissing: false, signal: new AbortController().signal, log };
  return async (kind) => {
    if (!isKind(kind) || !('crd' in kind)) return;
    const resource = kind as Kind & { crd: object };
    await getOrCreate(installed, kindId(kind), () => installCrds(caller, [resource], options));
  };
}

/** The client of `arrange`, `steps` and `settled`. It enters its writes in the ledger, and installs CRDs as needed. */
export class ScenarioClient extends LiveClient {
  readonly #install: Install;

  constructor(caller: Caller, ledger: Ledger, install: Install) {
    super({
      ...caller,
      onWrite: ({ kind, base, result }) =>
        void result.then((outcome) => {
          ledger.touch(kind.plural);
          if (!('object' in outcome)) return;
          ledger.record(kind, outcome.object, !base);
          ledger.entries.get(outcome.object.metadata.uid)!.scripted = outcome.object;
        }),
    });
    this.#install = install;
  }

  override async get<T>(kind: Kind<T, unknown>, name: ObjectName) {
    await this.#install(kind);
    return super.get(kind, name);
  }

  override async list<T>(kind: Kind<T, unknown>, options?: ListOptions) {
    await this.#install(kind);
    return super.list(kind, options);
  }

  override async create<T, Input>(kind: Kind<T, Input>, manifest: Manifest<Input>, options?: WriteOptions) {
    await this.#install(kind);
    return super.create(kind, manifest, options);
  }
}
