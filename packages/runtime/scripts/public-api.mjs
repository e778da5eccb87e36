// Usage: node scripts/public-api.mjs [--check]
//
// Rewrites public-api.txt, or fails if it is out of date. The file lists each entry's exports as the compiler
// declares them, the unexported types that those mention, and the commands with their flags.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createPatch } from 'diff';
import { parseSync } from 'oxc-parser';
import { createProgram } from '../src/cli/program.ts';

const root = dirname(import.meta.dirname);
const listing = join(root, 'public-api.txt');
const modules = new Map();

const text = [
  '// The public API of @belay/runtime. `npm run api` rewrites this file, and `npm run lint` checks it.',
  ...describeTypes(),
  ...describeCommand(await createProgram()),
].join('\n\n');

if (process.argv.includes('--check')) {
  const recorded = existsSync(listing) ? readFileSync(listing, 'utf8').replaceAll('\r\n', '\n') : '';
  if (recorded !== `${text}\n`) {
    console.error(createPatch('public-api.txt', recorded, `${text}\n`, 'recorded', 'now', { context: 2 }));
    console.error('The public API has changed. If that is meant, run `npm run api` and commit the result.');
    process.exitCode = 1;
  }
} else writeFileSync(listing, `${text}\n`);

function describeTypes() {
  const { name, exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const out = mkdtempSync(join(tmpdir(), 'belay-api-'));
  try {
    const flags = ['-p', 'tsconfig.build.json', '--emitDeclarationOnly', '--removeComments', '--outDir', out];
    execFileSync(join(root, 'node_modules/.bin/tsc'), flags, { cwd: root, stdio: 'inherit' });

    const reached = new Set();
    const sections = [];
    for (const [entry, { types }] of Object.entries(exports).filter(([, target]) => target.types)) {
      const file = join(out, types.replace('./dist/', ''));
      sections.push(`// ${join(name, entry)}`, ...moduleAt(file).augmentations);
      for (const [exported, { typeOnly }] of [...moduleAt(file).exports].sort(([a], [b]) => compare(a, b))) {
        const declaration = findExport(file, exported);
        const notes = [
          typeOnly && declaration.isValue && 'type only',
          exported !== declaration.name && `as ${exported}`,
        ];
        const note = notes.filter(Boolean).join(', ');
        sections.push(`${note && `// Exported ${note}:\n`}${declaration.text}`);
        reached.add(declaration);
      }
    }
    const exportedCount = reached.size;
    // A Set's iterator also visits what is added on the way.
    for (const { file, mentions } of reached) {
      for (const { from, name } of mentions) {
        const found = from ? findExport(neighbour(file, from), name) : findLocal(file, name);
        if (found) reached.add(found);
      }
    }
    // The listing is compiled as one module, when a later release is compared with it.
    for (const [shared, { length }] of Map.groupBy(reached, (declaration) => declaration.name))
      if (length > 1)
        throw new Error(`The public API mentions ${length} types called ${shared}. Rename all but one.`);
    const hidden = [...reached].slice(exportedCount).sort((a, b) => compare(a.name, b.name));
    return [...sections, '// Not exported, but mentioned above', ...hidden.map(({ text }) => text)];
  } finally {
    rmSync(out, { recursive: true });
  }
}

/** Nothing is found in other packages, or for globals and type parameters. */
function findLocal(file, name) {
  const { declarations, imports } = moduleAt(file);
  const imported = imports.get(name);
  return declarations.get(name) ?? (imported && findExport(neighbour(file, imported.from), imported.name));
}

function findExport(file, exported) {
  if (!file) return undefined;
  const { from, name } = moduleAt(file).exports.get(exported);
  return from ? findExport(neighbour(file, from), name) : findLocal(file, name);
}

function neighbour(file, specifier) {
  return specifier.startsWith('.')
    ? resolve(dirname(file), specifier.replace(/\.[jt]s$/, '.d.ts'))
    : undefined;
}

function moduleAt(file) {
  if (modules.has(file)) return modules.get(file);
  const source = readFileSync(file, 'utf8');
  const module = { declarations: new Map(), imports: new Map(), exports: new Map(), augmentations: [] };
  for (const statement of parseSync(file, source).program.body) {
    const from = statement.source?.value;
    if (statement.type === 'ExportAllDeclaration')
      throw new Error(`Name each export, in place of * from ${from}.`);
    for (const { local, imported, exported, exportKind } of statement.specifiers ?? []) {
      const typeOnly = [exportKind, statement.exportKind].includes('type');
      if (exported) module.exports.set(exported.name, { from, name: local.name, typeOnly });
      else module.imports.set(local.name, { from, name: imported?.name ?? 'default' });
    }
    const node = statement.declaration ?? statement;
    const id = node.id ?? node.declarations?.[0].id;
    if (!id) continue;
    const text = source.slice(node.start, node.end).replace(/^declare |^ *#private;\n/gm, '');
    if (!id.name) {
      module.augmentations.push(text);
      continue;
    }
    // Overloads, and a value and a type of one name, make one declaration.
    const earlier = module.declarations.get(id.name);
    module.declarations.set(id.name, {
      file,
      name: id.name,
      text: earlier ? `${earlier.text}\n${text}` : text,
      isValue: earlier?.isValue || !/^(type|interface) /.test(text),
      mentions: [...(earlier?.mentions ?? []), ...mentionsIn(node)],
    });
    const exported = statement.type === 'ExportDefaultDeclaration' ? 'default' : id.name;
    if (statement.declaration) module.exports.set(exported, { name: id.name });
  }
  modules.set(file, module);
  return module;
}

function* mentionsIn(node) {
  if (typeof node !== 'object' || node === null) return;
  const key = node.computed ? node.key : undefined;
  let first = node.typeName ?? node.exprName ?? node.superClass ?? node.expression ?? node.qualifier ?? key;
  while (first?.left) first = first.left;
  if (first?.name) yield { name: first.name, from: node.type === 'TSImportType' && node.source.value };
  for (const child of Object.values(node)) yield* mentionsIn(child);
}

function describeCommand(command) {
  const words = [command.parent?.name(), command.name(), command.usage()].filter(Boolean);
  const options = command.options.map(({ flags, mandatory, argChoices, defaultValue }) =>
    [
      `    ${flags}`,
      mandatory && 'required',
      argChoices && `one of ${argChoices.join(', ')}`,
      defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`,
    ]
      .filter(Boolean)
      .join('; '),
  );
  return [[`$ ${words.join(' ')}`, ...options].join('\n'), ...command.commands.flatMap(describeCommand)];
}

function compare(a, b) {
  return Number(a > b) - Number(a < b);
}
