import type { V1CustomResourceDefinition } from '@kubernetes/client-node';
import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import { deepFreeze, field } from '../util/json.ts';
import { groupOf, kindRules, type Kind, type KindNames } from '../model/kind.ts';
import type { Body } from '../model/kinds.ts';
import type { Manifest, Namespaced } from '../model/objects.ts';
import * as is from '../util/options.ts';
import { keepImmutableFields } from './immutable.ts';
import { jsonSchemaOf, refuseSchema } from './source.ts';
import { PRESERVE, RULES, toStructural, withDefaults, type CelRule, type Structural } from './schema.ts';

type Schema = StandardJSONSchemaV1;
type Output<S extends Schema> = NonNullable<StandardJSONSchemaV1.InferOutput<S>>;
type Input<S extends Schema> = NonNullable<StandardJSONSchemaV1.InferInput<S>>;
type Stored<Spec extends Schema, Status> = [Status] extends [Schema]
  ? { spec: Output<Spec>; status?: Output<Status> }
  : { spec: Output<Spec> };
type Created<Spec> = {} extends Spec ? { spec?: Spec } : { spec: Spec };

export interface PrinterColumn {
  readonly name: string;
  /** Such as `'.status.replicas'`. */
  readonly jsonPath: string;
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  readonly description?: string;
  readonly format?: string;
  /** Above zero, the column shows only with `-o wide`. */
  readonly priority?: number;
}

export interface ResourceOptions<Spec, Status> extends KindNames {
  readonly spec: Spec;
  /** Turns on the status subresource. */
  readonly status?: Status;
  readonly description?: string;
  readonly shortNames?: readonly string[];
  readonly categories?: readonly string[];
  /** What `kubectl get` shows between the name and the age. */
  readonly printerColumns?: readonly PrinterColumn[];
  /** Turns on the scale subresource. */
  readonly scale?: {
    readonly specReplicasPath: string;
    readonly statusReplicasPath: string;
    readonly labelSelectorPath?: string;
  };
  /** CEL rules on the whole object, which can see `self.metadata.name`. Others go in the schemas' metadata. */
  readonly validations?: readonly CelRule[];
}

/** A kind of your own, with the CustomResourceDefinition that makes a cluster serve it. */
export interface Resource<T = unknown, Input = T> extends Kind<T, Input> {
  readonly crd: Manifest<
    Body<V1CustomResourceDefinition> & { apiVersion: string; kind: string; metadata: { name: string } }
  >;
}

const aSchema: is.Rule = {
  test: (value) => typeof (value as Partial<Schema> | null)?.['~standard']?.jsonSchema?.input === 'function',
  expected: 'a schema that implements Standard JSON Schema, such as z.object() of zod 4.2 or later',
};
const lowerCaseNames = is.listOf(kindRules.plural);
const resourceRules = {
  ...kindRules,
  apiVersion: is.required(
    is.matching(/^[a-z0-9-]+(\.[a-z0-9-]+)+\/[a-z][a-z0-9-]*$/, "with a domain, such as 'example.com/v1'"),
  ),
  spec: is.required(aSchema),
  status: aSchema,
  description: is.text,
  shortNames: lowerCaseNames,
  categories: lowerCaseNames,
  printerColumns: is.listOf(is.object),
  scale: is.object,
  validations: is.listOf(is.object),
};
const columnRules = {
  name: is.required(is.text),
  jsonPath: is.required(is.matching(/^\./, "such as '.status.replicas'")),
  type: is.required(is.oneOf('string', 'integer', 'number', 'boolean', 'date')),
  description: is.string,
  format: is.text,
  priority: is.integer(0),
};
const scaleRules = {
  specReplicasPath: is.required(is.matching(/^\.spec\./, "such as '.spec.replicas'")),
  statusReplicasPath: is.required(is.matching(/^\.status\./, "such as '.status.replicas'")),
  labelSelectorPath: is.matching(/^\.(spec|status)\./, "such as '.status.selector'"),
};
const AGE: PrinterColumn = { name: 'Age', jsonPath: '.metadata.creationTimestamp', type: 'date' };

/**
 * One schema gives both the types and the CRD. Only the server validates and fills in defaults, so a schema that
 * asks for more than a CRD can say is refused here, with its path.
 */
export function defineResource<
  Spec extends Schema,
  Status extends Schema | undefined = undefined,
  InNamespace extends boolean = boolean,
>(
  options: ResourceOptions<Spec, Status> & { readonly namespaced: InNamespace },
): Resource<Stored<Spec, Status> & (InNamespace extends true ? Namespaced : unknown), Created<Input<Spec>>> {
  is.checkOptions('defineResource', options, resourceRules);
  const { apiVersion, kind, plural, namespaced, shortNames, categories, scale, printerColumns } = options;
  const schema = objectSchema(options);
  if (scale) is.checkOptions('defineResource: scale', scale, scaleRules);
  for (const path of Object.values(scale ?? {})) checkPath(schema, 'scale', path);
  for (const column of printerColumns ?? []) {
    is.checkOptions('defineResource: printerColumns', column, columnRules);
    checkPath(schema, `the column '${column.name}'`, column.jsonPath);
  }

  const group = groupOf(options);
  const hasAge = printerColumns?.some(({ name }) => name.toLowerCase() === 'age');
  const version = {
    name: apiVersion.slice(group.length + 1),
    served: true,
    storage: true,
    schema: { openAPIV3Schema: schema },
    subresources: (options.status || scale) && { status: options.status && {}, scale },
    // Any column switches the server's own age column off.
    additionalPrinterColumns: printerColumns && (hasAge ? printerColumns : [...printerColumns, AGE]),
  };
  const definition = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, listKind: `${kind}List`, plural, singular: kind.toLowerCase(), shortNames, categories },
      scope: namespaced ? 'Namespaced' : 'Cluster',
      versions: [version],
    },
  };
  // Plain JSON, which shares nothing with the caller's options and so can be frozen.
  const crd = JSON.parse(JSON.stringify(definition)) as Resource['crd'];
  return deepFreeze({ apiVersion, kind, plural, namespaced, crd });
}

function objectSchema(options: ResourceOptions<Schema, Schema | undefined>): Structural {
  const spec = part(options.spec, 'spec');
  // The types promise a spec, so it is either filled in or required. A rule might refuse an empty one.
  if (!spec.required?.length && !spec['minProperties'] && !spec[RULES]?.length)
    spec['default'] ??= withDefaults({}, spec);
  const root: Structural = {
    type: 'object',
    description: options.description,
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: { type: 'object' },
      spec,
      ...(options.status && { status: part(options.status, 'status') }),
    },
    required: 'default' in spec ? undefined : ['spec'],
    [RULES]: options.validations,
  };
  keepImmutableFields(root);
  return root;
}

function part(schema: Schema, path: string): Structural {
  const result = toStructural(jsonSchemaOf(schema, path), path);
  if (result.type !== 'object' || result['nullable']) refuseSchema(path, 'must be an object, and never null');
  return result;
}

/** The server accepts a path to nowhere, and shows an empty column. Checked up to the first filter or index. */
function checkPath(root: Structural, user: string, jsonPath: string | undefined): void {
  let schema = root;
  for (const name of /^(\.\w[\w-]*(?![\w\\-]))*/
    .exec(jsonPath ?? '')![0]
    .split('.')
    .slice(1)) {
    if (schema[PRESERVE] || schema === root.properties?.['metadata']) return;
    schema =
      (field(schema.properties, name) as Structural | undefined) ??
      schema.additionalProperties ??
      refuseSchema(user, `points at ${jsonPath}, but the schema has no '${name}' there. Correct the path`);
  }
}
