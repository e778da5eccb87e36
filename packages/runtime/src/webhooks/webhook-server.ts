import type { WebhookDeps, WebhookRunnables, WebhookServer } from '../manager/webhooks.ts';
import type { Kind } from '../model/kind.ts';
import { kinds } from '../model/kinds.ts';
import * as is from '../util/options.ts';
import { configurationsOf } from './admission/configurations.ts';
import type { Webhook } from './admission/contract.ts';
import { defineWebhook } from './admission/define.ts';
import { probeRoute, registration } from './admission/registration.ts';
import { admissionRoutes } from './admission/routes.ts';
import { CertificateKeeper } from './certificates/keeper.ts';
import { certificateSettings, type CertificateOptions } from './certificates/options.ts';
import type { Target } from './certificates/targets.ts';
import { aVersion, type Version } from './conversion/contract.ts';
import { migration } from './conversion/migration.ts';
import { conversionRoute } from './conversion/route.ts';
import {
  CONVERSION_PATH,
  needsWebhook,
  versionedKindsOf,
  withVersions,
  type VersionedKind,
} from './conversion/versioned-kind.ts';
import { ReviewServer } from './server.ts';
import { siteOf, type Site } from './site.ts';

export interface WebhookServerOptions {
  readonly hooks?: readonly Webhook[] | undefined;
  /** From `defineVersion`. A hub in the manager's `crds` is installed with all its versions. */
  readonly versions?: readonly Version[] | undefined;
  /** Holds the certificate's Secret and the Service. Default: the Pod's namespace. */
  readonly namespace?: string | undefined;
  /** Default: every address. */
  readonly host?: string | undefined;
  /** Default: the port of `url`, or else 9443. */
  readonly port?: number | undefined;
  /** Where the API server reaches this process, in place of a Service. The manager then registers the hooks itself. */
  readonly url?: string | undefined;
  /** How long calls are still answered after the manager begins to stop. Default 10 seconds, or 2 with `url`. */
  readonly shutdownDelayMs?: number | undefined;
  /** By default Belay issues and rotates its own. */
  readonly certificates?: CertificateOptions | undefined;
}

const anOrigin: is.Rule = {
  test: (value) => typeof value === 'string' && /^https:\/\/[^/?#@]+\/?$/.test(value) && URL.canParse(value),
  expected: "an https URL with no path, such as 'https://127.0.0.1:9443'",
};

const rules = {
  hooks: is.listOf({ ...is.object, expected: 'a hook from defineWebhook' }),
  versions: is.listOf(aVersion),
  namespace: is.matching(is.DNS_LABEL, "that names a namespace, such as 'my-operator'"),
  host: is.text,
  port: is.integer(1, 65_535),
  url: anOrigin,
  shutdownDelayMs: is.integer(0, 600_000),
  certificates: is.object,
};

/** Checks the options for `createManager`'s `webhooks`. Nothing is started yet. */
export function webhookServer(options: WebhookServerOptions): WebhookServer {
  return new LiveWebhookServer(options);
}

export class LiveWebhookServer implements WebhookServer {
  readonly [Symbol.toStringTag] = 'WebhookServer';
  readonly options: WebhookServerOptions;
  readonly hooks: readonly Webhook[];
  readonly versioned: readonly VersionedKind[];
  /** Those of `versioned` whose CRDs name this server as their conversion webhook. */
  readonly converted: readonly VersionedKind[];
  /** False if there are only versions that differ in name. Then there is no server, certificate or Service. */
  readonly serves: boolean;
  readonly port: number;
  readonly shutdownDelayMs: number;
  readonly certificates;

  constructor(options: WebhookServerOptions) {
    is.checkOptions('webhookServer', options, rules);
    const { url, hooks = [] } = options;
    this.options = options;
    this.hooks = hooks.map((hook) => defineWebhook(hook));
    this.versioned = versionedKindsOf(options.versions ?? []);
    this.converted = this.versioned.filter(needsWebhook);
    this.serves = hooks.length > 0 || this.converted.length > 0 || this.versioned.length === 0;
    this.port = options.port ?? (Number(url && new URL(url).port) || 9443);
    this.shutdownDelayMs = options.shutdownDelayMs ?? (url ? 2000 : 10_000);
    this.certificates = certificateSettings(options.certificates);
    const twin = hooks.find(({ name }, i) => hooks.findIndex((other) => other.name === name) < i);
    if (twin) throw new TypeError(`webhookServer: two hooks are called '${twin.name}'. Rename one of them.`);
  }

  /** The kinds that the hooks name, whose CRDs `belay dev` and `explore` install. */
  get kinds(): Kind[] {
    return this.hooks.flatMap((hook) => [hook.for, ...(hook.permissions ?? []).map(({ kind }) => kind)]);
  }

  /** The same webhooks for a control plane on this machine, with a certificate of Belay's own. */
  onLoopback(options: WebhookServerOptions & { readonly port: number }): LiveWebhookServer {
    const host = '127.0.0.1';
    const url = `https://${host}:${options.port}`;
    return new LiveWebhookServer({ ...this.options, certificates: undefined, host, url, ...options });
  }

  site(managerName: string, podNamespace: string): Site {
    return siteOf(managerName, this.options.namespace ?? podNamespace, this.options.url);
  }

  withVersions<K extends Kind>(kinds: readonly K[], managerName: string, podNamespace: string): K[] {
    return withVersions(kinds, this.versioned, this.site(managerName, podNamespace));
  }

  /** The objects whose `caBundle` must trust this server. */
  targets(site: Site): Target[] {
    return [
      ...configurationsOf(this.hooks, site).map(({ kind }) => ({ kind, name: site.configurationName })),
      ...this.converted.map(({ hub }) => ({
        kind: kinds.CustomResourceDefinition,
        name: hub.crd.metadata.name,
      })),
    ];
  }

  runnables(deps: WebhookDeps): WebhookRunnables {
    const { port, shutdownDelayMs, options } = this;
    const migrating = migration(this.versioned, deps.leaderCaller, deps.logger);
    if (!this.serves) return { serving: [], registering: [], leading: [migrating] };
    const routes = new Map([...admissionRoutes(this.hooks, deps), ...(options.url ? [probeRoute] : [])]);
    if (this.converted.length > 0) routes.set(CONVERSION_PATH, conversionRoute(this.converted, deps.logger));
    const server = new ReviewServer(routes, { ...deps, host: options.host, port, shutdownDelayMs });
    const site = this.site(deps.name, deps.podNamespace);
    const keeper = new CertificateKeeper({
      ...deps,
      site,
      server,
      settings: this.certificates,
      targets: this.targets(site),
    });
    const registered = options.url ? registration(this.hooks, site, keeper, deps) : undefined;
    return {
      // The keeper starts first, so the server never listens without a certificate, and stops last, after the drain.
      serving: [keeper, server],
      registering: registered
        ? [registered.writing, keeper.publishing, registered.confirming]
        : [keeper.publishing],
      leading: [keeper.rotating, migrating],
    };
  }
}
