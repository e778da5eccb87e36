// The process in which `belay manifests` runs a module. It sends one answer to its parent, and ends.
import { messageOf } from '../../model/errors.ts';
import { loadModule } from '../load-module.ts';
import { needsOf, type Needs, type Site } from './needs.ts';

export type Answer = { readonly needs: Needs; readonly unset: string[] } | { readonly error: string };

const [path, site] = JSON.parse(process.argv.splice(2)[0]!) as [string, Site];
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
  .catch((error: unknown) => ({ error: messageOf(error) }));
process.send!(answer, () => process.exit());
