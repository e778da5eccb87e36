// The chart's values. One table makes both values.yaml and the schema that Helm checks the user's values against.
import { DNS_LABEL } from '../../../util/options.ts';
import type { Needs } from '../needs.ts';
import { toYaml } from '../output.ts';
import { labelsOf, replicasOf, RESOURCES, type Settings } from '../workload.ts';

const text = { type: 'string' };
const flag = { type: 'boolean' };
const map = { type: 'object' };
const textMap = { ...map, additionalProperties: text };
const matching = (pattern: string) => ({ ...text, pattern });
const listOf = (items: object) => ({ type: 'array', items });
const fields = (properties: object, required = Object.keys(properties)) => ({
  ...map,
  properties,
  required,
  additionalProperties: false,
});
/** JSON Schema has no error messages. But Helm prints the constant that a value "must be", so that carries the reason. */
const refusing = (bad: object, mustBe: string) => ({ if: { not: bad }, else: { const: mustBe } });

export function imageOf(reference: string) {
  const [, repository = '', tag = '', digest = ''] = /^(.*?)(?::([^:/@]+))?(?:@(.+))?$/.exec(reference)!;
  return { repository, tag, digest, pullPolicy: '' };
}

export const mountsCertificate = ({ webhooks }: Needs) => Boolean(webhooks?.directory && !webhooks.site.url);

function table(
  needs: Needs,
  settings: Settings,
): [name: string, note: string, initial: unknown, schema: object][] {
  const { name, image, env, serviceAccount } = settings;
  const fixedVariables = ['POD_NAME', 'POD_NAMESPACE', 'POD_UID', ...env.map((variable) => variable.name)];
  const variableName = refusing(
    { enum: fixedVariables },
    `none of ${fixedVariables.join(', ')}. The RBAC was made for their values, so write the chart again to change one`,
  );
  const oneReplica = refusing(
    { minimum: 2 },
    '0 or 1, as several replicas would all write at once. Turn on leaderElection, and write the chart again',
  );
  const quantities = { ...map, additionalProperties: { type: ['string', 'number'] } };
  const rows: ReturnType<typeof table> = [
    [
      'image',
      "A digest wins over the tag. An empty tag is the chart's appVersion, and an empty pullPolicy is Kubernetes' default.",
      imageOf(image),
      fields(
        {
          repository: matching('^([^\\s@]*/)?[^\\s@/:]+$'),
          tag: matching('^(\\w[\\w.-]*)?$'),
          digest: matching('^(\\w+:[0-9a-f]{32,})?$'),
          pullPolicy: { enum: ['', 'Always', 'IfNotPresent', 'Never'] },
        },
        ['repository'],
      ),
    ],
    ['imagePullSecrets', 'Such as [{ name: registry }].', [], listOf(fields({ name: text }))],
    [
      'replicaCount',
      needs.replicates ? 'How many Pods run.' : 'At most 1, because the manager has no leaderElection.',
      replicasOf(needs, settings),
      { type: 'integer', minimum: 0, ...(!needs.replicates && oneReplica) },
    ],
    [
      'resources',
      "The container's requests and limits.",
      RESOURCES,
      fields({ requests: quantities, limits: quantities }, []),
    ],
    ['namespaceOverride', "Default: the release's namespace.", '', matching(`^$|${DNS_LABEL.source}`)],
    [
      'serviceAccount',
      'With create: false, the roles are bound to an existing account of this name.',
      { create: !serviceAccount, name: serviceAccount ?? name, annotations: {} },
      fields({ create: flag, name: matching('^([a-z0-9][a-z0-9.-]*)?$'), annotations: textMap }, ['create']),
    ],
    [
      'podMonitor',
      'Needs the Prometheus Operator. Add the labels by which your Prometheus selects monitors.',
      { enabled: false, interval: '15s', labels: {} },
      fields({ enabled: flag, interval: matching('^(\\d+(ms|s|m|h))+$'), labels: textMap }, [
        'enabled',
        'interval',
      ]),
    ],
    [
      'crds',
      'Helm creates a CRD that the cluster lacks. It never changes or deletes one.',
      { create: true },
      fields({ create: flag }),
    ],
    [
      'extraEnv',
      'More variables, as in a container. The RBAC does not follow them.',
      [],
      listOf(fields({ name: { ...text, ...variableName }, value: text, valueFrom: map }, ['name'])),
    ],
    ['podAnnotations', '', {}, textMap],
    [
      'podLabels',
      '',
      {},
      {
        ...textMap,
        propertyNames: refusing({ enum: Object.keys(labelsOf(settings)) }, 'no label of the selector'),
      },
    ],
    ['nodeSelector', '', {}, textMap],
    ['tolerations', '', [], listOf(map)],
    ['affinity', '', {}, map],
    ['priorityClassName', '', '', text],
  ];
  if (mountsCertificate(needs)) {
    rows.push([
      'certManager',
      "Name an issuer, and cert-manager fills the Secret of the webhooks' certificate. Otherwise that is up to you.",
      { issuerRef: {} },
      fields({ issuerRef: fields({ name: text, kind: text, group: text }, []) }),
    ]);
  }
  return rows;
}

export function valueFiles(needs: Needs, settings: Settings) {
  const rows = table(needs, settings);
  const properties = Object.fromEntries(rows.map(([name, , , schema]) => [name, schema]));
  // A parent chart passes down `global`, and often `enabled`, with which it turns this chart on.
  const required = ['image', 'replicaCount', 'serviceAccount', 'podMonitor', 'crds'];
  const schema = fields({ ...properties, global: map, enabled: flag }, required);
  return {
    'values.yaml': rows
      .map(([name, note, initial]) => (note && `# ${note}\n`) + toYaml([{ [name]: initial }]))
      .join('\n'),
    'values.schema.json': `${JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', ...schema }, null, 2)}\n`,
  };
}
