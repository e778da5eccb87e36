// What the comparison and the join of two CRDs take and give.
import type { Structural } from '../schema.ts';

/** The parts of a CustomResourceDefinition's spec that decide what is stored and served. */
export interface CrdSpec {
  readonly group: string;
  readonly names: { readonly kind: string; readonly plural: string };
  readonly scope: string;
  readonly versions: readonly CrdVersion[];
  readonly conversion?: Conversion | undefined;
  /** Only a CRD that was created through apiextensions.k8s.io/v1beta1 can have this. It switches pruning off. */
  readonly preserveUnknownFields?: boolean | undefined;
}

export interface CrdVersion {
  readonly name: string;
  readonly served: boolean;
  readonly storage: boolean;
  readonly schema?: { readonly openAPIV3Schema?: Structural } | undefined;
  readonly subresources?: { readonly status?: object; readonly scale?: object } | undefined;
  readonly selectableFields?: readonly { readonly jsonPath: string }[] | undefined;
}

export interface Conversion {
  readonly strategy: string;
  readonly webhook?: {
    readonly clientConfig?: { readonly url?: string; readonly service?: object; readonly caBundle?: string };
  };
}

/** What a change of a CRD can do to the objects that exist, or to the programs that use them. */
export type CrdEffect =
  /** The server prunes a stored value: at once from what it returns, and for good at the object's next write. */
  | 'data-lost'
  /** An object that is stored without the field stops reading as the old default. */
  | 'value-changed'
  /** An object that is stored without the field starts reading as the new default. */
  | 'value-added'
  /** An object that was valid may no longer be. It stays as it is, but writes to it may be refused. */
  | 'invalid'
  /** No object is harmed, but a request that worked may fail or act differently. */
  | 'clients-break';

interface CrdChange {
  /** The version whose schema changes. Unset for a change of the whole CRD. */
  readonly version: string | undefined;
  /** Such as `'.spec.ports[].name'`, in which `*` stands for the keys of a map; or a word, such as `'scope'`. */
  readonly path: string;
  /** The rest of a sentence that starts with the path, such as `'is removed'`. */
  readonly description: string;
  /** Unset if the change only allows more. Any other change is a narrowing. */
  readonly effect: CrdEffect | undefined;
}

export interface Change extends CrdChange {
  /**
   * Set if it merely follows from another change, as each field's checks do when a free-form value gets a schema. There
   * can be thousands of those, so one is shown only when it affects an object.
   */
  readonly isDetail?: boolean | undefined;
  /** How to find the objects that it affects. Unset if it affects none. */
  readonly probe?: Probe | undefined;
}

/** A step down into an object: a field, each item of a list, or each field but the declared ones. */
export type Key = string | { readonly items: true } | { readonly except: ReadonlySet<string> };

/** An object, read in `version`, is affected if a value that `keys` lead to meets `test`. */
interface Probe {
  readonly version: string;
  readonly keys: readonly Key[];
  readonly test: Test;
}

export type Test =
  | { readonly is: 'present' | 'null' }
  | { readonly is: 'lacking'; readonly name: string }
  | { readonly is: 'defaulted'; readonly value: unknown }
  | { readonly is: 'failing'; readonly check: object }
  /** Two items of the list are alike, as a whole or in these fields. */
  | { readonly is: 'repeating'; readonly fields: readonly string[] }
  /** Only the server could tell. */
  | { readonly is: 'unknown'; readonly because: string };

const CONSEQUENCES: Record<CrdEffect, string> = {
  'data-lost': 'stored values are lost',
  'value-changed': 'objects that rely on the default read differently',
  'value-added': 'objects without the field read as the default',
  invalid: 'existing objects may be invalid',
  'clients-break': 'existing clients may break',
};

export function titleOf({ version, path, description }: CrdChange): string {
  return [version, path, description].filter(Boolean).join(' ');
}

export function describeChange(change: CrdChange): string {
  return change.effect ? `${titleOf(change)}: ${CONSEQUENCES[change.effect]}` : titleOf(change);
}
