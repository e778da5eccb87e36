import type { Kind } from '../../../model/kind.ts';
import type { KubeObject, ObjectName } from '../../../model/objects.ts';
import { unlessStale, type ExternalActor } from './external-actor.ts';

/** Only a Pod on a node is deleted gracefully, and so is ever seen with a `deletionTimestamp`. */
export const NODE = 'stand-in';

/** One write of a stand-in. The `type` is also its word in a trace. */
export type Action = { readonly kind: Kind } & (
  | { readonly type: 'create'; readonly object: { readonly metadata: ObjectName } }
  | { readonly type: 'schedule' | 'stop' | 'remove'; readonly object: KubeObject }
  | { readonly type: 'adopt' | 'release'; readonly object: KubeObject; readonly metadata: object }
  | { readonly type: 'report'; readonly object: KubeObject; readonly status: object }
);

export async function perform(actor: ExternalActor, action: Action): Promise<void> {
  await send(actor, action).catch(unlessStale);
}

function send(actor: ExternalActor, action: Action): Promise<unknown> {
  const { kind } = action;
  switch (action.type) {
    case 'create':
      return actor.create(kind, action.object);
    case 'schedule': {
      const { name } = action.object.metadata;
      const binding = { apiVersion: 'v1', kind: 'Binding', metadata: { name }, target: { name: NODE } };
      const body = JSON.stringify(binding);
      return actor.send(kind, action.object, { verb: 'create', subresource: 'binding', body });
    }
    case 'stop':
      return actor.delete(kind, action.object, { gracefully: true });
    case 'remove':
      return actor.delete(kind, action.object);
    case 'adopt':
    case 'release':
      return actor.updateMetadata(kind, action.object, action.metadata);
    case 'report':
      return actor.merge(kind, action.object, { status: action.status }, 'status');
  }
}
