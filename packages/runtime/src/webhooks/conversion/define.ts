import { compareSchemas } from '../../crd/change/compare-schemas.ts';
import { defineResource, missingStep, optionsOf } from '../../crd/resource.ts';
import type { Created, Input, Output, Resource, ResourceOptions, Schema } from '../../crd/resource.ts';
import { groupOf } from '../../model/kind.ts';
import { deepFreeze } from '../../util/json.ts';
import * as is from '../../util/options.ts';
import type { Version, VersionOptions } from './contract.ts';
import { crdOf, schemaOf } from './versioned-kind.ts';

type WithPart<T, Name extends string, Part> = Omit<T, Name> & Part;
type WithSpec<Hub, Spec> = [Spec] extends [Schema] ? WithPart<Hub, 'spec', { spec: Output<Spec> }> : Hub;
type InVersion<Hub, Spec, Status> = [Status] extends [Schema]
  ? WithPart<WithSpec<Hub, Spec>, 'status', { status?: Output<Status> }>
  : WithSpec<Hub, Spec>;
type Options = ResourceOptions<Schema, Schema | undefined>;

const checkedByDefineResource: is.Rule = { test: () => true, expected: '' };
const rules = {
  version: is.required(is.matching(/^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$/, "such as 'v2'")),
  spec: checkedByDefineResource,
  status: checkedByDefineResource,
  description: is.text,
  printerColumns: is.listOf(is.object),
  scale: is.object,
  validations: is.listOf(is.object),
  storage: is.boolean,
  served: is.boolean,
  toHub: is.func,
  fromHub: is.func,
};

/**
 * Another version of a resource, with the conversion between it and that resource, the hub. A field that only one of
 * the two can hold needs no code: it is kept in an annotation. Give the result to `webhookServer`'s `versions`.
 */
export function defineVersion<
  Hub,
  HubInput,
  Spec extends Schema | undefined = undefined,
  Status extends Schema | undefined = undefined,
>(
  hub: Resource<Hub, HubInput>,
  options: VersionOptions<NoInfer<Hub>, NoInfer<InVersion<Hub, Spec, Status>>, Spec, Status>,
): Version<InVersion<Hub, Spec, Status>, [Spec] extends [Schema] ? Created<Input<Spec>> : HubInput>;
export function defineVersion(hub: Resource, options: VersionOptions<never, never, Schema, Schema>): Version {
  const inherited = optionsOf(hub);
  if (!inherited) refuse('the first argument must be the hub, a resource from defineResource');
  is.checkOptions('defineVersion', options, rules);
  const { version, storage, served = true, toHub, fromHub, ...given } = options;
  const apiVersion = `${groupOf(hub)}/${version}`;
  if (apiVersion === hub.apiVersion)
    refuse(`${version} is the hub's own version. Give this one another name`);
  if (storage && !served) refuse(`${version} is the stored version, so it must be served`);
  if (!toHub !== !fromHub) refuse(`give ${version} both 'toHub' and 'fromHub', or neither`);

  const alone = inheriting({ ...inherited, apiVersion }, given);
  const converters = (toHub && { toHub, fromHub }) as Version['converters'];
  if (!converters) refuseDifference(hub, alone);
  const defined = { ...alone, alone, hub, storage, served, converters };
  return deepFreeze({ ...defined, crd: crdOf({ hub, versions: [defined] }) });
}

/** The hub's columns and scale are taken where their paths still lead somewhere, and its rules if nothing is replaced. */
function inheriting(hub: Options, given: Partial<Options>): Resource {
  const { spec = hub.spec, status = hub.status, description = hub.description } = given;
  const isAlike = spec === hub.spec && status === hub.status;
  const { printerColumns: columns, scale: hubScale, validations: hubRules, ...names } = hub;
  const bare = { ...names, spec, status, ...(description && { description }) };
  const schema = schemaOf(defineResource(bare));
  const exists = (path: string | undefined) => missingStep(schema, path) === undefined;
  const {
    printerColumns = columns?.filter(({ jsonPath }) => exists(jsonPath)),
    scale = Object.values(hubScale ?? {}).every(exists) ? hubScale : undefined,
    validations = isAlike ? hubRules : undefined,
  } = given;
  return defineResource({ ...bare, printerColumns, scale, validations } as Options);
}

/** Without a webhook, a write through one version would prune the fields that only the other has. */
function refuseDifference(hub: Resource, version: Resource): void {
  const [first] = compareSchemas(schemaOf(hub), schemaOf(version), { from: '', label: '' });
  if (!first) return;
  refuse(
    `${version.apiVersion} differs from the hub (${first.path === '.' ? 'the object' : first.path} ${first.description}), so it needs ` +
      "'toHub' and 'fromHub'. If no field has moved, both can be (object) => object",
  );
}

function refuse(problem: string): never {
  throw new TypeError(`defineVersion: ${problem}.`);
}
