import type { V1CustomResourceDefinition } from '@kubernetes/client-node';
import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import { groupOf, kindRules, type Kind, type KindNames } from '../model/kind.ts';
import type { Body } from '../model/kinds.ts';
import type { Manifest, Namespaced } from '../model/objects.ts';
import { deepFreeze } from '../util/json.ts';
import * as is from '../util/options.ts';
import { checkRules } from './cel.ts';
import { toStructural } from './convert.ts';
import { problemWith, withDefaults } from './defaults.ts';
import { keepImmutableFields } from './immutable.ts';
import { PRESERVE, propertyOf, refuseSchema, RULES, type CelRule, type Structural } from './schema.ts';
import { jsonSchemaOf } from './source.ts';
import { warnReservedGroup } from './warnings.ts';

export type Schema = StandardJSONSchemaV1;
export type Output<S extends Schema> = NonNullable<StandardJSONSchemaV1.InferOutput<S>>;
export type Input<S extends Schema> = NonNullable<StandardJSONSchemaV1.InferInput<S>>;
type Stored<Spec extends Schema, Status> = [Status] extends [Schema]
  ? { spec: Output<Spec>; status?: Output<Status> }
  : { spec: Output<Spec> };
export type Created<Spec> = {} extends Spec ? { spec?: Spec } : { spec: Spec };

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

const DOMAIN_PART = '[a-z0-9]([a-z0-9-]*[a-z0-9])?';
const NAME = '[a-z]([a-z0-9-]{0,61}[a-z0-9])?';
const shortName = is.matching(new RegExp(`^${NAME}$`), "of up to 63 characters that does not end in '-'");
/** The server's limits for a new CRD, which are stricter than the rules above. */
const nameLimits = {
  apiVersion: is.matching(
    new RegExp(`^${DOMAIN_PART}(\\.${DOMAIN_PART})+/${NAME}$`),
    "in which no part starts or ends with '-', and the version has up to 63 characters",
  ),
  // With 'List' after it, the kind must still fit into 63 characters.
  kind: is.matching(/^[a-z]([a-z0-9-]{0,57}[a-z0-9])?$/i, "of up to 59 characters that does not end in '-'"),
  plural: shortName,
  shortNames: is.listOf(shortName),
  categories: is.listOf(shortName),
};
const columnLimits = {
  ...columnRules,
  format: is.oneOf('int32', 'int64', 'float', 'double', 'byte', 'date', 'date-time', 'password'),
  priority: is.integer(0, 2 ** 31 - 1),
};
/** etcd takes 1.5 MiB by default, and the server adds a status and metadata. */
const MAX_CRD_BYTES = 1.5 * 2 ** 20 - 16 * 1024;
const definitions = new WeakMap<object, ResourceOptions<Schema, Schema | undefined>>();
const AGE: PrinterColumn = { name: 'Age', jsonPath: '.metadata.creationTimestamp', type: 'date' };

/**
 * One schema gives both the types and the CRD. Only the server validates and fills in defaults, so a schema that
 * asks for more than a CRD can say is refused here, with its path. So is one whose CRD the server would not install.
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
    is.checkOptions('defineResource: printerColumns', column, columnLimits);
    checkPath(schema, `the column '${column.name}'`, column.jsonPath);
  }

  const group = groupOf(options);
  checkNames(options);
  const hasAge = printerColumns?.some(({ name }) => name.toLowerCase() === 'age');
  const version = {
    name: apiVersion.slice(group.length + 1),
    served: true,
    storage: true,
    schema: { openAPIV3Schema: schema },
    subresources: (options.status || scale) && { status: options.status && {}, scale },
    // The server shows the age only for a kind with no columns of its own, so it is added back.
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
  const json = JSON.stringify(definition);
  if (Buffer.byteLength(json) > MAX_CRD_BYTES)
    refuseSchema(
      kind,
      'has a CRD of about 1.5 MiB or more, which etcd cannot store. Embed fewer types, or shorten descriptions',
    );
  // Parsed again, the CRD shares nothing with the caller's options and so can be frozen.
  const crd = JSON.parse(json) as Resource['crd'];
  const resource = deepFreeze({ apiVersion, kind, plural, namespaced, crd });
  definitions.set(resource, { ...options });
  return resource;
}

/** What a resource was defined with, for the versions that inherit from it. */
export function optionsOf(resource: Resource): ResourceOptions<Schema, Schema | undefined> | undefined {
  return definitions.get(resource);
}

function checkNames({
  apiVersion,
  kind,
  plural,
  shortNames,
  categories,
}: ResourceOptions<unknown, unknown>): void {
  is.checkOptions('defineResource', { apiVersion, kind, plural, shortNames, categories }, nameLimits);
  const group = groupOf({ apiVersion });
  if (/(^|\.)(k8s|kubernetes)\.io$/.test(group)) warnReservedGroup(group);
  if (`${plural}.${group}`.length > 253)
    refuseSchema(
      `${plural}.${group}`,
      "is over 253 characters, the limit for a CRD's name. Shorten the group",
    );
}

function objectSchema(options: ResourceOptions<Schema, Schema | undefined>): Structural {
  const spec = part(options.spec, 'spec');
  // Handlers read `object.spec` without a check, so the server must either fill in a missing spec or refuse the object.
  // It can fill one in only if an empty spec is valid, and whether a CEL rule allows that is not known here.
  const empty = withDefaults({}, spec);
  // The fields' schemas are blanked for this check. Their defaults have been checked already, and one that the API
  // server does not validate, as inside a record, must not make the spec required.
  const properties = Object.fromEntries(Object.keys(empty as object).map((name) => [name, {}]));
  if (!spec[RULES]?.length && !problemWith(empty, { ...spec, properties })) spec['default'] ??= empty;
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
  checkRules(root, 'the whole object');
  keepImmutableFields(root);
  return root;
}

function part(schema: Schema, path: string): Structural {
  const result = toStructural(jsonSchemaOf(schema, path), path);
  if (result.type !== 'object' || result['nullable']) refuseSchema(path, 'must be an object, and never null');
  return result;
}

/**
 * The server accepts a path to a field that does not exist, and `kubectl get` then shows an empty column for ever.
 * The path is checked up to its first filter or index.
 */
function checkPath(root: Structural, usedBy: string, jsonPath: string | undefined): void {
  const name = missingStep(root, jsonPath);
  if (name !== undefined)
    refuseSchema(usedBy, `points at ${jsonPath}, but the schema has no '${name}' there. Correct the path`);
}

/** The first field in the path that the schema lacks, if any. */
export function missingStep(root: Structural, jsonPath: string | undefined): string | undefined {
  let schema: Structural | undefined = root;
  for (const name of /^(\.\w[\w-]*(?![\w\\-]))*/
    .exec(jsonPath ?? '')![0]
    .split('.')
    .slice(1)) {
    if (schema[PRESERVE] || schema === root.properties?.['metadata']) return undefined;
    schema = propertyOf(schema, name) ?? schema.additionalProperties;
    if (!schema) return name;
  }
  return undefined;
}
