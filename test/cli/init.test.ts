// Installing, testing and building the project is in test/package.
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectName, writeProject } from '../../packages/runtime/src/cli/init/project.ts';
import { belay, RUNTIME, scratch } from './support.ts';

const pack = async () => Buffer.from('tarball');

test.for([
  ['My Operator', 'my-operator'],
  ['.Café_v2 (copy)', 'cafe-v2-copy'],
  ['2030', 'controller-2030'],
  ['On', 'controller-on'],
  ['控制器', 'controller'],
  [`${'a'.repeat(39)} b`, 'a'.repeat(39)],
])('the folder %j gives a usable name', ([folder, name]) => {
  expect(projectName(folder)).toBe(name);
});

test('the name reaches every file, beside what the folder already holds', async () => {
  const { path } = scratch({ 'Shop Keeper/notes.txt': 'mine' });
  const folder = join(path, 'Shop Keeper');
  const files = await writeProject(folder, 'operator', pack);
  const read = (file) => readFileSync(join(folder, file), 'utf8');

  expect(files).toEqual(expect.arrayContaining(['.gitignore', 'Dockerfile', 'src/controller.test.ts']));
  expect(files.filter((file) => read(file).includes('my-project'))).toEqual([]);
  expect(JSON.parse(read('package.json')).name).toBe('shop-keeper');
  expect(read('notes.txt')).toBe('mine');
});

test('a file, a dangling link or a file in place of a folder stops it before anything is written', async () => {
  const { path } = scratch({ 'README.md': 'mine', src: 'mine' });
  symlinkSync('nowhere', join(path, 'Dockerfile'));
  const before = readdirSync(path);

  const { code, output } = await belay(['init', '.'], { cwd: path }).ended;
  expect(
    output
      .match(/[^/]+$/gm)
      .slice(-3)
      .join(),
  ).toMatch(/Dockerfile[^]*README\.md[^]*src/);
  expect(code).toBe(1);
  expect(readdirSync(path)).toEqual(before);
  expect(readFileSync(join(path, 'README.md'), 'utf8')).toBe('mine');
});

test('a file that appears meanwhile is kept, and the rest is taken back', async () => {
  const { path, write } = scratch();
  const late = () => (write('new/package.json', 'mine'), pack());
  await expect(writeProject(join(path, 'new'), 'sidecar', late)).rejects.toThrow('Nothing was written');
  expect(readdirSync(join(path, 'new'))).toEqual(['package.json']);
  expect(readFileSync(join(path, 'new/package.json'), 'utf8')).toBe('mine');
});

// `vitest run test/cli/init.test.ts --update` rewrites the templates' manifests.
test.for(['operator', 'sidecar'])("the %s's manifests are what its script writes", async (flavour) => {
  const template = join(RUNTIME, 'templates', flavour);
  const { scripts } = JSON.parse(readFileSync(join(template, 'package.json.tmpl'), 'utf8'));
  const args = scripts.manifests.split(' ').slice(1);
  const { path } = scratch({ 'package.json': '{"type":"module"}' });
  cpSync(join(template, 'src'), join(path, 'src'), { recursive: true });

  expect(await belay(args, { cwd: path }).ended).toEqual({ code: 0, output: '' });
  const output = args.at(-1);
  expect(existsSync(join(path, output, 'crds.yaml'))).toBe(true);
  for (const file of readdirSync(join(path, output)))
    await expect(readFileSync(join(path, output, file), 'utf8')).toMatchFileSnapshot(
      join(template, output, file),
    );
});
