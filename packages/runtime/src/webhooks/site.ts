import { createHash } from 'node:crypto';
import { unbracketed } from '../api/http/trust.ts';

/** Where a manager's webhooks live in the cluster, and how the API server reaches them. */
export interface Site {
  /** Holds the Secret and the Service. */
  readonly namespace: string;
  /** Replaces the Service. */
  readonly url: string | undefined;
  readonly serviceName: string;
  readonly secretName: string;
  /** Of both the MutatingWebhookConfiguration and the ValidatingWebhookConfiguration. */
  readonly configurationName: string;
}

export const SERVICE_PORT = 443;

export function siteOf(managerName: string, namespace: string, url?: string): Site {
  const name = `${serviceStem(managerName)}-webhooks`;
  return { namespace, url, serviceName: name, secretName: name, configurationName: managerName };
}

/** A manager's name may have dots, a leading digit or 63 characters, and a Service's may not. */
function serviceStem(name: string): string {
  if (/^[a-z][a-z0-9-]{0,53}$/.test(name)) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return `${name.replaceAll('.', '-').replace(/^\d/, 'x$&').slice(0, 45)}-${hash}`;
}

/** The `clientConfig` of an admission or conversion webhook that is served at `path`, without its `caBundle`. */
export function clientConfig({ url, namespace, serviceName }: Site, path: string) {
  return url
    ? { url: new URL(path, url).href }
    : { service: { namespace, name: serviceName, port: SERVICE_PORT, path } };
}

export interface ClientConfig {
  readonly url?: string | undefined;
  readonly service?: { readonly name: string; readonly namespace: string } | undefined;
  readonly caBundle?: string | undefined;
}

/** The DNS name or IP address that the API server expects in the certificate. */
export function hostOf({ url, service }: ClientConfig): string {
  if (service) return `${service.name}.${service.namespace}.svc`;
  return unbracketed(URL.parse(url ?? '')?.hostname ?? '');
}
