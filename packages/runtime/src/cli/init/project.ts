import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { messageOf } from '../../model/errors.ts';

const TEMPLATES = join(import.meta.dirname, '../../../templates');
/** What the templates call the project. */
const PLACEHOLDER = 'my-project';
const TARBALL = 'vendor/belay-runtime.tgz';
/** Leaves room in a 63-character name for what Kubernetes and the manifests append. */
const MAX_NAME_LENGTH = 40;

/** Writes every file or none, and returns their paths within `folder`. */
export async function writeProject(
  folder: string,
  flavour: 'operator' | 'sidecar',
  packRuntime: () => Promise<Buffer>,
): Promise<string[]> {
  const name = projectName(basename(folder));
  const files = new Map<string, string | Buffer>([...templates('common', name), ...templates(flavour, name)]);
  const paths = [...files.keys(), TARBALL].sort();
  const taken = new Set(paths.flatMap((path) => obstacleTo(join(folder, path)) ?? []));
  if (taken.size > 0) {
    const list = [...taken].map((path) => `\n  ${path}`).join('');
    throw new Error(`Nothing was written, because these exist. Move them, or name a new folder.${list}`);
  }
  files.set(TARBALL, await packRuntime());

  const created: string[] = [];
  try {
    for (const [path, content] of files) {
      const newFolder = mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (newFolder) created.push(newFolder);
      writeFileSync(join(folder, path), content, { flag: 'wx' });
      created.push(join(folder, path));
    }
  } catch (cause) {
    for (const path of created) rmSync(path, { recursive: true, force: true });
    throw new Error(`Nothing was written to ${folder}: ${messageOf(cause)}`, { cause });
  }
  return paths;
}

/** A name that suits npm, an image and Kubernetes alike, and that YAML reads as a string. */
export function projectName(folderName: string): string {
  const words = folderName
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const name = (words?.join('-') ?? 'controller').replace(
    /^(?=\d|(true|false|null|yes|no|on|off|y|n|default)$)/,
    'controller-',
  );
  return name.slice(0, MAX_NAME_LENGTH).replace(/-$/, '');
}

/** The suffix `.tmpl` hides a file from npm, git and the test runner while it is still a template. */
function templates(part: string, name: string): [path: string, text: string][] {
  const root = join(TEMPLATES, part);
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => [
      relative(root, file).replace(/\.tmpl$/, ''),
      readFileSync(file, 'utf8').replaceAll(PLACEHOLDER, name),
    ]);
}

/** Whatever is at `path`, even a dangling link, or else a file where one of its folders should be. */
function obstacleTo(path: string, mayBeFolder = false): string | undefined {
  const above = dirname(path) === path ? undefined : obstacleTo(dirname(path), true);
  if (above || !lstatSync(path, { throwIfNoEntry: false })) return above;
  return mayBeFolder && statSync(path, { throwIfNoEntry: false })?.isDirectory() ? undefined : path;
}
