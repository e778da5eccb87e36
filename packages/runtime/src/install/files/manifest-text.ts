import { BelayError, messageOf } from '../../model/errors.ts';
import { isRecord } from '../../util/options.ts';
import type { Budget } from '../../util/yaml/budget.ts';
import { readYaml, type YamlDocument } from '../../util/yaml/read.ts';

export interface Found {
  readonly manifest: object;
  /** `file:line` */
  readonly origin: string;
}

/** The objects in YAML or JSON text, with each List replaced by its items. */
export function parseManifests(text: string, name: string, budget?: Budget): Found[] {
  const found: Found[][] = [];
  try {
    for (const { value, placeOf } of readYaml(text, name, { budget })) found.push(objectsIn(value, placeOf));
  } catch (error) {
    // The reader serves kubeconfigs too, so it leaves the code of the error to its caller.
    throw new BelayError('BELAY_INSTALL', messageOf(error));
  }
  return found.flat();
}

function objectsIn(value: unknown, placeOf: YamlDocument['placeOf'], implied?: object): Found[] {
  const origin = placeOf(value);
  if (!isRecord(value))
    throw new Error(
      `${origin}: this is not a Kubernetes object. Separate objects with ---, or put them in a List.`,
    );
  const { apiVersion, kind, items } = value;
  if (typeof kind !== 'string' || !kind.endsWith('List') || !(Array.isArray(items) || items === null))
    return [{ manifest: implied ? { ...implied, ...value } : value, origin }];
  // The items of a typed list, as the server sends it, do not repeat their kind.
  const ofItems = kind === 'List' ? undefined : { apiVersion, kind: kind.slice(0, -'List'.length) };
  return (items ?? []).flatMap((item: unknown) => objectsIn(item, placeOf, ofItems));
}
