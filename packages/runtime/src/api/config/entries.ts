// What a kubeconfig's entries hold, and the check that one does.
import * as is from '../../util/options.ts';

export interface ClusterEntry {
  server?: string | undefined;
  'certificate-authority'?: string | undefined;
  'certificate-authority-data'?: string | undefined;
  'insecure-skip-tls-verify'?: boolean | undefined;
  'tls-server-name'?: string | undefined;
  'proxy-url'?: string | undefined;
  'disable-compression'?: boolean | undefined;
  extensions?: { name: string; extension: unknown }[];
}

export interface ExecEntry {
  command: string;
  apiVersion?: string;
  args?: (string | null)[] | null;
  env?: { name: string; value?: string | null }[] | null;
  installHint?: string;
  interactiveMode?: string;
  provideClusterInfo?: boolean;
}

export interface UserEntry {
  token?: string;
  tokenFile?: string;
  'token-file'?: string;
  username?: string;
  password?: string;
  'client-certificate'?: string;
  'client-certificate-data'?: string;
  'client-key'?: string;
  'client-key-data'?: string;
  exec?: ExecEntry;
  'auth-provider'?: { name: string; config?: Record<string, string> };
  as?: string;
  'as-uid'?: string;
  'as-groups'?: string[];
  'as-user-extra'?: Record<string, string[] | null>;
}

export interface KubeconfigContext {
  readonly cluster: ClusterEntry;
  readonly user: UserEntry;
  readonly namespace: string | undefined;
}

export const PATH_FIELDS = [
  'certificate-authority',
  'client-certificate',
  'client-key',
  'tokenFile',
  'token-file',
];

export interface Entries {
  readonly cluster: ClusterEntry;
  readonly user: UserEntry;
  readonly context: { cluster?: string; user?: string; namespace?: string };
}

const STRING_FIELDS = {
  cluster: ['server', 'certificate-authority', 'certificate-authority-data', 'tls-server-name', 'proxy-url'],
  user: [
    'token',
    'tokenFile',
    'token-file',
    'username',
    'password',
    'as',
    'as-uid',
    'client-certificate',
    'client-certificate-data',
    'client-key',
    'client-key-data',
  ],
  context: ['cluster', 'user', 'namespace'],
};

/** Keys whose values are text even when they look like something else, such as `password: no` or `namespace: 007`. */
export const TEXT_KEYS: ReadonlySet<string> = new Set([
  ...Object.values(STRING_FIELDS).flat(),
  ...['name', 'current-context', 'as-groups', 'command', 'args', 'value', 'installHint'],
]);

/** An empty field is null, and means the same as a missing one. */
const optional = (rule: is.Rule): is.Rule => ({
  ...rule,
  test: (value) => (value ?? null) === null || rule.test(value),
});
const text = optional(is.string);
const named: is.Rule = {
  test: (item) => is.isRecord(item) && is.string.test(item['name']) && text.test(item['value']),
  expected: 'a map with a name',
};

const OTHER_FIELDS: Record<keyof Entries, Record<string, is.Rule>> = {
  cluster: { extensions: is.listOf(is.object) },
  user: {
    'as-groups': is.either(is.listOf(is.string), is.string),
    'as-user-extra': {
      test: (extra) =>
        is.isRecord(extra) &&
        !Object.values(extra)
          .flat()
          .some((each) => each instanceof Object),
      expected: 'a map from keys to lists of strings',
    },
    'auth-provider': named,
    exec: {
      test: (exec) =>
        is.isRecord(exec) &&
        is.text.test(exec['command']) &&
        text.test(exec['installHint']) &&
        optional(is.listOf(text)).test(exec['args']) &&
        optional(is.listOf(named)).test(exec['env']),
      expected: "a map with a 'command', in which 'args' lists strings and 'env' lists names with values",
    },
  },
  context: {},
};

/** Says which field has the wrong shape. Unlike `checkOptions`, it allows unknown fields and never shows a value. */
export function wrongFieldIn(section: keyof Entries, entry: unknown): string | undefined {
  if (!is.isRecord(entry)) return `'${section}' must be a map. Check the indentation`;
  const rules = [
    ...STRING_FIELDS[section].map((field) => [field, is.string] as const),
    ...Object.entries(OTHER_FIELDS[section]),
  ];
  const [field, rule] = rules.find(([field, rule]) => !optional(rule).test(entry[field])) ?? [];
  return rule && `'${field}' must be ${rule.expected}. Quote a value that starts with a bracket`;
}
