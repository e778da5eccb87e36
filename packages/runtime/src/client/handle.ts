import type { ConditionInput } from '../model/conditions.ts';
import { copyOf, stringify } from '../util/exact-json.ts';
import { field, fromPointer, merged, sameJson } from '../util/json.ts';
import type { Draft, KubeObject } from '../model/objects.ts';
import {
  abortSignal,
  boolean,
  checkOptions,
  integer,
  isRecord,
  oneOf,
  show,
  type Rule,
} from '../util/options.ts';
import { applicable, apply } from './apply.ts';
import type {
  ApplyOptions,
  CallOptions,
  DeleteOptions,
  Handle,
  LogOptions,
  PatchOptions,
  TokenOptions,
  WriteOptions,
} from './contract.ts';
import { logRules, streamLogs } from './logs.ts';
import * as patches from './patches.ts';
import { versionConflict, type Attempt, type Pin } from './pin.ts';
import { setCondition } from './set-condition.ts';
import { refuseAllButStatus, refuseDroppedFields, refuseDroppedStatus } from './status.ts';
import { createToken, tokenRules } from './token.ts';
import { update } from './update.ts';
import { waitFor, type WaitOptions } from './wait-for.ts';

export const callRules = { signal: abortSignal };
export const writeRules = { ...callRules, dryRun: boolean };
const patchRules = { ...writeRules, subresource: oneOf('status', 'resize', 'ephemeralcontainers') };
const applyRules = { ...writeRules, force: boolean, subresource: oneOf('status') };
const deleteRules = {
  ...writeRules,
  propagationPolicy: oneOf('Background', 'Foreground', 'Orphan'),
  gracePeriodSeconds: integer(0),
};

/** The server allows 10,000, and is slow long before that. */
const MAX_OPERATIONS = 1000;

type Edit = (draft: Draft) => unknown;
type Predicate = (object: KubeObject) => unknown;

export function handleOf<T>(pin: Pin): Handle<T> {
  return new PinnedHandle(pin) as unknown as Handle<T>;
}

export function pinOf(handle: unknown): Pin | undefined {
  return PinnedHandle.pinOf(handle);
}

/** Turns each verb into the one request form that the server pins. The contract is on `Handle`. */
class PinnedHandle implements Handle {
  readonly namespace: string | undefined;
  readonly name: string;
  readonly uid: string;
  readonly #pin: Pin;
  /** The generation that the caller has acted on. A write's reply may show a later one, which it has not. */
  #generation: number | undefined;

  constructor(pin: Pin) {
    ({ namespace: this.namespace, name: this.name, uid: this.uid } = pin.reference);
    this.#pin = pin;
    this.#generation = pin.object.metadata.generation;
  }

  static pinOf(handle: unknown): Pin | undefined {
    return handle instanceof PinnedHandle ? handle.#pin : undefined;
  }

  get object() {
    return this.#pin.object;
  }

  async get(options: CallOptions = {}) {
    return this.#observed(await this.#pinFor('get', options, callRules).read('get'));
  }

  async waitFor(predicate: Predicate, options: WaitOptions = {}) {
    return this.#observed(await waitFor(this.#pin, predicate, options));
  }

  async patch(patch: unknown, options: WriteOptions = {}) {
    const pin = this.#pinFor('patch', options, writeRules);
    const fields = patches.pinned(patches.toFields('patch', patch), pin.reference);
    if (fields.metadata['finalizers'] !== undefined) {
      if (patches.lockOf(fields)) patches.refuseFinalizers('patch');
      // Only a PUT may change finalizers; see refuseFinalizers.
      return update(pin, 'patch', (object) => merged(object, fields), options);
    }
    await this.#checkStatus(pin, 'patch', fields);
    const body = stringify(fields, this.object);
    return this.#write(pin, 'patch', () => ({
      write: { ...options, verb: 'patch', format: 'merge', body },
    }));
  }

  async patchStatus(patch: unknown, options: WriteOptions = {}) {
    const pin = this.#pinFor('patchStatus', options, writeRules);
    const fields = patches.toFields('patchStatus', patch);
    refuseAllButStatus('patchStatus', this.object, fields);
    const status = { status: fields['status'] };
    const lock = patches.lockOf(fields);
    return this.#write(pin, 'patchStatus', (object) => {
      const write = { ...options, verb: 'patch', subresource: 'status' } as const;
      const operations = patches.mergeAsOperations(object, status);
      const { resourceVersion } = object.metadata;
      // The server limits the number of operations. A merge patch has no limit, but only a resourceVersion that is
      // known to be this uid's pins it.
      if (operations.length > MAX_OPERATIONS && (lock ?? resourceVersion) === resourceVersion) {
        const body = stringify({ ...status, metadata: { resourceVersion } }, object);
        return { write: { ...write, format: 'merge', body }, ...(!lock && { lostRace: versionConflict }) };
      }
      const locking = lock ? [{ op: 'replace', path: '/metadata/resourceVersion', value: lock }] : [];
      const body = stringify([patches.testUid(this.uid), ...locking, ...operations], object);
      return {
        write: { ...write, format: 'jsonPatch', body },
        // A failed `test` or a missing parent is a 422 without causes. An invalid value has them.
        lostRace: (error) => error.statusCode === 422 && error.causes.length === 0,
      };
    });
  }

  async jsonPatch(operations: readonly patches.JsonPatchOperation[], options: PatchOptions = {}) {
    const pin = this.#pinFor('jsonPatch', options, patchRules);
    patches.checkJsonPatch(operations);
    const roots = patches.changedPointers(operations).map((pointer) => fromPointer(pointer)[0]!);
    if (options.subresource === 'status')
      refuseDroppedFields(
        'jsonPatch',
        roots.filter((root) => root !== 'metadata'),
      );
    else if (roots.includes('status')) await refuseDroppedStatus(pin.caller, pin.kind, 'jsonPatch');
    const body = stringify([patches.testUid(this.uid), ...operations], this.object);
    return this.#write(pin, 'jsonPatch', () => ({
      write: { ...options, verb: 'patch', format: 'jsonPatch', body },
    }));
  }

  async strategicPatch(patch: unknown, options: PatchOptions = {}) {
    const pin = this.#pinFor('strategicPatch', options, patchRules);
    const fields = patches.pinned(patches.toFields('strategicPatch', patch), pin.reference);
    patches.checkStrategic(fields);
    if (options.subresource === 'status') refuseAllButStatus('strategicPatch', this.object, fields);
    else await this.#checkStatus(pin, 'strategicPatch', fields);
    const body = stringify(fields, this.object);
    return this.#write(pin, 'strategicPatch', () => ({
      write: { ...options, verb: 'patch', format: 'strategic', body },
    }));
  }

  async apply(manifest: unknown, options: ApplyOptions = {}) {
    const pin = this.#pinFor('apply', options, applyRules);
    const { kind, reference } = pin;
    const fields = patches.pinned(applicable('apply', kind, manifest), reference);
    if (options.subresource) refuseAllButStatus('apply', this.object, fields);
    else await this.#checkStatus(pin, 'apply', fields);
    return apply(pin, fields, { ...options, method: 'apply', finalizers: 'refuse' });
  }

  update(edit: Edit, options: WriteOptions = {}) {
    return this.#edit('update', edit, options);
  }

  updateStatus(edit: Edit, options: WriteOptions = {}) {
    return this.#edit('updateStatus', edit, options, 'status');
  }

  async setCondition(condition: ConditionInput, status: object = {}, options: CallOptions = {}) {
    return setCondition(
      this.#pinFor('setCondition', options, callRules),
      condition,
      status,
      this.#generation,
    );
  }

  addFinalizer(name: string, options: WriteOptions = {}) {
    return this.#edit(
      'addFinalizer',
      ({ metadata }) => {
        if (!metadata.finalizers?.includes(name)) (metadata.finalizers ??= []).push(name);
      },
      options,
    );
  }

  removeFinalizer(name: string, options: WriteOptions = {}) {
    return this.#edit(
      'removeFinalizer',
      ({ metadata }) => {
        metadata.finalizers &&= metadata.finalizers.filter((other) => other !== name);
      },
      options,
    );
  }

  async scale(replicas: number, options: WriteOptions = {}) {
    const pin = this.#pinFor('scale', options, writeRules);
    if (!integer(0).test(replicas))
      throw new TypeError(`scale takes a whole number of replicas, not ${show(replicas)}.`);
    const body = stringify([
      patches.testUid(this.uid),
      { op: 'add', path: '/spec/replicas', value: replicas },
    ]);
    await this.#write(pin, 'scale', () => ({
      write: { ...options, verb: 'patch', format: 'jsonPatch', subresource: 'scale', body },
    }));
  }

  delete(options: DeleteOptions = {}) {
    return this.#delete('delete', options, (deleteOptions) => ({
      write: { verb: 'delete', body: stringify(deleteOptions) },
    }));
  }

  deleteIf(predicate: Predicate, options: DeleteOptions = {}) {
    return this.#delete('deleteIf', options, async (deleteOptions, object) => {
      if (!(await predicate(object))) return undefined;
      const preconditions = { uid: this.uid, resourceVersion: object.metadata.resourceVersion };
      return {
        write: { verb: 'delete', body: stringify({ ...deleteOptions, preconditions }) },
        lostRace: versionConflict,
      };
    });
  }

  async evict(options: DeleteOptions = {}) {
    const pin = this.#pinFor('evict', options, deleteRules);
    const { kind } = pin.kind;
    if (kind !== 'Pod') throw new TypeError(`Only a Pod can be evicted; delete this ${kind}.`);
    // The precondition below is what pins the eviction. But the server charges the successor's disruption budget
    // before it checks that, so this read spares the budget in all but a narrow race.
    if (!(await pin.exists('evict'))) return false;
    const metadata = { namespace: this.namespace, name: this.name };
    return this.#delete('evict', options, (deleteOptions) => {
      const body = stringify({ apiVersion: 'policy/v1', kind: 'Eviction', metadata, deleteOptions });
      return { write: { verb: 'create', subresource: 'eviction', body } };
    });
  }

  async logs(options: LogOptions = {}) {
    return streamLogs(this.#pinFor('logs', options, logRules), options);
  }

  async createToken(options: TokenOptions = {}) {
    const pin = this.#pinFor('createToken', options, tokenRules);
    return createToken(pin, options, pinOf(options.boundTo)?.until(options.signal));
  }

  #pinFor(method: string, options: CallOptions, rules: Record<string, Rule>): Pin {
    checkOptions(method, options, rules);
    return this.#pin.until(options.signal);
  }

  #observed(object: KubeObject): KubeObject {
    this.#generation = object.metadata.generation;
    return object;
  }

  async #write(pin: Pin, method: string, attemptFor: Parameters<Pin['write']>[1]): Promise<KubeObject> {
    return (await pin.write(method, attemptFor)) ?? this.object;
  }

  async #checkStatus(pin: Pin, method: string, { status }: patches.Fields): Promise<void> {
    const current = field(this.object, 'status');
    if (status === undefined || sameJson(merged(current ?? {}, status) ?? {}, current ?? {})) return;
    await refuseDroppedStatus(pin.caller, pin.kind, method);
  }

  async #edit(method: string, edit: Edit, options: WriteOptions, subresource?: 'status') {
    const pin = this.#pinFor(method, options, writeRules);
    const next = async (object: KubeObject) => {
      const draft = copyOf(object) as Draft;
      const returned = await edit(draft);
      if (
        returned !== draft &&
        isRecord(returned) &&
        returned['kind'] === object.kind &&
        'metadata' in returned
      ) {
        throw new TypeError(`${method}: change the draft in place. A returned copy would be ignored.`);
      }
      return draft;
    };
    return update(pin, method, next, { ...options, subresource });
  }

  async #delete(
    method: string,
    options: DeleteOptions,
    attemptFor: (
      deleteOptions: object,
      object: KubeObject,
    ) => Attempt | undefined | Promise<Attempt | undefined>,
  ): Promise<boolean> {
    const pin = this.#pinFor(method, options, deleteRules);
    const { dryRun, gracePeriodSeconds, propagationPolicy = 'Background' } = options;
    const preconditions = { uid: this.uid };
    const deleteOptions = {
      propagationPolicy,
      gracePeriodSeconds,
      preconditions,
      dryRun: dryRun ? ['All'] : undefined,
    };
    const withDryRun = async (object: KubeObject) => {
      const attempt = await attemptFor(deleteOptions, object);
      return attempt && { ...attempt, write: { ...attempt.write, dryRun } };
    };
    return (await pin.write(method, withDryRun, true)) !== undefined;
  }
}
