import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node';
import { BelayError, messageOf } from '../../model/errors.ts';
import { runExecPlugin } from './exec-plugin.ts';
import type { KubeconfigContext, UserEntry } from './kubeconfig.ts';

/** How soon files are read again, which is how rotated tokens and certificates are picked up. */
const REREAD_MS = 60_000;
/** A server that refuses everything must not make us run a plugin for each request. */
const MIN_REFRESH_MS = 1000;

export interface Credential {
  readonly headers: Readonly<Record<string, string | string[]>>;
  readonly tls: {
    readonly ca?: string | undefined;
    readonly cert?: string | undefined;
    readonly key?: string | undefined;
  };
  readonly expiresAt: number;
}

/** Keeps a credential until it expires or is refused, and obtains one at a time. */
export class Credentials {
  readonly #obtain: () => Promise<Credential>;
  #current: Credential | undefined;
  #pending: Promise<Credential> | undefined;
  #failure: { readonly error: unknown; readonly until: number } | undefined;
  #refusedAt = -Infinity;

  constructor(obtain: () => Promise<Credential>) {
    this.#obtain = obtain;
  }

  get valid(): Credential | undefined {
    return this.#current && Date.now() < this.#current.expiresAt ? this.#current : undefined;
  }

  renew(): Promise<Credential> {
    if (this.#failure && performance.now() < this.#failure.until) return Promise.reject(this.#failure.error);
    return (this.#pending ??= this.#obtain()
      .then(
        (credential) => (this.#current = credential),
        (error: unknown) => {
          this.#failure = { error, until: performance.now() + MIN_REFRESH_MS };
          throw error;
        },
      )
      .finally(() => (this.#pending = undefined)));
  }

  /** The server answered 401 to `credential`. Says whether the next attempt may use a different one. */
  refused(credential: Credential): boolean {
    if (credential !== this.#current) return true;
    if (performance.now() - this.#refusedAt < MIN_REFRESH_MS) return false;
    this.#refusedAt = performance.now();
    this.#current = undefined;
    return true;
  }
}

export async function credentialFrom(
  { cluster, user }: KubeconfigContext,
  signal: AbortSignal,
): Promise<Credential> {
  const ca = await material(cluster['certificate-authority-data'], cluster['certificate-authority']);
  let cert = await material(user['client-certificate-data'], user['client-certificate']);
  let key = await material(user['client-key-data'], user['client-key']);
  const tokenFile = user.tokenFile ?? user['token-file'];
  let token = ((await material(undefined, tokenFile)) ?? user.token)?.toString().trim();
  // Caught while being rewritten. Going on without it would earn 403s, and only a 401 brings a new reading.
  if (tokenFile && !token) throw new BelayError('BELAY_CONFIG', `The token file ${tokenFile} is empty.`);
  let expiresAt = Date.now() + REREAD_MS;

  if (user.exec && !token) {
    const status = await runExecPlugin(user.exec, cluster, ca, signal);
    token = status.token;
    cert = status.clientCertificateData ?? cert;
    key = status.clientKeyData ?? key;
    expiresAt = Math.max(
      Date.parse(status.expirationTimestamp ?? '') || Infinity,
      Date.now() + MIN_REFRESH_MS,
    );
  }

  if (token && /[^ -~]/.test(token))
    throw new BelayError('BELAY_CONFIG', 'The token is not one line of ASCII. Check how it was copied.');

  const headers = impersonation(user);
  if (token) headers['authorization'] = `Bearer ${token}`;
  else if (user.username) headers['authorization'] = basic(`${user.username}:${user.password ?? ''}`);
  else if (user['auth-provider']) Object.assign(headers, await authProviderHeaders(user));
  return { headers, tls: { ca, cert, key }, expiresAt };
}

/** A `KubeConfig` object runs its own plugins, under whatever policy its owner gave it. */
export async function credentialFromKubeConfig(
  config: Pick<KubeConfig, 'applyToHTTPSOptions'>,
): Promise<Credential> {
  const options: RequestOptions = { headers: {} };
  await config.applyToHTTPSOptions(options);
  const pem = (value: unknown) => (value as Buffer | string | undefined)?.toString();
  return {
    headers: {
      ...(options.headers as Credential['headers']),
      ...(options.auth && { authorization: basic(options.auth) }),
    },
    tls: { ca: pem(options.ca), cert: pem(options.cert), key: pem(options.key) },
    // It does not say when its token expires, but it caches, so asking often is cheap.
    expiresAt: Date.now() + MIN_REFRESH_MS,
  };
}

const authProviders = new WeakMap<UserEntry, KubeConfig>();

/** oidc, gcp and azure. Only these need client-node's code, so it is loaded late and bundlers leave it out. */
async function authProviderHeaders(user: UserEntry): Promise<Credential['headers']> {
  let config = authProviders.get(user);
  if (!config) {
    const specifier = ['@kubernetes', 'client-node'].join('/');
    const library = (await import(specifier).catch((cause: unknown) => {
      const fix = `Install ${specifier} beside this program, or use an exec plugin.`;
      throw new BelayError('BELAY_CONFIG', `This kubeconfig uses an auth-provider. ${fix}`, { cause });
    })) as { KubeConfig: typeof KubeConfig };
    authProviders.set(user, (config = new library.KubeConfig()));
    config.loadFromClusterAndUser(
      { name: 'unused', server: 'https://unused.invalid', skipTLSVerify: false },
      { name: 'user', authProvider: user['auth-provider'] },
    );
  }
  return (await credentialFromKubeConfig(config)).headers;
}

function impersonation(user: UserEntry): Record<string, string | string[]> {
  const headers: Record<string, string | string[]> = {};
  if (user.as) headers['impersonate-user'] = user.as;
  if (user['as-uid']) headers['impersonate-uid'] = user['as-uid'];
  if (user['as-groups']?.length) headers['impersonate-group'] = user['as-groups'];
  for (const [key, values] of Object.entries(user['as-user-extra'] ?? {})) {
    headers[`impersonate-extra-${encodeURIComponent(key)}`] = values ?? [];
  }
  return headers;
}

function basic(pair: string): string {
  return `Basic ${Buffer.from(pair).toString('base64')}`;
}

async function material(base64: string | undefined, path: string | undefined): Promise<string | undefined> {
  if (base64) return Buffer.from(base64, 'base64').toString();
  if (!path) return undefined;
  return readFile(path, 'utf8').catch((cause: unknown) => {
    throw new BelayError('BELAY_CONFIG', `Cannot read a credential file: ${messageOf(cause)}`, { cause });
  });
}
