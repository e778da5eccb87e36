import { InvalidArgumentError, Option, type Command } from 'commander';
import { DNS_LABEL } from '../../util/options.ts';
import { chartFiles } from './chart/chart.ts';
import { upgradeAdvice } from './chart/crds.ts';
import { NAMESPACE } from './chart/template.ts';
import { writeChart } from './chart/write.ts';
import { parseVariables } from './env.ts';
import { needsOfModule } from './module.ts';
import type { Needs, Site } from './needs.ts';
import { toYaml, writeBase } from './output.ts';
import { partsOf, type Parts } from './parts.ts';
import { bindingAdvice } from '../../rbac/roles.ts';
import { repeated } from '../flags.ts';
import { WORKLOAD_KINDS } from './workload.ts';
import type { Settings, Workload } from './workload.ts';

interface Flags
  extends Partial<Pick<Settings, 'name' | 'image' | 'serviceAccount' | 'replicas' | 'volume'>>, Site {
  readonly workload?: Workload;
  readonly arg?: string[];
  readonly env?: string[];
  readonly secretEnv?: string[];
  readonly only?: keyof Parts;
  readonly output?: string;
  readonly chart?: string;
}

const NAME = /^[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$/;

export function define(command: Command): void {
  const aLabel = matching(DNS_LABEL, "at most 63 lower-case letters, digits and '-'");
  const aCount = matching(/^\d{1,4}$/, 'a whole number');
  command
    .description(
      'Prints the CRDs, the least RBAC that the controllers need, a Deployment or a native-sidecar patch, ' +
        'and what webhooks need. The module is run with the variables that the container will have, and no cluster.',
    )
    .argument('<module>', "a .ts or .js file whose default export is the manager's options")
    .option('--image <reference>', 'default: NAME:latest', matching(/^\S+$/, 'an image reference'))
    .option('-n, --namespace <name>', 'where the Pods run', aLabel, 'default')
    .option('--name <name>', "of the account, roles and container (default: the manager's)", aLabel)
    .option('--arg <text>', 'an argument for the container; may be repeated', repeated())
    .option(
      '-e, --env <NAME=VALUE>',
      'a variable for the module and the container; may be repeated',
      repeated(),
    )
    .option('--secret-env <NAME=SECRET/KEY>', 'a variable from a Secret; may be repeated', repeated())
    .option('--service-account <name>', 'bind this existing account', matching(NAME, "an account's name"))
    .option('--volume <path>', 'mount an emptyDir here', matching(/^\//, 'an absolute path'))
    .option('--replicas <count>', 'default: 2 with leaderElection or no controllers, else 1', (text) =>
      Number(aCount(text)),
    )
    .option('--workload <Kind/name>', 'what a sidecar joins, such as StatefulSet/db', toWorkload)
    .option('--no-pod', "for a sidecar that never uses 'pod': it may not read Pods")
    .addOption(
      new Option('--only <part>', 'print one part').choices(['crds', 'rbac', 'workload', 'webhooks']),
    )
    .addOption(new Option('-o, --output <folder>', 'write a kustomize base instead').conflicts('only'))
    .addOption(
      new Option('--chart <folder>', 'write a Helm chart instead; Helm chooses the namespace')
        .argParser(matching(/./, 'a path'))
        .conflicts(['only', 'output', 'namespace']),
    )
    .addHelpText(
      'after',
      `
Examples:
  belay manifests src/main.ts --image example.com/operator:1.2 -n ops | belay install -f -
  belay manifests src/main.ts --image example.com/operator:1.2.0 --chart chart
  belay manifests src/main.ts --env NAMESPACE=shop --only rbac
  belay manifests src/sidecar.ts --workload StatefulSet/db --output deploy/db-sidecar`,
    )
    .action(manifests);
}

async function manifests(path: string, flags: Flags): Promise<void> {
  const env = parseVariables(flags.env ?? [], flags.secretEnv ?? []);
  const site = { namespace: flags.chart ? NAMESPACE : flags.namespace, pod: flags.pod };
  const needs = await needsOfModule(path, site, env);
  const { name = needs.name, image = `${name}:latest`, arg: args = [] } = flags;
  if (!DNS_LABEL.test(name))
    throw new Error(`'${name}' cannot name a container. Choose another with --name.`);
  if (needs.sidecar && flags.replicas !== undefined)
    throw new Error('This manager is a sidecar, and runs in each Pod of its workload. Remove --replicas.');
  if (!needs.sidecar && (flags.workload || !flags.pod))
    throw new Error("--workload and --no-pod are for sidecars. Add sidecar: true to the manager's options.");

  const settings = { ...flags, ...site, name, image, args, env };
  const wants = (part: keyof Parts) => (flags.only ?? part) === part;
  const parts = partsOf(needs, settings, wants);
  if (needs.webhooks && !needs.replicates && wants('workload'))
    console.error(
      'note: each update stops the only Pod first, and webhook calls fail meanwhile. Turn on leaderElection.',
    );
  if (flags.chart) return chart(flags.chart, needs, settings);
  const advice = wants('rbac') && bindingAdvice(needs.grants, settings);
  if (advice) console.error(`note: ${advice}`);
  if (flags.output) return writeBase(flags.output, parts, needs.sidecar, settings);
  process.stdout.write(toYaml(Object.values(parts).flat()));
  if (needs.sidecar && wants('workload') && !flags.workload)
    console.error('note: the last document is a patch. Name its target with --workload Kind/name.');
}

function chart(folder: string, needs: Needs, settings: Settings): void {
  for (const file of writeChart(folder, chartFiles(needs, settings)))
    console.error(`note: ${file} keeps your changes.`);
  for (const { metadata } of needs.crds.filter((crd) => !needs.installs.includes(crd.metadata.name)))
    console.error(
      `note: Helm will create the CRD ${metadata.name}, but never change it. ${upgradeAdvice('NAMESPACE')}`,
    );
}

function matching(pattern: RegExp, expected: string) {
  return (value: string) => {
    if (pattern.test(value)) return value;
    throw new InvalidArgumentError(`It must be ${expected}.`);
  };
}

function toWorkload(text: string): Workload {
  const [word = '', name = '', ...rest] = text.split('/');
  const all = Object.keys(WORKLOAD_KINDS) as Workload['kind'][];
  const kind = all.find((each) => each.toLowerCase() === word.toLowerCase());
  if (kind && NAME.test(name) && rest.length === 0) return { kind, name };
  throw new InvalidArgumentError(`It must be Kind/name, where Kind is one of ${all.join(', ')}.`);
}
