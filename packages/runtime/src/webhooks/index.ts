export type { WebhookServer } from '../manager/webhooks.ts';
export type { AdmissionContext, Webhook, WebhookOptions } from './admission/contract.ts';
export { defineWebhook } from './admission/define.ts';
export type { Version, VersionOptions } from './conversion/contract.ts';
export { defineVersion } from './conversion/define.ts';
export { webhookServer, type WebhookServerOptions } from './webhook-server.ts';
