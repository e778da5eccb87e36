// Usage: node scripts/with-toolchain.mjs node packages/runtime/scripts/kubernetes-schemas.mjs
//
// Rewrites src/zod/generated.ts from the OpenAPI documents of the toolchain's kube-apiserver.
// test/schemas/kubernetes.test.ts fails when that file is stale.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { startControlPlane } from '../src/testing/index.ts';

export const GENERATED_FILE = join(import.meta.dirname, '../src/zod/generated.ts');

const DOCUMENTS = ['api/v1', 'apis/apps/v1', 'apis/batch/v1'];
/** These, and every type that they contain, become schemas. */
const ROOTS = [
  'apps.v1.DeploymentSpec',
  'batch.v1.JobTemplateSpec',
  'core.v1.ObjectReference',
  'core.v1.PersistentVolumeClaim',
  'core.v1.SecretReference',
  'core.v1.ServiceSpec',
].map((name) => `io.k8s.api.${name}`);
/** The OpenAPI says too little or too much about these, so src/zod/parts.ts defines them. */
const PARTS = ['IntOrString', 'ObjectMeta', 'Quantity', 'Time'];
/** client-node puts the group in front of a name that two groups use. */
const MODEL_NAMES = { ResourceClaim: 'CoreV1ResourceClaim' };

if (import.meta.main) {
  await using controlPlane = await startControlPlane();
  writeFileSync(GENERATED_FILE, await generate(controlPlane.kubeconfig));
}

export async function generate(kubeconfig) {
  const get = (path) => {
    const args = [`--kubeconfig=${kubeconfig}`, '--cache-dir=', 'get', '--raw', path];
    return JSON.parse(execFileSync('kubectl', args, { maxBuffer: Infinity }));
  };
  const { major, minor } = get('/version');
  const definitions = Object.assign(
    {},
    ...DOCUMENTS.map((path) => get(`/openapi/v3/${path}`).components.schemas),
  );

  const reached = new Set(ROOTS);
  const code = new Map();
  // A Set's iterator also visits what is added on the way.
  for (const id of reached) {
    if (code.has(shortName(id))) throw new Error(`Two types are called ${shortName(id)}.`);
    code.set(
      shortName(id),
      zodOf(definitions[id], { definitions, reached, keys: listKeysOf(id, definitions) }),
    );
  }
  const names = [...code.keys()].sort((a, b) => (a < b ? -1 : 1));
  const text = `
    // Written by scripts/kubernetes-schemas.mjs from the OpenAPI of Kubernetes ${major}.${minor}. Do not edit.
    import type * as k8s from '@kubernetes/client-node';
    import { z } from 'zod';
    import { atomic, keyedList, ${PARTS.join(', ')}, setOf, stringMap, struct } from './parts.ts';

    export interface Models { ${names.map((name) => `${name}: k8s.${MODEL_NAMES[name] ?? `V1${name}`};`).join('\n')} }

    /** Each builds one schema, and takes the schemas that it contains from \`s\`. */
    export const builders: Record<keyof Models, (s: Record<keyof Models, z.ZodType>) => z.ZodType> = {
      ${names.map((name) => `${name}: (${/\bs\./.test(code.get(name)) ? 's' : ''}) => ${code.get(name)},`).join('\n')}
    };`;
  return format(text, { ...(await resolveConfig(GENERATED_FILE)), filepath: GENERATED_FILE });
}

function shortName(id) {
  return id.split('.').at(-1);
}

function referenceIn(schema) {
  return (schema?.$ref ?? schema?.allOf?.[0].$ref)?.split('/').at(-1);
}

/** The fields by which any list tells items of this type apart. */
function listKeysOf(id, definitions) {
  return Object.values(definitions)
    .flatMap(({ properties = {} }) => Object.values(properties))
    .flatMap((field) => (referenceIn(field.items) === id && field['x-kubernetes-list-map-keys']) || []);
}

function zodOf(schema, context) {
  const id = referenceIn(schema);
  if (id && PARTS.includes(shortName(id))) return shortName(id);
  if (id) {
    context.reached.add(id);
    return `s.${shortName(id)}`;
  }
  if (schema.enum) return `z.enum(${JSON.stringify(schema.enum)})`;
  if (schema.type === 'string' || schema.type === 'boolean') return `z.${schema.type}()`;
  if (schema.type === 'integer') return schema.format === 'int32' ? 'z.int32()' : 'z.int()';
  if (schema.type === 'array') return listOf(schema, context);
  if (schema.type !== 'object') throw new Error(`Cannot translate ${JSON.stringify(schema)}.`);

  const object = schema.properties
    ? structOf(schema, context)
    : `stringMap(${zodOf(schema.additionalProperties, context)})`;
  return schema['x-kubernetes-map-type'] === 'atomic' ? `atomic(${object})` : object;
}

function listOf(schema, context) {
  const item = zodOf(schema.items, context);
  const { 'x-kubernetes-list-type': type, 'x-kubernetes-list-map-keys': keys } = schema;
  if (type === 'map') return `keyedList(${item}, ${JSON.stringify(keys)})`;
  return type === 'set' ? `setOf(${item})` : `z.array(${item})`;
}

/**
 * Defaults are left to the built-in object that the value ends up in: most of the OpenAPI's are only Go's zero values.
 * The exception is an optional key of a list, for which a CRD must have a default.
 */
function structOf({ properties, required = [] }, context) {
  const [always, optional] = [[], []];
  for (const [name, field] of Object.entries(properties)) {
    if (required.includes(name)) always.push(`${name}: ${zodOf(field, context)}`);
    else if (context.keys.includes(name) && 'default' in field)
      always.push(`${name}: ${zodOf(field, context)}.default(${JSON.stringify(field.default)})`);
    else {
      // Go reads '' as unset, and manifests rely on that, as in a toleration's `effect: ''`.
      const choices = field.enum && [...new Set(['', ...field.enum])];
      optional.push(`${name}: ${zodOf({ ...field, enum: choices }, context)}`);
    }
  }
  return `struct({ ${optional.join(', ')} }${always.length > 0 ? `, { ${always.join(', ')} }` : ''})`;
}
