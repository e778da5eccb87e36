import type { Entry } from './ledger.ts';
import { withoutRandomParts } from './points.ts';
import type { Trial } from './trial.ts';

/**
 * What the controllers have created for an owner that is still alive, by a name that is the same in every run.
 *
 * An object with a finalizer, such as a claim, is left out: it would not go when it is deleted, and its loss is not
 * something that a controller could make up for.
 */
export function childrenOf({ ledger, namespace }: Trial): Map<string, Entry> {
  const children = ledger.live().filter(({ creator, object: { metadata } }) => {
    const hasOwner = metadata.ownerReferences?.some(({ uid }) => {
      const owner = ledger.entries.get(uid);
      return owner && !owner.gone && !owner.object.metadata.deletionTimestamp;
    });
    return (
      creator === 'controllers' && hasOwner && !metadata.deletionTimestamp && !metadata.finalizers?.length
    );
  });
  const nameOf = ({ object: { kind, metadata } }: Entry) =>
    `${kind} ${withoutRandomParts(metadata.generateName ?? metadata.name, namespace)}`;
  return new Map(children.map((entry) => [nameOf(entry), entry]));
}
