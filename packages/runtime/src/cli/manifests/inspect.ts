// The process in which `belay manifests` runs a module. It sends one answer to its parent, and ends.
import { messageOf } from '../../model/errors.ts';
import { loadModule, ModuleLoadError, START_ADVICE } from '../load-module.ts';
import { needsOf, type Needs, type Site } from './needs.ts';

export type Answer = { readonly needs: Needs; readonly unset: string[] } | { readonly error: string };

const [path, site] = JSON.parse(process.argv.splice(2)[0]!) as [string, Site];
// Records the variables that the module asks for and does not get, so that the command can name them.
const unset = new Set<string>();
process.env = new Proxy(process.env, {
  get(env, name: string) {
    if (!(name in env)) unset.add(name);
    return env[name];
  },
  set: (env, name, value) => Reflect.set(env, name, value),
});
// A module that never finishes loading must not outlive the command.
process.on('disconnect', () => process.exit());

const answer: Answer = await loadModule(path)
  .then((options) => ({ needs: needsOf(options, site), unset: [...unset] }))
  .catch((error: unknown) => ({ error: explain(error) }));
process.send!(answer, () => process.exit());

/** The module is given an empty kubeconfig, so a configuration error means that it tried to connect. */
function explain(error: unknown): string {
  const cause =
    error instanceof ModuleLoadError ? (error.cause as { code?: unknown } | undefined) : undefined;
  return cause?.code === 'BELAY_CONFIG'
    ? `${path} looks for a cluster as it loads. ${START_ADVICE}`
    : messageOf(error);
}
