// Credentials that come through @kubernetes/client-node: a caller's `KubeConfig` object, and the gcp and azure providers.
import type { RequestOptions } from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node';
import { BelayError } from '../../model/errors.ts';
import { basicAuthorization, MIN_REFRESH_MS, type Credential } from './credentials.ts';
import type { UserEntry } from './entries.ts';
import { unexpiredIdToken } from './oidc.ts';

/** A `KubeConfig` object runs its own plugins, under whatever policy its owner gave it. */
export async function credentialFromKubeConfig(
  config: Pick<KubeConfig, 'applyToHTTPSOptions'> & Partial<Pick<KubeConfig, 'getCurrentUser'>>,
): Promise<Credential> {
  const options: RequestOptions = { headers: {} };
  try {
    await config.applyToHTTPSOptions(options);
  } catch (error) {
    // client-node 2.0 throws a TypeError whenever it tries to refresh an oidc token.
    const provider = config.getCurrentUser?.()?.authProvider as UserEntry['auth-provider'];
    if (provider?.name === 'oidc') unexpiredIdToken(provider, 'Then load the KubeConfig again.');
    throw error;
  }
  const pem = (value: unknown) => (value as Buffer | string | undefined)?.toString();
  return {
    headers: {
      ...(options.headers as Credential['headers']),
      ...(options.auth && { authorization: basicAuthorization(options.auth) }),
    },
    tls: { ca: pem(options.ca), cert: pem(options.cert), key: pem(options.key) },
    // It does not say when its token expires, but it caches the token, so asking it often is cheap.
    expiresAt: Date.now() + MIN_REFRESH_MS,
  };
}

/** `need` and `alternative` make up the error for a program that cannot load client-node. */
export async function newKubeConfig(need: string, alternative: string): Promise<KubeConfig> {
  // client-node doubles a process's memory. The name is computed so that bundlers leave it out.
  const specifier = ['@kubernetes', 'client-node'].join('/');
  const library = (await import(specifier).catch((cause: unknown) => {
    const fix = `Install ${specifier} beside this program, or ${alternative}.`;
    throw new BelayError('BELAY_CONFIG', `${need} ${fix}`, { cause });
  })) as { KubeConfig: typeof KubeConfig };
  return new library.KubeConfig();
}

type Provider = NonNullable<UserEntry['auth-provider']>;

/** Each keeps the token that its provider last fetched. */
const configs = new WeakMap<Provider, KubeConfig>();

export async function authProviderHeaders(provider: Provider): Promise<Credential['headers']> {
  let config = configs.get(provider);
  if (!config) {
    config = await newKubeConfig('This kubeconfig uses an auth-provider.', 'use an exec plugin');
    configs.set(provider, config);
    config.loadFromClusterAndUser(
      { name: 'unused', server: 'https://unused.invalid', skipTLSVerify: false },
      { name: 'user', authProvider: provider },
    );
  }
  try {
    return (await credentialFromKubeConfig(config)).headers;
  } catch {
    // Its errors quote the provider's command line and output.
    throw new BelayError(
      'BELAY_CONFIG',
      `The auth-provider '${provider.name}' could not get a token. Log in again, or use an exec plugin, as kubectl now requires.`,
    );
  }
}
