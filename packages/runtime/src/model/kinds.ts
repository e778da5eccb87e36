import type * as k8s from '@kubernetes/client-node';
import { kindId, type Kind } from './kind.ts';
import type { Namespaced, Wire } from './objects.ts';

export type Body<Model> = Wire<Omit<Model, 'apiVersion' | 'kind' | 'metadata'>>;

/** Without a name, the compiler would write every model out in full in the declarations. */
export type BuiltIn<Model> = Kind<Body<Model> & Namespaced, Body<Model>>;
export type ClusterBuiltIn<Model> = Kind<Body<Model>>;

declare const review: unique symbol;

/** A kind that is never stored: the server takes it as a question, and answers in its `status`. */
export type ReviewKind<T = unknown> = Kind<T> & { readonly [review]: true };
export type BuiltInReview<Model> = ReviewKind<Body<Model>>;

function group(apiVersion: string) {
  function builtIn<Model>(kind: string): BuiltIn<Model>;
  function builtIn<Model>(kind: string, scope: 'cluster'): ClusterBuiltIn<Model>;
  function builtIn(kind: string, scope?: 'cluster'): Kind {
    const singular = kind.toLowerCase();
    const plural = kind === 'Endpoints' ? singular : `${singular.replace(/y$/, 'ie').replace(/s$/, 'se')}s`;
    return Object.freeze({ apiVersion, kind, plural, namespaced: scope !== 'cluster' });
  }
  return builtIn;
}

function reviewGroup(apiVersion: string) {
  return <Model>(kind: string, scope?: 'namespace') =>
    (scope ? group(apiVersion)(kind) : group(apiVersion)(kind, 'cluster')) as BuiltInReview<Model>;
}

const core = group('v1');
const admission = group('admissionregistration.k8s.io/v1');
const extensions = group('apiextensions.k8s.io/v1');
const registration = group('apiregistration.k8s.io/v1');
const apps = group('apps/v1');
const authentication = reviewGroup('authentication.k8s.io/v1');
const authorization = reviewGroup('authorization.k8s.io/v1');
const autoscaling = group('autoscaling/v2');
const batch = group('batch/v1');
const certificates = group('certificates.k8s.io/v1');
const coordination = group('coordination.k8s.io/v1');
const discovery = group('discovery.k8s.io/v1');
const events = group('events.k8s.io/v1');
const flowcontrol = group('flowcontrol.apiserver.k8s.io/v1');
const networking = group('networking.k8s.io/v1');
const node = group('node.k8s.io/v1');
const policy = group('policy/v1');
const rbac = group('rbac.authorization.k8s.io/v1');
const resource = group('resource.k8s.io/v1');
const scheduling = group('scheduling.k8s.io/v1');
const storage = group('storage.k8s.io/v1');

const reviews = {
  TokenReview: authentication<k8s.V1TokenReview>('TokenReview'),
  SelfSubjectReview: authentication<k8s.V1SelfSubjectReview>('SelfSubjectReview'),
  SubjectAccessReview: authorization<k8s.V1SubjectAccessReview>('SubjectAccessReview'),
  LocalSubjectAccessReview: authorization<k8s.V1LocalSubjectAccessReview>(
    'LocalSubjectAccessReview',
    'namespace',
  ),
  SelfSubjectAccessReview: authorization<k8s.V1SelfSubjectAccessReview>('SelfSubjectAccessReview'),
  SelfSubjectRulesReview: authorization<k8s.V1SelfSubjectRulesReview>('SelfSubjectRulesReview'),
};
const reviewIds = new Set(Object.values(reviews).map(kindId));

/** Goes by the URL that the kind leads to, so that no stored kind can pass for a review, whatever it is called. */
export function isReview(kind: Kind): boolean {
  return reviewIds.has(kindId(kind));
}

/** Every stable built-in kind that the API server stores, and the reviews that `client.review` takes. */
export const kinds = Object.freeze({
  ...reviews,
  ConfigMap: core<k8s.V1ConfigMap>('ConfigMap'),
  Endpoints: core<k8s.V1Endpoints>('Endpoints'),
  Event: core<k8s.CoreV1Event>('Event'),
  LimitRange: core<k8s.V1LimitRange>('LimitRange'),
  Namespace: core<k8s.V1Namespace>('Namespace', 'cluster'),
  Node: core<k8s.V1Node>('Node', 'cluster'),
  PersistentVolume: core<k8s.V1PersistentVolume>('PersistentVolume', 'cluster'),
  PersistentVolumeClaim: core<k8s.V1PersistentVolumeClaim>('PersistentVolumeClaim'),
  Pod: core<k8s.V1Pod>('Pod'),
  PodTemplate: core<k8s.V1PodTemplate>('PodTemplate'),
  ReplicationController: core<k8s.V1ReplicationController>('ReplicationController'),
  ResourceQuota: core<k8s.V1ResourceQuota>('ResourceQuota'),
  Secret: core<k8s.V1Secret>('Secret'),
  Service: core<k8s.V1Service>('Service'),
  ServiceAccount: core<k8s.V1ServiceAccount>('ServiceAccount'),
  MutatingAdmissionPolicy: admission<k8s.V1MutatingAdmissionPolicy>('MutatingAdmissionPolicy', 'cluster'),
  MutatingAdmissionPolicyBinding: admission<k8s.V1MutatingAdmissionPolicyBinding>(
    'MutatingAdmissionPolicyBinding',
    'cluster',
  ),
  MutatingWebhookConfiguration: admission<k8s.V1MutatingWebhookConfiguration>(
    'MutatingWebhookConfiguration',
    'cluster',
  ),
  ValidatingAdmissionPolicy: admission<k8s.V1ValidatingAdmissionPolicy>(
    'ValidatingAdmissionPolicy',
    'cluster',
  ),
  ValidatingAdmissionPolicyBinding: admission<k8s.V1ValidatingAdmissionPolicyBinding>(
    'ValidatingAdmissionPolicyBinding',
    'cluster',
  ),
  ValidatingWebhookConfiguration: admission<k8s.V1ValidatingWebhookConfiguration>(
    'ValidatingWebhookConfiguration',
    'cluster',
  ),
  CustomResourceDefinition: extensions<k8s.V1CustomResourceDefinition>('CustomResourceDefinition', 'cluster'),
  APIService: registration<k8s.V1APIService>('APIService', 'cluster'),
  ControllerRevision: apps<k8s.V1ControllerRevision>('ControllerRevision'),
  DaemonSet: apps<k8s.V1DaemonSet>('DaemonSet'),
  Deployment: apps<k8s.V1Deployment>('Deployment'),
  ReplicaSet: apps<k8s.V1ReplicaSet>('ReplicaSet'),
  StatefulSet: apps<k8s.V1StatefulSet>('StatefulSet'),
  HorizontalPodAutoscaler: autoscaling<k8s.V2HorizontalPodAutoscaler>('HorizontalPodAutoscaler'),
  CronJob: batch<k8s.V1CronJob>('CronJob'),
  Job: batch<k8s.V1Job>('Job'),
  CertificateSigningRequest: certificates<k8s.V1CertificateSigningRequest>(
    'CertificateSigningRequest',
    'cluster',
  ),
  Lease: coordination<k8s.V1Lease>('Lease'),
  EndpointSlice: discovery<k8s.V1EndpointSlice>('EndpointSlice'),
  /** The same objects as `Event`, in the newer group's shape. */
  EventsV1Event: events<k8s.EventsV1Event>('Event'),
  FlowSchema: flowcontrol<k8s.V1FlowSchema>('FlowSchema', 'cluster'),
  PriorityLevelConfiguration: flowcontrol<k8s.V1PriorityLevelConfiguration>(
    'PriorityLevelConfiguration',
    'cluster',
  ),
  IPAddress: networking<k8s.V1IPAddress>('IPAddress', 'cluster'),
  Ingress: networking<k8s.V1Ingress>('Ingress'),
  IngressClass: networking<k8s.V1IngressClass>('IngressClass', 'cluster'),
  NetworkPolicy: networking<k8s.V1NetworkPolicy>('NetworkPolicy'),
  ServiceCIDR: networking<k8s.V1ServiceCIDR>('ServiceCIDR', 'cluster'),
  RuntimeClass: node<k8s.V1RuntimeClass>('RuntimeClass', 'cluster'),
  PodDisruptionBudget: policy<k8s.V1PodDisruptionBudget>('PodDisruptionBudget'),
  ClusterRole: rbac<k8s.V1ClusterRole>('ClusterRole', 'cluster'),
  ClusterRoleBinding: rbac<k8s.V1ClusterRoleBinding>('ClusterRoleBinding', 'cluster'),
  Role: rbac<k8s.V1Role>('Role'),
  RoleBinding: rbac<k8s.V1RoleBinding>('RoleBinding'),
  DeviceClass: resource<k8s.V1DeviceClass>('DeviceClass', 'cluster'),
  ResourceClaim: resource<k8s.ResourceV1ResourceClaim>('ResourceClaim'),
  ResourceClaimTemplate: resource<k8s.V1ResourceClaimTemplate>('ResourceClaimTemplate'),
  ResourceSlice: resource<k8s.V1ResourceSlice>('ResourceSlice', 'cluster'),
  PriorityClass: scheduling<k8s.V1PriorityClass>('PriorityClass', 'cluster'),
  CSIDriver: storage<k8s.V1CSIDriver>('CSIDriver', 'cluster'),
  CSINode: storage<k8s.V1CSINode>('CSINode', 'cluster'),
  CSIStorageCapacity: storage<k8s.V1CSIStorageCapacity>('CSIStorageCapacity'),
  StorageClass: storage<k8s.V1StorageClass>('StorageClass', 'cluster'),
  VolumeAttachment: storage<k8s.V1VolumeAttachment>('VolumeAttachment', 'cluster'),
  VolumeAttributesClass: storage<k8s.V1VolumeAttributesClass>('VolumeAttributesClass', 'cluster'),
});
