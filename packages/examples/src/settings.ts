/** The settings that the examples share: `NAMESPACE` (a comma list), `PORT` and `LEADER_ELECTION`. */
export function commonSettings(env = process.env) {
  const namespaces = env['NAMESPACE']
    ?.split(',')
    .map((name) => name.trim())
    .filter(Boolean);
  const port = env['PORT']?.trim();
  if (port && !/^\d+$/.test(port)) throw new TypeError(`PORT must be a number, not '${port}'.`);
  const election = env['LEADER_ELECTION']?.trim().toLowerCase() || 'false';
  if (election !== 'true' && election !== 'false') {
    throw new TypeError(`LEADER_ELECTION must be true or false, not '${election}'.`);
  }
  return {
    namespace: namespaces?.length ? namespaces : undefined,
    manager: { port: port ? Number(port) : undefined, leaderElection: election === 'true' },
  };
}
