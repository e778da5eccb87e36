// The `oidc` auth provider. Belay sends its id-token, and leaves refreshing it to kubectl: many issuers accept a refresh
// token only once, so a refresh that was not written back to the kubeconfig would log the user out of kubectl.
import { BelayError } from '../../model/errors.ts';
import type { UserEntry } from './entries.ts';

type Provider = UserEntry['auth-provider'];

/** The id-token, and when it expires. Throws if it is missing or has expired. */
export function unexpiredIdToken(
  provider: Provider,
  then = 'Belay then reads the new one.',
): { token: string; expiresAt: number } {
  const token: unknown = provider?.config?.['id-token'];
  if (token && typeof token === 'string' && expiryOf(token) > Date.now())
    return { token, expiresAt: expiryOf(token) };
  throw new BelayError(
    'BELAY_CONFIG',
    "The id-token of the kubeconfig's oidc auth-provider is missing or has expired. Run a kubectl command, such as " +
      `\`kubectl version\`, to refresh it. ${then} For a program that runs for long, use an exec plugin such as kubelogin.`,
  );
}

/** A token that cannot be read is left for the server to judge. */
function expiryOf(jwt: string): number {
  try {
    const { exp } = JSON.parse(Buffer.from(jwt.split('.')[1]!, 'base64url').toString()) as { exp: unknown };
    return Number(exp) * 1000 || Infinity;
  } catch {
    return Infinity;
  }
}
