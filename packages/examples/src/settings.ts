/** The settings that the examples share: `NAMESPACE` (a comma list), `PORT` and `LEADER_ELECTION`. */
export function commonSettings(env = process.env) {
  const namespaces = env['NAMESPACE']
    ?.split(',')
    .map((name) => name.trim())
    .filter(Boolean);
  const port = portSetting('PORT', env);
  const election = env['LEADER_ELECTION']?.trim().toLowerCase() || 'false';
  if (election !== 'true' && election !== 'false') {
    throw new TypeError(`LEADER_ELECTION must be true or false, not '${election}'.`);
  }
  return {
    namespace: namespaces?.length ? namespaces : undefined,
    manager: { port, leaderElection: election === 'true' },
  };
}

export function portSetting(name: string, env = process.env): number | undefined {
  const port = env[name]?.trim();
  if (port && !/^\d+$/.test(port)) throw new TypeError(`${name} must be a number, not '${port}'.`);
  return port ? Number(port) : undefined;
}
