import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../model/errors.ts';
import { isRecord } from '../util/options.ts';
import { checkManagerOptions, type ManagerOptions } from '../manager/options.ts';

const SHAPE = `Write it like this:
  const options = { name: 'my-operator', controllers: [myController] };
  export default options;
  if (import.meta.main) await createManager(options).run();
In CommonJS, the last line is:
  if (require.main === module) void createManager(options).run();`;

export const START_ADVICE =
  'It should start its manager only if (import.meta.main), or in CommonJS if (require.main === module).';

/** The module itself threw, or could not be parsed. Its error is the `cause`. */
export class ModuleLoadError extends Error {}

/**
 * Runs a .ts or .js file and returns its default export, checked as manager options.
 * A bundle holds its own copy of the runtime, whose classes are not ours, so `instanceof` must not be used on the result.
 */
export async function loadModule(path: string): Promise<ManagerOptions> {
  assertModuleExists(path);
  let options: unknown;
  try {
    ({ default: options } = (await import(pathToFileURL(resolve(path)).href)) as { default?: unknown });
  } catch (cause) {
    throw new ModuleLoadError(`Cannot load ${path}: ${messageOf(cause)}`, { cause });
  }
  // Node takes all of a CommonJS module's `exports` as its default export, and tsc puts `export default` inside that.
  if (isRecord(options) && isRecord(options['default'])) options = options['default'];
  if (!isRecord(options) || !('controllers' in options))
    throw new Error(`The default export of ${path} must be the options for createManager. ${SHAPE}`);

  try {
    checkManagerOptions(options as unknown as ManagerOptions);
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
  return options as unknown as ManagerOptions;
}

export function assertModuleExists(path: string): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new Error(`${path} is not a file. Name the module whose default export is the manager's options.`);
}
