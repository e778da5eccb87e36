// Runs a module in a process of its own, with the container's variables and not this shell's. That way the RBAC fits
// what will run, and neither this shell's secrets nor anything that the module prints can reach the manifests.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import { extname } from 'node:path';
import { START_ADVICE } from '../load-module.ts';
import { UNKNOWN, type Variable } from './env.ts';
import type { Answer } from './inspect.ts';
import type { Needs, Site } from './needs.ts';

const LOAD_TIMEOUT_MS = 60_000;
/** Variables that Node and its libraries read for themselves. */
const AMBIENT = /^(NODE_.*|.*COLOR.*|TERM|CI|HOME)$/;
const PROBE = 'belay-probe';

export async function needsOfModule(
  path: string,
  site: Site,
  variables: readonly Variable[],
): Promise<Needs> {
  const env = {
    POD_NAMESPACE: site.namespace,
    ...(site.pod && { POD_NAME: UNKNOWN, POD_UID: UNKNOWN }),
    ...Object.fromEntries(variables.map((each) => [each.name, 'value' in each ? each.value : UNKNOWN])),
  };
  const answer = await inspect(path, site, env);
  if ('error' in answer) throw new Error(answer.error);

  const unset = answer.unset.filter((name) => !AMBIENT.test(name));
  await refuseNamesFromUnset(answer.needs, unset, (name) => inspect(path, site, { ...env, [name]: PROBE }));
  const hidden = unset.filter((name) => name in process.env);
  if (hidden.length > 0)
    console.error(`note: the module was not given this shell's ${hidden.join(', ')}. Use --env to set any.`);
  return answer.needs;
}

/**
 * A template turns an unset variable into the word `undefined`, but an object may really be called `undefined-vars`.
 * To tell which it is, the module is run again with each unset variable set in turn. If the variable's value appears
 * where the word was, the name was made from it.
 */
async function refuseNamesFromUnset(
  needs: Needs,
  unset: readonly string[],
  runWith: (variable: string) => Promise<Answer>,
): Promise<void> {
  const namesIn = ({ grants }: Needs) => grants.flatMap(({ namespace = '', name = '' }) => [namespace, name]);
  const suspicious = namesIn(needs).filter((name) => name.includes('undefined'));
  if (suspicious.length === 0) return;
  // A module usually reads its own variables after its imports have read theirs.
  for (const variable of unset.toReversed()) {
    const answer = await runWith(variable);
    const made = ('needs' in answer ? namesIn(answer.needs) : [])
      .filter((name) => name.includes(PROBE))
      .map((name) => name.replaceAll(PROBE, 'undefined'))
      .find((name) => suspicious.includes(name));
    if (made)
      throw new Error(
        `The name '${made}' is made from the variable ${variable}, which is not set. Give it with --env ${variable}=VALUE.`,
      );
  }
}

async function inspect(path: string, site: Site, env: NodeJS.ProcessEnv): Promise<Answer> {
  const { PATH, NODE_OPTIONS } = process.env;
  const program = new URL(`inspect${extname(import.meta.url)}`, import.meta.url);
  const child = fork(program, [JSON.stringify([path, site])], {
    env: { PATH, NODE_OPTIONS, ...env, KUBECONFIG: devNull },
    stdio: ['ignore', 2, 2, 'ipc'],
    timeout: LOAD_TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  let answer: Answer = { error: `${path} did not finish loading. ${START_ADVICE}` };
  child.on('message', (message: Answer) => (answer = message));
  await once(child, 'close');
  return answer;
}
