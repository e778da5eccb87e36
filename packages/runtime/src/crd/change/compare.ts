// What replacing one CRD by another would do.
import { sameJson } from '../../util/json.ts';
import { without } from './checks.ts';
import { compareSchemas } from './compare-schemas.ts';
import type { Change, CrdEffect, CrdSpec, CrdVersion } from './contract.ts';
import { fieldOf, hasWebhook, rootOf, storageOf } from './shape.ts';

/**
 * Every difference that matters to objects or clients. Descriptions, printer columns and short names do not.
 * `storedVersions` comes from a live CRD's status, and names the versions that objects may still be stored in.
 */
export function compareCrds(
  before: CrdSpec,
  after: CrdSpec,
  storedVersions: readonly string[] = [],
): Change[] {
  return [...compareWhole(before, after), ...compareVersions(before, after, storedVersions)];
}

/** The changes that can harm objects or clients, without those that merely follow from another. */
export function narrowingsOf(changes: readonly Change[]): Change[] {
  return changes.filter(({ effect, isDetail }) => effect && !isDetail);
}

function change(path: string, description: string, effect?: CrdEffect, version?: string): Change {
  return { version, path, description, effect };
}

function* compareWhole(before: CrdSpec, after: CrdSpec): Generator<Change> {
  const fixed = 'which the server allows only by deleting the CRD';
  if (before.scope !== after.scope)
    yield change('scope', `changes from ${before.scope} to ${after.scope}, ${fixed}`, 'data-lost');
  if (before.names.kind !== after.names.kind)
    yield change('kind', `changes from ${before.names.kind} to ${after.names.kind}, ${fixed}`, 'data-lost');

  const [from, to] = [storageOf(before).name, storageOf(after).name];
  if (from !== to) yield change('storage', `moves from ${from} to ${to}`);

  const unknown = (because: string) => ({
    version: from,
    keys: [],
    test: { is: 'unknown', because } as const,
  });
  if (!hasWebhook(before) && hasWebhook(after)) yield change('conversion', 'is now done by a webhook');
  if (hasWebhook(before) && !hasWebhook(after)) {
    // Without the webhook, an object that is stored in one version is read as if it had another one's shape.
    const removal = change('conversion', 'is no longer done by a webhook');
    const probe = unknown('the API does not tell in which version an object is stored');
    yield before.versions.length > 1 ? { ...removal, effect: 'data-lost', probe } : removal;
  }
  if (before.preserveUnknownFields && !after.preserveUnknownFields) {
    const probe = unknown('any object may hold fields that the schema lacks');
    yield { ...change('preserveUnknownFields', 'is switched off', 'data-lost'), probe };
  }
}

function* compareVersions(
  before: CrdSpec,
  after: CrdSpec,
  storedVersions: readonly string[],
): Generator<Change> {
  const stored = storageOf(before);
  for (const old of before.versions) {
    const next = after.versions.find(({ name }) => name === old.name);
    const effect = old.served ? 'clients-break' : undefined;
    if (!next) {
      const stays = old === stored ? ', which the server refuses while objects may be stored in it' : '';
      yield change(old.name, `is removed${stays}`, old === stored ? 'clients-break' : effect);
      continue;
    }
    if (old.served !== next.served)
      yield change(old.name, old.served ? 'is no longer served' : 'is now served', effect);
    if (old.served && next.served) yield* compareSubresources(old, next);
    // A version that is not served still prunes the objects that are stored in it, as they are read.
    if (old.served || old === stored || storedVersions.includes(old.name))
      yield* compareSchemas(rootOf(old), rootOf(next), { from: old.name, label: old.name });
  }

  for (const next of after.versions) {
    const old = before.versions.find(({ name }) => name === next.name);
    if (!old) yield change(next.name, 'is added');
    // Without a webhook, all versions are one object under several schemas. Whatever is written through a version, or
    // stored in it, is pruned by that version's schema.
    const takesOver = next.storage ? next.name !== stored.name : next.served && !old?.served;
    if (takesOver && next.name !== stored.name && !hasWebhook(after)) {
      const label = `${stored.name} as ${next.name}`;
      yield* compareSchemas(rootOf(stored), rootOf(next), { from: stored.name, label });
    }
  }
}

function* compareSubresources(before: CrdVersion, after: CrdVersion): Generator<Change> {
  const note = (path: string, description: string, effect?: CrdEffect) =>
    change(path, description, effect, before.name);
  for (const name of ['status', 'scale'] as const) {
    const [old, next] = [before.subresources?.[name], after.subresources?.[name]];
    const path = `subresources.${name}`;
    if (old && !next) yield note(path, 'is removed', 'clients-break');
    else if (old && !sameJson({ ...next, ...old }, next))
      yield note(path, 'reads other fields', 'clients-break');
    else if (old || !next) continue;
    else if (name === 'status' && fieldOf(rootOf(before), 'status'))
      yield note(
        path,
        'is added, so a write to the object itself no longer sets its status',
        'clients-break',
      );
    else yield note(path, 'is added');
  }
  const [old = [], next = []] = [before.selectableFields, after.selectableFields];
  for (const { jsonPath } of without(old, next))
    yield note(jsonPath, 'is no longer selectable', 'clients-break');
  for (const { jsonPath } of without(next, old)) yield note(jsonPath, 'is now selectable');
}
