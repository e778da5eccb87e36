// Writes the module that `belay types` prints: one kind for each CRD, and the types of its fields.
import type { FoundCrd } from '../../install/files/crd-files.ts';
import { Declarations } from './declarations.ts';
import { docComment, literal, Names, pascalCase, propertyKey } from './syntax.ts';

/** It names no file and no time, so that `--check` gives the same answer on every machine. */
export const HEADER = '// Written by `belay types`. Run it again, and do not edit or format this file.\n';

type Version = FoundCrd['manifest']['spec']['versions'][number];

interface Module {
  readonly text: string;
  /** What the person who ran the command would not expect. */
  readonly notes: readonly string[];
}

/** `apiVersions` chooses the version for the CRDs of a group. The others get the version that they store. */
export function moduleFor(crds: readonly FoundCrd[], apiVersions: readonly string[] = []): Module {
  const sorted = crds.toSorted((a, b) => (a.manifest.metadata.name < b.manifest.metadata.name ? -1 : 1));
  const versions = sorted.map((crd) => versionOf(crd, apiVersions));
  const unused = apiVersions.find(
    (wanted) => !sorted.some((crd, i) => apiVersionOf(crd, versions[i]!) === wanted),
  );
  if (unused) {
    const served = sorted.flatMap((crd) => servedBy(crd).map((version) => apiVersionOf(crd, version)));
    throw new Error(
      `--api-version ${unused} applies to no CRD. They serve ${[...new Set(served)].join(', ')}.`,
    );
  }

  const notes: string[] = [];
  const names = new Names();
  const byKind = Map.groupBy(sorted, ({ manifest }) => manifest.spec.names.kind);
  // The kinds take their names before any type does, so that a type of one kind never displaces another kind.
  const exported = sorted.map(({ manifest: { metadata, spec } }) => {
    const { kind } = spec.names;
    if (byKind.get(kind)!.length === 1) return { name: kind, local: names.take(pascalCase(kind)) };
    const name = names.take(pascalCase(`${kind} ${spec.group}`));
    notes.push(`Several groups have a kind ${kind}, so ${metadata.name} is exported as ${name}.`);
    return { name, local: name };
  });
  const sections = sorted.map((crd, i) => section(crd, versions[i]!, exported[i]!, names));
  return { text: `${HEADER}import * as belay from '@belay/runtime';\n\n${sections.join('\n\n')}\n`, notes };
}

const servedBy = ({ manifest }: FoundCrd) => manifest.spec.versions.filter(({ served }) => served);
const apiVersionOf = ({ manifest }: FoundCrd, { name }: Version) => `${manifest.spec.group}/${name}`;

/** The stored version is the default because it needs no conversion, and so works where a webhook is not running. */
function versionOf(crd: FoundCrd, apiVersions: readonly string[]): Version {
  const served = servedBy(crd);
  const version =
    served.find((each) => apiVersions.includes(apiVersionOf(crd, each))) ??
    served.find(({ storage }) => storage) ??
    served.findLast(({ deprecated }) => !deprecated) ??
    served.at(-1);
  if (version) return version;
  throw new Error(
    `${crd.origin}: ${crd.manifest.metadata.name} has no version with 'served: true'. Serve one, or leave this CRD out.`,
  );
}

function section(
  crd: FoundCrd,
  version: Version,
  { name, local }: { name: string; local: string },
  names: Names,
): string {
  const { spec } = crd.manifest;
  const schema = version.schema?.openAPIV3Schema;
  const declarations = new Declarations(names, crd.origin);
  const path = `spec.versions[${spec.versions.indexOf(version)}].schema.openAPIV3Schema`;
  const { stored, input } = declarations.declareRoot(schema, { name: local, path });

  const namespaced = spec.scope === 'Namespaced';
  const others = servedBy(crd).filter((other) => other !== version);
  const comment = docComment([
    schema?.description,
    version.deprecated ? `Version ${version.name} is deprecated. ${version.deprecationWarning ?? ''}` : '',
    others.length > 0 ? `Also served as ${others.map((other) => other.name).join(', ')}.` : '',
  ]);
  const type = `belay.Kind<${stored}${namespaced ? ' & belay.Namespaced' : ''}, ${input}>`;
  const definition = `const ${local}: ${type} = belay.defineKind<${stored}>({
  apiVersion: ${literal(apiVersionOf(crd, version))},
  kind: ${literal(spec.names.kind)},
  plural: ${literal(spec.names.plural)},
  namespaced: ${namespaced},
});`;
  // A kind may be called `class` or `my-kind`. No variable can have that name, but an export can.
  const statement =
    local === name ? `export ${definition}` : `${definition}\nexport { ${local} as ${propertyKey(name)} };`;
  return `${comment}${statement}\n\n${declarations.toString()}`;
}
