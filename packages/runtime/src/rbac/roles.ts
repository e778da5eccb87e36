import { RBAC_VERBS } from '../api/request.ts';
import { covers, type Grant } from './grants.ts';

const RBAC = 'rbac.authorization.k8s.io';

export interface Subject {
  /** Names the roles. */
  readonly name: string;
  readonly namespace: string;
  /** An account that exists already. By default one is made. */
  readonly serviceAccount?: string | undefined;
}

/** An account, with a role and a binding for the cluster and for each namespace that has grants. */
export function rbacFor(grants: readonly Grant[], { name, namespace, serviceAccount }: Subject): object[] {
  const labels = { 'app.kubernetes.io/name': name };
  const account = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace, labels } };
  const subjects = [{ kind: 'ServiceAccount', name: serviceAccount ?? name, namespace }];
  const needed = grants.filter(
    (grant) => !grants.some((other) => covers(other, grant) && !covers(grant, other)),
  );

  const roles = sortedGroups(needed, (grant) => grant.namespace ?? '').flatMap((here) => {
    const where = here[0].namespace;
    const kind = where ? 'Role' : 'ClusterRole';
    // Outside its own namespace, a role must not clash with another installation's, or with one such as `admin`.
    const metadata = { name: where === namespace ? name : `${namespace}:${name}`, namespace: where, labels };
    const roleRef = { apiGroup: RBAC, kind, name: metadata.name };
    return [
      { apiVersion: `${RBAC}/v1`, kind, metadata, rules: rulesFor(here) },
      { apiVersion: `${RBAC}/v1`, kind: `${kind}Binding`, metadata, roleRef, subjects },
    ];
  });
  return serviceAccount ? roles : [account, ...roles];
}

/** A rule allows every combination of its lists, so only rows that differ in one column are joined. */
function rulesFor(grants: readonly Grant[]): object[] {
  const rows = sortedGroups(grants, ({ group, resource, name = '' }) => `${group} ${resource} ${name}`).map(
    (alike) => ({
      ...alike[0],
      verbs: RBAC_VERBS.filter((verb) => alike.some((grant) => grant.verb === verb)),
    }),
  );
  return sortedGroups(rows, ({ group, resource, name, verbs }) =>
    [group, name ? resource : '', ...verbs].join(' '),
  ).map((joined) => ({
    apiGroups: [joined[0].group],
    resources: [...new Set(joined.map(({ resource }) => resource))],
    resourceNames: joined[0].name && joined.map(({ name }) => name),
    verbs: joined[0].verbs,
  }));
}

function sortedGroups<T>(items: readonly T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = Map.groupBy(items, keyOf);
  return [...groups.keys()].sort().map((key) => groups.get(key) as [T, ...T[]]);
}
