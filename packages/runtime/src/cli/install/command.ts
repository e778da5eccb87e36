import { InvalidArgumentError, type Command } from 'commander';
import { pino } from 'pino';
import { kinds } from '../../model/kinds.ts';
import type { Rule } from '../../util/options.ts';
import { aFieldManager, createClient, LiveClient } from '../../client/client.ts';
import type { InstallProgress } from '../../install/apply.ts';
import { isCrd, labelOf } from '../../install/bundle.ts';
import { waitForEstablished } from '../../install/established.ts';
import { aNamespace, prepareInstall, type InstallPlan } from '../../install/plan.ts';
import type { InstallStep } from '../../install/steps.ts';
import { readManifests } from '../../install/files/manifest-files.ts';
import { formatPlan } from './plan-text.ts';
import { ask, openTerminal, printable } from '../terminal.ts';

interface Flags {
  readonly filename: string[];
  readonly recursive?: boolean;
  readonly namespace?: string;
  readonly yes?: boolean;
  readonly dryRun?: boolean;
  readonly wait: boolean;
  readonly timeout: number;
  readonly fieldManager: string;
  readonly kubeconfig?: string;
  readonly context?: string;
}

const OUTCOMES = { create: 'created', update: 'updated', unchanged: 'unchanged' };

export function define(command: Command): void {
  command
    .description(
      'Shows what the manifests would change, asks, and applies exactly that. It stops if an object was ' +
        'replaced, deleted or created after the plan was made. Secret values are never shown.',
    )
    .requiredOption(
      '-f, --filename <path>',
      'a YAML or JSON file, a directory of them, or - for standard input; may be repeated',
      (path: string, earlier?: string[]) => [...(earlier ?? []), path],
    )
    .option('-R, --recursive', 'read subdirectories too')
    .option(
      '-n, --namespace <name>',
      "for objects that name none (default: the context's)",
      obeying(aNamespace),
    )
    .option('-y, --yes', 'apply without asking')
    .option('--dry-run', 'show the plan and change nothing')
    .option('--no-wait', 'wait only for those CRDs whose objects are being installed')
    .option('--timeout <seconds>', 'how long to wait for a CRD', toSeconds, 60)
    .option('--field-manager <name>', 'who owns the applied fields', obeying(aFieldManager), 'belay-install')
    .option('--kubeconfig <path>', 'default: $KUBECONFIG, then ~/.kube/config')
    .option('--context <name>', 'the kubeconfig context to use')
    .addHelpText(
      'after',
      `
Examples:
  belay install -f crds.yaml -f app/
  belay install -f app/ -n staging --dry-run
  kubectl kustomize deploy/ | belay install -f - --yes`,
    )
    .action((flags: Flags) => install(flags, command));
}

async function install(flags: Flags, command: Command): Promise<void> {
  const { kubeconfig, context, fieldManager, namespace } = flags;
  const found = await readManifests(flags.filename, flags.recursive ?? false);
  const warn = (line: string) =>
    console.error(`warning: ${printable((JSON.parse(line) as { msg: string }).msg)}`);
  const logger = pino({ level: 'warn' }, { write: warn });
  const client = createClient({ kubeconfig, context, fieldManager, logger });
  try {
    const manifests = found.map(({ manifest }) => manifest);
    const plan = await prepareInstall(client, manifests, {
      namespace,
      origins: found.map(({ origin }) => origin),
    });
    console.log(formatPlan(plan.steps, LiveClient.callerOf(client).connection.cluster.server.host));
    if (flags.dryRun) return console.log('Dry run: nothing was applied.');
    if (!flags.yes) {
      if (plan.steps.every(({ action }) => action === 'unchanged')) {
        // An earlier install may have been interrupted after it applied a CRD and before that was established.
        for (const { name } of flags.wait ? plan.steps.filter(isCrd) : []) {
          const crd = await client.get(kinds.CustomResourceDefinition, { name });
          if (crd) await waitForEstablished(crd, { timeoutMs: flags.timeout * 1000 });
        }
        return console.log('Nothing to change.');
      }
      await confirm(flags, command);
    }
    await apply(plan, flags);
  } finally {
    client.close();
  }
}

async function confirm({ filename }: Flags, command: Command): Promise<void> {
  const input = filename.some((path) => path === '-' || path === '/dev/stdin')
    ? openTerminal()
    : process.stdin;
  const answer = input && (await ask('Apply this plan? [y/N] ', input));
  if (answer === undefined) command.error('error: Nothing was applied: there is nobody to ask. Add --yes.');
  if (!/^y(es)?$/i.test(answer.trim())) throw new Error('Nothing was applied: the plan was declined.');
}

async function apply(plan: InstallPlan, { wait, timeout }: Flags): Promise<void> {
  const label = (step: InstallStep) => printable(labelOf(step.kind, step));
  const interrupted = new AbortController();
  const interrupt = () => interrupted.abort(new Error('Interrupted; a write in flight may have landed.'));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    await plan.apply({
      wait,
      timeoutMs: timeout * 1000,
      signal: interrupted.signal,
      onStep: (step) => console.log(`${label(step)} ${OUTCOMES[step.action]}`),
    });
  } catch (error) {
    for (const step of (error as InstallProgress).remaining) console.log(`${label(step)} not done`);
    throw error;
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

function obeying(rule: Rule) {
  return (value: string) => {
    if (rule.test(value)) return value;
    throw new InvalidArgumentError(`It must be ${rule.expected}.`);
  };
}

function toSeconds(value: string): number {
  const seconds = Number(value.replace(/s$/, ''));
  if (seconds > 0 && seconds <= 86_400) return seconds;
  throw new InvalidArgumentError('It must be a number of seconds, above 0 and at most 86400.');
}
