// Usage: node scripts/with-toolchain.mjs node deploy/generate.ts [FOLDER]
//
// Writes the files in deploy/ that are made from others: a kustomize base for each example, and the PrometheusRule.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

const FLAGS: Record<string, string[]> = {
  'config-sync': [
    '--no-pod',
    '--volume=/config',
    '--env=FOLDER=/config',
    '--env=LABEL=config-sync',
    // Its default, 8080, is often the application's.
    '--env=HEALTH_PORT=9441',
  ],
  cronjob: ['--env=LEADER_ELECTION=true'],
  sandbox: ['--env=API_PORT=8080'],
  webapp: ['--env=LEADER_ELECTION=true'],
};

const root = join(import.meta.dirname, '..');
const output = resolve(process.argv[2] ?? import.meta.dirname);
const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as { version: string };

for (const entry of readdirSync(join(root, 'packages/examples/src'), { withFileTypes: true })) {
  if (entry.isDirectory()) await writeBase(entry.name);
}
writePrometheusRule();

async function writeBase(example: string): Promise<void> {
  const belay = ['--conditions=belay-source', 'packages/runtime/src/cli/main.ts'];
  const flags = [
    `--image=belay-examples:${version}`,
    `--arg=${example}.js`,
    `--output=${join(output, 'examples', example)}`,
    ...(FLAGS[example] ?? []),
  ];
  const args = [...belay, 'manifests', `packages/examples/src/${example}/main.ts`, ...flags];
  await promisify(execFile)(process.execPath, args, { cwd: root });
}

function writePrometheusRule(): void {
  const rules = readFileSync(join(root, 'deploy/monitoring/alerts.yaml'), 'utf8');
  const head = [
    '# Made from alerts.yaml by deploy/generate.ts.',
    'apiVersion: monitoring.coreos.com/v1',
    'kind: PrometheusRule',
    'metadata:',
    '  name: belay',
    'spec:',
  ];
  const groups = rules.slice(rules.search(/^groups:/m)).replace(/^(?=.)/gm, '  ');
  mkdirSync(join(output, 'monitoring'), { recursive: true });
  writeFileSync(join(output, 'monitoring/prometheus-rule.yaml'), [...head, groups].join('\n'));
}
