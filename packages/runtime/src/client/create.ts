import { NamespaceTerminatingError } from '../api/refusal.ts';
import { ApiError, hasStatus } from '../model/errors.ts';
import { stringify } from '../util/exact-json.ts';
import type { Kind } from '../model/kind.ts';
import { keyOf, type KubeObject, type ObjectMeta, type ObjectName } from '../model/objects.ts';
import { applicable, applyRequest } from './apply.ts';
import type { Caller } from './caller.ts';
import { isWithdrawn } from './withdrawn.ts';
import { sendWrite, type WriteRequest } from './write.ts';

/** The server's own alphabet for generated names: no vowels, so no words. */
const SUFFIX_LETTERS = 'bcdfghjklmnpqrstvwxz2456789';
const NAME_ATTEMPTS = 8;
/** As an apply does, this refuses an unknown field and does not drop it. */
const POST = { verb: 'create', query: { fieldValidation: 'Strict' } } as const;

interface CreateOptions {
  readonly dryRun?: boolean | undefined;
  /** The same manifest will be applied later, so one that no apply can read must fail now. */
  readonly toBeApplied?: boolean;
}

/**
 * Creates by an apply with resourceVersion 1, which no stored object has, so it fails if the name is taken.
 * After a POST, a later apply by the same manager would conflict with the POST and never drop its fields.
 */
export async function createObject(
  caller: Caller,
  kind: Kind,
  manifest: unknown,
  { dryRun, toBeApplied }: CreateOptions = {},
): Promise<KubeObject> {
  const fields = applicable('create', kind, manifest);
  const { uid: _uid, creationTimestamp: _created, ...metadata } = fields.metadata;
  const { namespace, name, generateName } = metadata as Partial<ObjectName> & { generateName?: string };
  refuseForeignOwner(caller, kind, metadata);
  const generated = name === undefined && generateName !== undefined;

  for (let attempts = 1; ; attempts++) {
    const target = {
      namespace: kind.namespaced ? namespace : undefined,
      name: generated ? generate(generateName) : name!,
    };
    const whole = (resourceVersion?: string) => ({
      ...fields,
      metadata: { ...metadata, ...target, resourceVersion },
    });
    const send = (write: Omit<WriteRequest, 'method' | 'kind' | 'target'>) =>
      sendWrite(caller, { method: 'create', kind, target, dryRun, ...write });
    const post = (options = {}) => send({ ...POST, body: stringify(whole(), manifest), ...options });
    try {
      return (await send(applyRequest(whole('1'), manifest)).catch(async (error: unknown) => {
        if (error instanceof NamespaceTerminatingError) throw error;
        if (toBeApplied && (await isWithdrawn(caller, kind, error))) throw error;
        // Whoever may not or cannot apply will not apply later either, so a POST does them no harm.
        if (hasStatus(error, 403, 405, 415)) return post();
        if (!hasStatus(error, 500) || error.reason !== 'Invalid') throw error;
        // A POST says better what is wrong with a manifest, and takes some that an apply cannot.
        if (!toBeApplied) return post();
        await post({ dryRun: true });
        throw error;
      }))!;
    } catch (cause) {
      if (!nameIsTaken(cause, kind)) throw cause;
      if (generated && attempts < NAME_ATTEMPTS) continue;
      const about = { kind: kind.plural, name: target.name };
      const message = `Cannot create ${kind.kind} ${keyOf(target)}: it already exists. Use ensure, or get it first.`;
      throw new ApiError(message, { statusCode: 409, reason: 'AlreadyExists', about, cause });
    }
  }
}

/** The server accepts this, and the garbage collector, which finds no such owner there, deletes the object. */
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

/** A 409 can also be about something else, such as a ResourceQuota that could not be charged. */
function nameIsTaken(error: unknown, kind: Kind): boolean {
  return hasStatus(error, 409) && (!error.about || error.about.kind === kind.plural);
}

/** An apply needs the name up front. That also tells the cache what to read if the reply is lost. */
function generate(prefix: string): string {
  const letter = () => SUFFIX_LETTERS[Math.floor(Math.random() * SUFFIX_LETTERS.length)];
  return prefix.slice(0, 58) + Array.from({ length: 5 }, letter).join('');
}
