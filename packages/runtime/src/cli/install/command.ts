import { InvalidArgumentError, Option, type Command } from 'commander';
import { pino } from 'pino';
import { kinds } from '../../model/kinds.ts';
import { text, type Rule } from '../../util/options.ts';
import { aFieldManager, createClient, LiveClient } from '../../client/client.ts';
import type { Client } from '../../client/contract.ts';
import { isCrd } from '../../install/bundle.ts';
import { refuseDataLoss } from '../../install/crd-narrowing.ts';
import { waitForEstablished } from '../../install/established.ts';
import { aNamespace, prepareInstall, type InstallPlan } from '../../install/plan.ts';
import { readManifests } from '../../install/files/manifest-files.ts';
import { repeated } from '../flags.ts';
import { ask, openTerminal } from '../terminal.ts';
import { Report, type Outcome } from './report.ts';

interface Flags {
  readonly filename: string[];
  readonly recursive?: boolean;
  readonly namespace?: string;
  readonly yes?: boolean;
  readonly allowDataLoss?: boolean;
  readonly dryRun?: boolean;
  readonly wait: boolean;
  readonly timeout: number;
  readonly fieldManager: string;
  readonly takeFieldsFrom?: string[];
  readonly full?: boolean;
  readonly output: 'text' | 'json';
  readonly kubeconfig?: string;
  readonly context?: string;
}

export function define(command: Command): void {
  command
    .description(
      'Shows what the manifests would change, asks, and applies exactly that. It stops if an object was ' +
        'replaced, deleted or created after the plan was made. Secret values are never shown.',
    )
    .requiredOption(
      '-f, --filename <path>',
      'a YAML or JSON file, a directory of them, or - for standard input; may be repeated',
      repeated(),
    )
    .option('-R, --recursive', 'read subdirectories too')
    .option(
      '-n, --namespace <name>',
      "for objects that name none (default: the context's)",
      obeying(aNamespace),
    )
    .option('-y, --yes', 'apply without asking')
    .option('--allow-data-loss', 'apply a CRD although the objects that the plan names lose data by it')
    .option('--dry-run', 'show the plan and change nothing')
    .option('--full', 'show whole objects, and shorten no diff')
    .addOption(
      new Option('-o, --output <format>', 'json prints one document, at the end')
        .choices(['text', 'json'])
        .default('text'),
    )
    .option('--no-wait', 'wait only for those CRDs whose objects are being installed')
    .option('--timeout <seconds>', 'how long to wait for a CRD', toSeconds, 60)
    .option('--field-manager <name>', 'who owns the applied fields', obeying(aFieldManager), 'belay-install')
    .option(
      '--take-fields-from <manager>',
      "take over this manager's fields, and remove those that the manifests lack; may be repeated",
      repeated(obeying(text)),
    )
    .option('--kubeconfig <path>', 'default: $KUBECONFIG, then ~/.kube/config')
    .option('--context <name>', 'the kubeconfig context to use')
    .addHelpText(
      'after',
      `
Examples:
  belay install -f crds.yaml -f app/
  belay install -f app/ -n staging --dry-run
  belay install -f app/ --take-fields-from helm
  belay install -f app/ --dry-run --output json
  kubectl kustomize deploy/ | belay install -f - --yes`,
    )
    .action(async (flags: Flags) => {
      const report = new Report({ json: flags.output === 'json', full: flags.full ?? false });
      try {
        report.finish(await install(flags, command, report));
      } catch (error) {
        report.fail(error);
        throw error;
      }
    });
}

async function install(flags: Flags, command: Command, report: Report): Promise<Outcome> {
  const { kubeconfig, context, fieldManager, namespace, takeFieldsFrom = [] } = flags;
  const found = await readManifests(flags.filename, flags.recursive ?? false);
  const write = (line: string) => report.warn((JSON.parse(line) as { msg: string }).msg);
  const client = createClient({
    kubeconfig,
    context,
    fieldManager,
    logger: pino({ level: 'warn' }, { write }),
  });
  try {
    const manifests = found.map(({ manifest }) => manifest);
    const plan = await prepareInstall(client, manifests, {
      namespace,
      takeFieldsFrom,
      origins: found.map(({ origin }) => origin),
      onProgress: ({ done, total }) => report.planning(done, total),
    });
    const willAsk = !flags.dryRun && !flags.yes;
    report.plan(plan.steps, LiveClient.callerOf(client).connection.cluster.server.host, willAsk);
    for (const manager of takeFieldsFrom) {
      if (!plan.steps.some(({ takesFieldsFrom }) => takesFieldsFrom.includes(manager)))
        report.warn(
          `"${manager}" has no fields to take. kubectl get --show-managed-fields -o yaml names the managers.`,
        );
    }
    if (flags.dryRun) return 'dry-run';
    if (willAsk && plan.steps.every(({ action }) => action === 'unchanged')) {
      if (flags.wait) await waitForCrds(client, plan, flags);
      return 'unchanged';
    }
    // Before the question, so that nobody approves a plan only to see it refused.
    if (!flags.allowDataLoss) for (const { name, narrowings } of plan.steps) refuseDataLoss(name, narrowings);
    if (willAsk) await confirm(flags, command);
    await apply(plan, flags, report);
    return 'applied';
  } finally {
    client.close();
  }
}

/** An earlier install may have been interrupted after it applied a CRD and before that was established. */
async function waitForCrds(client: Client, { steps }: InstallPlan, { timeout }: Flags): Promise<void> {
  for (const { name } of steps.filter(isCrd)) {
    const crd = await client.get(kinds.CustomResourceDefinition, { name });
    if (crd) await waitForEstablished(crd, { timeoutMs: timeout * 1000 });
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

async function apply(
  plan: InstallPlan,
  { wait, timeout, allowDataLoss }: Flags,
  report: Report,
): Promise<void> {
  const interrupted = new AbortController();
  const interrupt = () => interrupted.abort(new Error('Interrupted; a write in flight may have landed.'));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    await plan.apply({
      wait,
      allowDataLoss,
      timeoutMs: timeout * 1000,
      signal: interrupted.signal,
      onStep: (step) => report.done(step),
      onWait: (crds) => report.waiting(crds.length),
    });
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
