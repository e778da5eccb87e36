// Gets JSON Schema out of a schema library, and finds what the library would leave out of it without a word.
//
// A refinement or a transform is code, so it has no JSON Schema. The CRD would then accept values that the types rule
// out. zod lets a caller see each of its nodes during the conversion, and this marks those nodes for convert.ts to
// refuse.
import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import { messageOf } from '../model/errors.ts';
import { sameJson } from '../util/json.ts';
import { CEL_FIX, refuseSchema } from './schema.ts';

export type JsonSchema = Readonly<Record<string, unknown>>;

/** Marks a node with a check or a transform that JSON Schema cannot express. The value is the problem and its fix. */
export const UNTRANSLATABLE = 'x-belay-untranslatable';

/** The input side is the one that the server validates: fields with defaults are optional there. */
export function jsonSchemaOf({ '~standard': standard }: StandardJSONSchemaV1, path: string): JsonSchema {
  const libraryOptions =
    standard.vendor === 'zod' ? { unrepresentable: 'any', override: markUntranslatable } : {};
  try {
    return standard.jsonSchema.input({ target: 'draft-2020-12', libraryOptions });
  } catch (error) {
    return refuseSchema(path, `has no JSON Schema: ${messageOf(error)}`);
  }
}

/** The part of zod's interface for library authors that is read here. */
interface ZodNode {
  readonly _zod: {
    readonly def: {
      readonly type?: string;
      readonly check?: string;
      readonly checks?: readonly ZodNode[];
      readonly coerce?: boolean;
      readonly defaultValue?: unknown;
      readonly format?: string;
      readonly pattern?: RegExp;
      readonly protocol?: RegExp;
      readonly hostname?: RegExp;
    };
  };
}

const CHANGES_VALUE =
  'changes the value, but handlers get objects exactly as they are stored. Convert it in the handler';
const JSON_TYPES = new Set(
  (
    'string number boolean null any unknown never enum literal template_literal array tuple object record ' +
    'union intersection optional nonoptional nullable default prefault readonly lazy'
  ).split(' '),
);
const typeProblems: Record<string, string> = {
  pipe: CHANGES_VALUE,
  transform: CHANGES_VALUE,
  catch: 'has a fallback for bad values, which the server rejects instead. Use a default',
  date: 'is a Date, which JSON cannot hold. Use z.iso.datetime()',
  bigint: 'is a bigint, which is read back as a number. Use z.int() or a string',
  map: 'is a Map, which JSON cannot hold. Use z.record()',
  set: "is a Set, which JSON cannot hold. Use an array with .meta({ 'x-kubernetes-list-type': 'set' })",
};

function markUntranslatable({
  zodSchema,
  jsonSchema,
}: {
  zodSchema: ZodNode;
  jsonSchema: Record<string, unknown>;
}) {
  const problem = problemIn(zodSchema);
  if (problem) jsonSchema[UNTRANSLATABLE] = problem;
}

function problemIn({ _zod: { def } }: ZodNode): string | undefined {
  const { type = '' } = def;
  if (!JSON_TYPES.has(type))
    return typeProblems[type] ?? `is of type ${type}, which JSON cannot describe. Use a JSON type`;
  if (def.coerce) return CHANGES_VALUE;
  // A function that was given as the default is called on each read, so two reads show whether it is constant.
  const [first, second] = [def.defaultValue, def.defaultValue];
  if (!sameJson(first, second)) return 'has a computed default, but a CRD holds one value. Use a constant';

  for (const { check, format, pattern, protocol, hostname } of [
    def,
    ...(def.checks ?? []).map((c) => c._zod.def),
  ]) {
    if (check === 'overwrite') return CHANGES_VALUE;
    const isCode = check === 'string_format' && !pattern && format !== 'url';
    if (check === 'custom' || check === 'property' || isCode || protocol || hostname)
      return `has a refinement, which the server cannot run. Replace it with ${CEL_FIX}`;
    if (pattern && /[ims]/.test(pattern.flags))
      return `has a pattern with the flags '${pattern.flags}', which a CRD cannot hold. Spell them out, as in [a-zA-Z]`;
  }
  return undefined;
}
