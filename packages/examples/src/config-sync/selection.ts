import type { Environment } from './environment.ts';

export type Resource = 'configmap' | 'secret';

/** Some objects to copy: those with a label, or the one with a name. */
export interface Selection {
  readonly resource: Resource;
  /** `'*'` for all, and unset for the Pod's own. */
  readonly namespace: string | undefined;
  readonly labelSelector?: string;
  readonly name?: string;
}

const RESOURCES = { configmap: ['configmap'], secret: ['secret'], both: ['configmap', 'secret'] } as const;
const NAMESPACE = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;

/** For each kind in each namespace: the names in RESOURCE_NAME that apply there, or else the label. */
export function readSelections(env: Environment): { selections: Selection[]; notes: string[] } {
  const resources = env.choice<readonly Resource[]>('RESOURCE', RESOURCES, RESOURCES.configmap);
  const namespaces = readNamespaces(env);
  const entries = readNames(env);
  const label = env.text('LABEL');
  const value = env.text('LABEL_VALUE');
  if (value && !/^[\w.-]+$/.test(value)) env.refuse('LABEL_VALUE', 'one label value');

  const unused = new Set(entries);
  const selections = new Map<string, Selection>();
  const add = (selection: Selection) => selections.set(describe(selection), selection);
  for (const resource of resources) {
    for (const namespace of namespaces) {
      const named = entries.filter(
        (entry) =>
          namespace !== '*' &&
          (entry.resource ?? resource) === resource &&
          (!entry.namespace || !namespace || entry.namespace === namespace),
      );
      for (const entry of named) {
        unused.delete(entry);
        add({ resource, namespace: entry.namespace ?? namespace, name: entry.name });
      }
      if (named.length === 0 && label)
        add({ resource, namespace, labelSelector: value ? `${label}=${value}` : label });
    }
  }
  if (selections.size === 0) env.required('LABEL', 'the label that marks the objects to copy');

  const why =
    namespaces[0] === '*' ? 'NAMESPACE=ALL selects by LABEL' : 'RESOURCE or NAMESPACE leaves it out';
  const notes = [...unused].map(({ text }) => `'${text}' in RESOURCE_NAME has no effect: ${why}.`);
  if (namespaces.includes('all'))
    notes.push("NAMESPACE names the namespace 'all'. For every namespace, write ALL.");
  if ([...selections.values()].every(({ name }) => name)) {
    for (const name of ['LABEL', 'LABEL_VALUE'])
      if (env.text(name)) notes.push(`${name} has no effect: RESOURCE_NAME selects the objects.`);
  }
  return { selections: [...selections.values()], notes };
}

/** The state file is named after these texts, so a change here orphans the files of every running instance. */
export function describe({ resource, namespace = '', labelSelector = '', name = '' }: Selection): string {
  return [resource, namespace, labelSelector, name].join(' ');
}

function readNamespaces(env: Environment): (string | undefined)[] {
  const given = env.list('NAMESPACE');
  // Any other spelling of ALL could be no namespace. 'all' could be one, and guessing would widen what is copied.
  if (given.some((name) => name === '*' || (name !== 'all' && name.toLowerCase() === 'all'))) return ['*'];
  if (!given.every((name) => NAMESPACE.test(name)))
    env.refuse('NAMESPACE', 'ALL, or namespaces with commas between them');
  return given.length > 0 ? given : [undefined];
}

function readNames(env: Environment) {
  return env.list('RESOURCE_NAME').map((text) => {
    const [name = '', type, namespace, ...rest] = text.split('/').reverse();
    const resource = RESOURCES.both.find((each) => each === type?.toLowerCase());
    const sound =
      /^[a-z0-9][a-z0-9.-]*$/.test(name) &&
      (type === undefined || resource) &&
      NAMESPACE.test(namespace ?? 'any');
    if (!sound || rest.length > 0)
      env.refuse(
        'RESOURCE_NAME',
        'a list of name, type/name or namespace/type/name, where type is configmap or secret',
      );
    return { text, namespace, resource, name };
  });
}
