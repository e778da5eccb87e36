// Creates an object, just as a POST would.
//
// It is sent as an apply with resourceVersion 1, which no stored object has, so it fails if the name is taken. After a
// real POST, a later apply by the same manager would conflict with the POST's fields, and could never drop them.
//
// An apply is not quite a POST, though: it needs the `patch` verb, it is stricter about nulls and lists, and on a taken
// name it goes through the webhooks for updates. So whenever a refusal may be particular to the apply, a POST is sent,
// and has the last word. An object that was refused on its merits is not sent twice.
import { isAllowed } from '../api/access.ts';
import type { Connection } from '../api/connection.ts';
import { serverMinorVersion } from '../api/discovery.ts';
import { NamespaceTerminatingError } from '../api/refusal.ts';
import { ApiError, isTaken, isTransient } from '../model/errors.ts';
import { groupResourceOf, isBuiltIn, type Kind } from '../model/kind.ts';
import {
  keyOf,
  withoutServerSet,
  type KubeObject,
  type ObjectMeta,
  type ObjectName,
} from '../model/objects.ts';
import { stringify } from '../util/exact-json.ts';
import { containersIn } from '../util/json.ts';
import { applicable, applyRequest } from './apply.ts';
import { liveUid, signalOf, type Caller } from './caller.ts';
import type { Fields } from './patches.ts';
import { isWithdrawn, servesCreate } from './withdrawn.ts';
import { sendWrite, type WriteRequest } from './write.ts';

/** The server's own alphabet for generated names: no vowels, so no words. */
const SUFFIX_LETTERS = 'bcdfghjklmnpqrstvwxz2456789';
const NAME_ATTEMPTS = 8;
/** Before this version, an apply creates an object even while its CRD is being deleted. */
const APPLY_HEEDS_CRD_DELETION = 34;

/** The resources and namespaces in which a connection may not patch, and so goes straight to a POST. */
const postOnly = new WeakMap<Connection, Set<string>>();

interface CreateOptions {
  readonly dryRun?: boolean | undefined;
  /** The same manifest will be applied later, so one that no apply can read must fail now. */
  readonly toBeApplied?: boolean;
}

export async function createObject(
  caller: Caller,
  kind: Kind,
  manifest: unknown,
  options: CreateOptions = {},
): Promise<KubeObject> {
  const fields = applicable('create', kind, manifest);
  const metadata = withoutServerSet(fields.metadata) as ObjectMeta;
  refuseForeignOwner(caller, kind, metadata);
  const prefix = metadata.name ? undefined : metadata.generateName;

  for (let attempts = 1; ; attempts++) {
    const target = {
      namespace: kind.namespaced ? metadata.namespace : undefined,
      name: prefix ? generate(prefix) : metadata.name!,
    };
    const whole = { ...fields, metadata: { ...metadata, ...target } };
    try {
      return await new Creation(caller, kind, target, whole, manifest).send(options);
    } catch (cause) {
      if (!isTaken(cause)) throw cause;
      if (prefix && attempts < NAME_ATTEMPTS) continue;
      const about = { kind: kind.plural, name: target.name };
      const message = `Cannot create ${kind.kind} ${keyOf(target)}: it already exists. Use ensure, or get it first.`;
      throw new ApiError(message, { statusCode: 409, reason: 'AlreadyExists', about, cause });
    }
  }
}

/** One object under one name. */
class Creation {
  readonly #caller: Caller;
  readonly #kind: Kind;
  readonly #target: ObjectName;
  readonly #fields: Fields;
  /** What the user gave, which knows the exact digits of its big integers. */
  readonly #origin: unknown;

  constructor(caller: Caller, kind: Kind, target: ObjectName, fields: Fields, origin: unknown) {
    this.#caller = caller;
    this.#kind = kind;
    this.#target = target;
    this.#fields = fields;
    this.#origin = origin;
  }

  async send({ dryRun, toBeApplied }: CreateOptions): Promise<KubeObject> {
    const mustPost =
      postOnly.get(this.#caller.connection)?.has(this.#place) || (await this.#crdIsBeingDeleted());
    if (mustPost) return this.#post(dryRun);
    try {
      return await this.#apply(dryRun);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error instanceof NamespaceTerminatingError) throw error;
      if (toBeApplied && (await isWithdrawn(this.#caller, this.#kind, error))) throw error;
      if (error.statusCode === 409) return this.#postAfterConflict(error, dryRun);
      if (this.#mayBeTooStrict(error)) {
        if (!toBeApplied) return this.#post(dryRun);
        // A POST says better what is wrong with a manifest.
        await this.#post(true);
        throw error;
      }
      // If the reads and reviews that look into the refusal fail too, the refusal is reported as it is.
      if (await this.#isParticularToApply(error).catch(() => false)) return this.#post(dryRun);
      throw error;
    }
  }

  get #place(): string {
    return `${groupResourceOf(this.#kind)}/${this.#target.namespace}`;
  }

  #apply(dryRun: boolean | undefined): Promise<KubeObject> {
    const locked = { ...this.#fields, metadata: { ...this.#fields.metadata, resourceVersion: '1' } };
    return this.#write({ ...applyRequest(locked, this.#origin), dryRun });
  }

  /** As an apply does, it refuses an unknown field and does not drop it. */
  #post(dryRun: boolean | undefined): Promise<KubeObject> {
    const body = stringify(this.#fields, this.#origin);
    return this.#write({ verb: 'create', query: { fieldValidation: 'Strict' }, body, dryRun });
  }

  async #write(request: Omit<WriteRequest, 'method' | 'kind' | 'target'>): Promise<KubeObject> {
    return (await sendWrite(this.#caller, {
      ...request,
      method: 'create',
      kind: this.#kind,
      target: this.#target,
    }))!;
  }

  /**
   * A 409 nearly always means that the name is taken, which the POST will confirm unless the manifest is invalid. But a
   * POST also meets quotas, webhooks and the allocation of a Service's ports before it looks at the name, and the
   * object that has the name may be what makes those refuse. Code that creates and ignores AlreadyExists must not fail.
   */
  #postAfterConflict(conflict: ApiError, dryRun: boolean | undefined): Promise<KubeObject> {
    return this.#post(dryRun).catch((error: unknown) => {
      if (!(error instanceof ApiError) || isTransient(error) || conflict.about?.kind !== this.#kind.plural)
        throw error;
      const isInvalid = ['Invalid', 'BadRequest'].includes(error.reason) && this.#kind.plural !== 'services';
      throw isInvalid
        ? error
        : new ApiError(conflict.message, { statusCode: 409, reason: 'AlreadyExists', cause: error });
    });
  }

  /** A POST takes two list items with one key, and drops a null where an apply calls it invalid. */
  #mayBeTooStrict({ statusCode, reason }: ApiError): boolean {
    if (reason !== 'Invalid') return false;
    const hasNull = () => [...containersIn(this.#fields)].some((part) => Object.values(part).includes(null));
    return statusCode === 500 || hasNull();
  }

  async #isParticularToApply({ statusCode, reason, causes }: ApiError): Promise<boolean> {
    const nameIsTaken = async () => (await liveUid(this.#caller, this.#kind, this.#target)) !== undefined;
    const passes = (request: Promise<unknown>) =>
      request.then(
        () => true,
        () => false,
      );
    switch (statusCode) {
      // An aggregated server may not know applies.
      case 405:
      case 415:
        return true;
      case 403:
        return (await this.#mayNotPatch()) || (await this.#mayNotCreate()) || nameIsTaken();
      // The resourceVersion is observed behaviour, not documented API, and a later server may refuse it.
      case 400:
        return reason === 'BadRequest' || nameIsTaken();
      case 422:
        return causes.some(({ field }) => field === 'metadata.resourceVersion') || nameIsTaken();
      // This one may have landed, or be a passing fault. Dry runs tell whether it is the apply as such that fails.
      case 500:
        return !(await nameIsTaken()) && !(await passes(this.#apply(true))) && passes(this.#post(true));
      default:
        return false;
    }
  }

  /** RBAC's 403 looks just like a quota's or a webhook's, so the server is asked. */
  async #mayNotPatch(): Promise<boolean> {
    const { connection } = this.#caller;
    const { namespace, name } = this.#target;
    const access = { verb: 'patch', kind: this.#kind, namespace, name } as const;
    if (await isAllowed(connection, access, signalOf(this.#caller))) return false;
    postOnly.set(connection, (postOnly.get(connection) ?? new Set<string>()).add(this.#place));
    return true;
  }

  /** The server refuses such an apply as admission would. Only its refusal of a POST shows that an RBAC rule is missing. */
  async #mayNotCreate(): Promise<boolean> {
    const { namespace, name } = this.#target;
    const access = { verb: 'create', kind: this.#kind, namespace, name } as const;
    return !(await isAllowed(this.#caller.connection, access, signalOf(this.#caller)));
  }

  /** An object that is created then could be left behind in etcd, with no CRD to reach it by. */
  async #crdIsBeingDeleted(): Promise<boolean> {
    const { connection } = this.#caller;
    const kind = this.#kind;
    const signal = signalOf(this.#caller);
    if (isBuiltIn(kind) || (await serverMinorVersion(connection, signal)) >= APPLY_HEEDS_CRD_DELETION)
      return false;
    return !(await servesCreate(this.#caller, kind));
  }
}

/** The server accepts such an owner, but the garbage collector does not find it there, and deletes the object. */
function refuseForeignOwner(
  { reconciling }: Caller,
  kind: Kind,
  { namespace, ownerReferences }: ObjectMeta,
): void {
  const owner = reconciling?.object;
  if (!owner?.namespace || (kind.namespaced && namespace === owner.namespace)) return;
  if (!ownerReferences?.some(({ uid }) => uid === owner.uid)) return;
  throw new TypeError(
    `create: ${reconciling?.kind.kind} ${keyOf(owner)} can own only objects in its own namespace. ` +
      'Label this one with its uid in place of the ownerReference, and delete it in a finalizer.',
  );
}

/** An apply needs the name up front. That also tells the cache what to read if the reply is lost. */
function generate(prefix: string): string {
  const letter = () => SUFFIX_LETTERS[Math.floor(Math.random() * SUFFIX_LETTERS.length)];
  return prefix.slice(0, 58) + Array.from({ length: 5 }, letter).join('');
}
