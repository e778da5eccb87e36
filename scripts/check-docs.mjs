// Usage: node scripts/check-docs.mjs [PAGE.md…]
//
// Compiles each ```ts block of README.md and docs/*.md as a module of its own, against the runtime's
// sources. A block whose first line is a comment such as `// src/resource.ts` gets that name, so that
// other blocks on its page can import it.
import { spawnSync } from 'node:child_process';
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';

const root = dirname(import.meta.dirname);
const named = process.argv.slice(2);
const pages = named.length > 0 ? named : globSync([join(root, 'README.md'), join(root, 'docs/*.md')]);

const folder = mkdtempSync(join(tmpdir(), 'belay-docs-'));
try {
  const blocks = new Map();
  for (const [index, page] of pages.entries()) {
    for (const { line, code } of blocksOf(readFileSync(page, 'utf8'))) {
      const name = /^\s*\/\/ ([\w-]+(?:[./][\w-]+)*\.ts)\s*\n/.exec(code)?.[1];
      const wanted = `pages/${index}/${name ?? `${line}.ts`}`;
      // A later version of a named file stands beside the first.
      const file = blocks.has(wanted) ? wanted.replace(/ts$/, `${line}.ts`) : wanted;
      blocks.set(file, { page: relative('.', page), line });
      write(file, code);
    }
  }
  if (blocks.size > 0) compile(blocks);
  if (!process.exitCode) console.log(`${blocks.size} code blocks in ${pages.length} pages compile.`);
} finally {
  rmSync(folder, { recursive: true });
}

/** Follows every fence, so that a ```ts line inside another block is not taken for one. */
function* blocksOf(markdown) {
  const fenced = /^[ \t]*((?:`{3,}|~{3,}))[ \t]*(\w*).*\n([^]*?)(?:^[ \t]*\1[`~]*[ \t]*$|(?![^]))/gm;
  const text = markdown.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  for (const { 2: language, 3: code, index } of text.matchAll(fenced)) {
    if (/^(ts|typescript)$/i.test(language)) yield { code, line: text.slice(0, index).split('\n').length };
  }
}

function compile(blocks) {
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  symlinkSync(join(root, 'test/node_modules'), join(folder, 'pages/node_modules'));
  write('package.json', '{ "type": "module" }');
  const config = {
    extends: join(root, 'tsconfig.json'),
    compilerOptions: { moduleDetection: 'force' },
    files: [...blocks.keys()],
    include: [],
  };
  write('tsconfig.json', JSON.stringify(config));
  const tsc = join(root, 'node_modules/.bin/tsc');
  const { status, stdout, stderr, error } = spawnSync(tsc, ['--pretty', 'false'], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (error) throw error;
  if (status === 0) return;
  process.exitCode = 1;
  const report = stdout.replace(/^(\S+)\((\d+),(\d+)\)/gm, (_, file, row, column) => {
    const { page = relative('.', join(folder, file)), line = 0 } = blocks.get(file) ?? {};
    return `${page}:${line + Number(row)}:${column}`;
  });
  console.error((report + stderr).trimEnd());
}

function write(file, text) {
  mkdirSync(dirname(join(folder, file)), { recursive: true });
  writeFileSync(join(folder, file), text);
}
