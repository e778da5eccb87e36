// Written by scripts/kubernetes-schemas.mjs from the OpenAPI of Kubernetes 1.34. Do not edit.
import type * as k8s from '@kubernetes/client-node';
import { z } from 'zod';
import {
  atomic,
  keyedList,
  IntOrString,
  ObjectMeta,
  Quantity,
  Time,
  setOf,
  stringMap,
  struct,
} from './parts.ts';

export interface Models {
  AWSElasticBlockStoreVolumeSource: k8s.V1AWSElasticBlockStoreVolumeSource;
  Affinity: k8s.V1Affinity;
  AppArmorProfile: k8s.V1AppArmorProfile;
  AzureDiskVolumeSource: k8s.V1AzureDiskVolumeSource;
  AzureFileVolumeSource: k8s.V1AzureFileVolumeSource;
  CSIVolumeSource: k8s.V1CSIVolumeSource;
  Capabilities: k8s.V1Capabilities;
  CephFSVolumeSource: k8s.V1CephFSVolumeSource;
  CinderVolumeSource: k8s.V1CinderVolumeSource;
  ClientIPConfig: k8s.V1ClientIPConfig;
  ClusterTrustBundleProjection: k8s.V1ClusterTrustBundleProjection;
  ConfigMapEnvSource: k8s.V1ConfigMapEnvSource;
  ConfigMapKeySelector: k8s.V1ConfigMapKeySelector;
  ConfigMapProjection: k8s.V1ConfigMapProjection;
  ConfigMapVolumeSource: k8s.V1ConfigMapVolumeSource;
  Container: k8s.V1Container;
  ContainerPort: k8s.V1ContainerPort;
  ContainerResizePolicy: k8s.V1ContainerResizePolicy;
  ContainerRestartRule: k8s.V1ContainerRestartRule;
  ContainerRestartRuleOnExitCodes: k8s.V1ContainerRestartRuleOnExitCodes;
  DeploymentSpec: k8s.V1DeploymentSpec;
  DeploymentStrategy: k8s.V1DeploymentStrategy;
  DownwardAPIProjection: k8s.V1DownwardAPIProjection;
  DownwardAPIVolumeFile: k8s.V1DownwardAPIVolumeFile;
  DownwardAPIVolumeSource: k8s.V1DownwardAPIVolumeSource;
  EmptyDirVolumeSource: k8s.V1EmptyDirVolumeSource;
  EnvFromSource: k8s.V1EnvFromSource;
  EnvVar: k8s.V1EnvVar;
  EnvVarSource: k8s.V1EnvVarSource;
  EphemeralContainer: k8s.V1EphemeralContainer;
  EphemeralVolumeSource: k8s.V1EphemeralVolumeSource;
  ExecAction: k8s.V1ExecAction;
  FCVolumeSource: k8s.V1FCVolumeSource;
  FileKeySelector: k8s.V1FileKeySelector;
  FlexVolumeSource: k8s.V1FlexVolumeSource;
  FlockerVolumeSource: k8s.V1FlockerVolumeSource;
  GCEPersistentDiskVolumeSource: k8s.V1GCEPersistentDiskVolumeSource;
  GRPCAction: k8s.V1GRPCAction;
  GitRepoVolumeSource: k8s.V1GitRepoVolumeSource;
  GlusterfsVolumeSource: k8s.V1GlusterfsVolumeSource;
  HTTPGetAction: k8s.V1HTTPGetAction;
  HTTPHeader: k8s.V1HTTPHeader;
  HostAlias: k8s.V1HostAlias;
  HostPathVolumeSource: k8s.V1HostPathVolumeSource;
  ISCSIVolumeSource: k8s.V1ISCSIVolumeSource;
  ImageVolumeSource: k8s.V1ImageVolumeSource;
  JobSpec: k8s.V1JobSpec;
  JobTemplateSpec: k8s.V1JobTemplateSpec;
  KeyToPath: k8s.V1KeyToPath;
  LabelSelector: k8s.V1LabelSelector;
  LabelSelectorRequirement: k8s.V1LabelSelectorRequirement;
  Lifecycle: k8s.V1Lifecycle;
  LifecycleHandler: k8s.V1LifecycleHandler;
  LocalObjectReference: k8s.V1LocalObjectReference;
  ModifyVolumeStatus: k8s.V1ModifyVolumeStatus;
  NFSVolumeSource: k8s.V1NFSVolumeSource;
  NodeAffinity: k8s.V1NodeAffinity;
  NodeSelector: k8s.V1NodeSelector;
  NodeSelectorRequirement: k8s.V1NodeSelectorRequirement;
  NodeSelectorTerm: k8s.V1NodeSelectorTerm;
  ObjectFieldSelector: k8s.V1ObjectFieldSelector;
  ObjectReference: k8s.V1ObjectReference;
  PersistentVolumeClaim: k8s.V1PersistentVolumeClaim;
  PersistentVolumeClaimCondition: k8s.V1PersistentVolumeClaimCondition;
  PersistentVolumeClaimSpec: k8s.V1PersistentVolumeClaimSpec;
  PersistentVolumeClaimStatus: k8s.V1PersistentVolumeClaimStatus;
  PersistentVolumeClaimTemplate: k8s.V1PersistentVolumeClaimTemplate;
  PersistentVolumeClaimVolumeSource: k8s.V1PersistentVolumeClaimVolumeSource;
  PhotonPersistentDiskVolumeSource: k8s.V1PhotonPersistentDiskVolumeSource;
  PodAffinity: k8s.V1PodAffinity;
  PodAffinityTerm: k8s.V1PodAffinityTerm;
  PodAntiAffinity: k8s.V1PodAntiAffinity;
  PodCertificateProjection: k8s.V1PodCertificateProjection;
  PodDNSConfig: k8s.V1PodDNSConfig;
  PodDNSConfigOption: k8s.V1PodDNSConfigOption;
  PodFailurePolicy: k8s.V1PodFailurePolicy;
  PodFailurePolicyOnExitCodesRequirement: k8s.V1PodFailurePolicyOnExitCodesRequirement;
  PodFailurePolicyOnPodConditionsPattern: k8s.V1PodFailurePolicyOnPodConditionsPattern;
  PodFailurePolicyRule: k8s.V1PodFailurePolicyRule;
  PodOS: k8s.V1PodOS;
  PodReadinessGate: k8s.V1PodReadinessGate;
  PodResourceClaim: k8s.V1PodResourceClaim;
  PodSchedulingGate: k8s.V1PodSchedulingGate;
  PodSecurityContext: k8s.V1PodSecurityContext;
  PodSpec: k8s.V1PodSpec;
  PodTemplateSpec: k8s.V1PodTemplateSpec;
  PortworxVolumeSource: k8s.V1PortworxVolumeSource;
  PreferredSchedulingTerm: k8s.V1PreferredSchedulingTerm;
  Probe: k8s.V1Probe;
  ProjectedVolumeSource: k8s.V1ProjectedVolumeSource;
  QuobyteVolumeSource: k8s.V1QuobyteVolumeSource;
  RBDVolumeSource: k8s.V1RBDVolumeSource;
  ResourceClaim: k8s.CoreV1ResourceClaim;
  ResourceFieldSelector: k8s.V1ResourceFieldSelector;
  ResourceRequirements: k8s.V1ResourceRequirements;
  RollingUpdateDeployment: k8s.V1RollingUpdateDeployment;
  SELinuxOptions: k8s.V1SELinuxOptions;
  ScaleIOVolumeSource: k8s.V1ScaleIOVolumeSource;
  SeccompProfile: k8s.V1SeccompProfile;
  SecretEnvSource: k8s.V1SecretEnvSource;
  SecretKeySelector: k8s.V1SecretKeySelector;
  SecretProjection: k8s.V1SecretProjection;
  SecretReference: k8s.V1SecretReference;
  SecretVolumeSource: k8s.V1SecretVolumeSource;
  SecurityContext: k8s.V1SecurityContext;
  ServiceAccountTokenProjection: k8s.V1ServiceAccountTokenProjection;
  ServicePort: k8s.V1ServicePort;
  ServiceSpec: k8s.V1ServiceSpec;
  SessionAffinityConfig: k8s.V1SessionAffinityConfig;
  SleepAction: k8s.V1SleepAction;
  StorageOSVolumeSource: k8s.V1StorageOSVolumeSource;
  SuccessPolicy: k8s.V1SuccessPolicy;
  SuccessPolicyRule: k8s.V1SuccessPolicyRule;
  Sysctl: k8s.V1Sysctl;
  TCPSocketAction: k8s.V1TCPSocketAction;
  Toleration: k8s.V1Toleration;
  TopologySpreadConstraint: k8s.V1TopologySpreadConstraint;
  TypedLocalObjectReference: k8s.V1TypedLocalObjectReference;
  TypedObjectReference: k8s.V1TypedObjectReference;
  Volume: k8s.V1Volume;
  VolumeDevice: k8s.V1VolumeDevice;
  VolumeMount: k8s.V1VolumeMount;
  VolumeProjection: k8s.V1VolumeProjection;
  VolumeResourceRequirements: k8s.V1VolumeResourceRequirements;
  VsphereVirtualDiskVolumeSource: k8s.V1VsphereVirtualDiskVolumeSource;
  WeightedPodAffinityTerm: k8s.V1WeightedPodAffinityTerm;
  WindowsSecurityContextOptions: k8s.V1WindowsSecurityContextOptions;
}

/** Each builds one schema, and takes the schemas that it contains from `s`. */
export const builders: Record<keyof Models, (s: Record<keyof Models, z.ZodType>) => z.ZodType> = {
  AWSElasticBlockStoreVolumeSource: () =>
    struct({ fsType: z.string(), partition: z.int32(), readOnly: z.boolean() }, { volumeID: z.string() }),
  Affinity: (s) =>
    struct({ nodeAffinity: s.NodeAffinity, podAffinity: s.PodAffinity, podAntiAffinity: s.PodAntiAffinity }),
  AppArmorProfile: () =>
    struct({ localhostProfile: z.string() }, { type: z.enum(['Localhost', 'RuntimeDefault', 'Unconfined']) }),
  AzureDiskVolumeSource: () =>
    struct(
      {
        cachingMode: z.enum(['', 'None', 'ReadOnly', 'ReadWrite']),
        fsType: z.string(),
        kind: z.enum(['', 'Dedicated', 'Managed', 'Shared']),
        readOnly: z.boolean(),
      },
      { diskName: z.string(), diskURI: z.string() },
    ),
  AzureFileVolumeSource: () =>
    struct({ readOnly: z.boolean() }, { secretName: z.string(), shareName: z.string() }),
  CSIVolumeSource: (s) =>
    struct(
      {
        fsType: z.string(),
        nodePublishSecretRef: s.LocalObjectReference,
        readOnly: z.boolean(),
        volumeAttributes: stringMap(z.string()),
      },
      { driver: z.string() },
    ),
  Capabilities: () => struct({ add: z.array(z.string()), drop: z.array(z.string()) }),
  CephFSVolumeSource: (s) =>
    struct(
      {
        path: z.string(),
        readOnly: z.boolean(),
        secretFile: z.string(),
        secretRef: s.LocalObjectReference,
        user: z.string(),
      },
      { monitors: z.array(z.string()) },
    ),
  CinderVolumeSource: (s) =>
    struct(
      { fsType: z.string(), readOnly: z.boolean(), secretRef: s.LocalObjectReference },
      { volumeID: z.string() },
    ),
  ClientIPConfig: () => struct({ timeoutSeconds: z.int32() }),
  ClusterTrustBundleProjection: (s) =>
    struct(
      { labelSelector: s.LabelSelector, name: z.string(), optional: z.boolean(), signerName: z.string() },
      { path: z.string() },
    ),
  ConfigMapEnvSource: () => struct({ name: z.string(), optional: z.boolean() }),
  ConfigMapKeySelector: () =>
    atomic(struct({ name: z.string(), optional: z.boolean() }, { key: z.string() })),
  ConfigMapProjection: (s) =>
    struct({ items: z.array(s.KeyToPath), name: z.string(), optional: z.boolean() }),
  ConfigMapVolumeSource: (s) =>
    struct({ defaultMode: z.int32(), items: z.array(s.KeyToPath), name: z.string(), optional: z.boolean() }),
  Container: (s) =>
    struct(
      {
        args: z.array(z.string()),
        command: z.array(z.string()),
        env: keyedList(s.EnvVar, ['name']),
        envFrom: z.array(s.EnvFromSource),
        image: z.string(),
        imagePullPolicy: z.enum(['', 'Always', 'IfNotPresent', 'Never']),
        lifecycle: s.Lifecycle,
        livenessProbe: s.Probe,
        ports: keyedList(s.ContainerPort, ['containerPort', 'protocol']),
        readinessProbe: s.Probe,
        resizePolicy: z.array(s.ContainerResizePolicy),
        resources: s.ResourceRequirements,
        restartPolicy: z.string(),
        restartPolicyRules: z.array(s.ContainerRestartRule),
        securityContext: s.SecurityContext,
        startupProbe: s.Probe,
        stdin: z.boolean(),
        stdinOnce: z.boolean(),
        terminationMessagePath: z.string(),
        terminationMessagePolicy: z.enum(['', 'FallbackToLogsOnError', 'File']),
        tty: z.boolean(),
        volumeDevices: keyedList(s.VolumeDevice, ['devicePath']),
        volumeMounts: keyedList(s.VolumeMount, ['mountPath']),
        workingDir: z.string(),
      },
      { name: z.string() },
    ),
  ContainerPort: () =>
    struct(
      { hostIP: z.string(), hostPort: z.int32(), name: z.string() },
      { containerPort: z.int32(), protocol: z.enum(['SCTP', 'TCP', 'UDP']).default('TCP') },
    ),
  ContainerResizePolicy: () => struct({}, { resourceName: z.string(), restartPolicy: z.string() }),
  ContainerRestartRule: (s) =>
    struct({ exitCodes: s.ContainerRestartRuleOnExitCodes }, { action: z.string() }),
  ContainerRestartRuleOnExitCodes: () => struct({ values: setOf(z.int32()) }, { operator: z.string() }),
  DeploymentSpec: (s) =>
    struct(
      {
        minReadySeconds: z.int32(),
        paused: z.boolean(),
        progressDeadlineSeconds: z.int32(),
        replicas: z.int32(),
        revisionHistoryLimit: z.int32(),
        strategy: s.DeploymentStrategy,
      },
      { selector: s.LabelSelector, template: s.PodTemplateSpec },
    ),
  DeploymentStrategy: (s) =>
    struct({ rollingUpdate: s.RollingUpdateDeployment, type: z.enum(['', 'Recreate', 'RollingUpdate']) }),
  DownwardAPIProjection: (s) => struct({ items: z.array(s.DownwardAPIVolumeFile) }),
  DownwardAPIVolumeFile: (s) =>
    struct(
      { fieldRef: s.ObjectFieldSelector, mode: z.int32(), resourceFieldRef: s.ResourceFieldSelector },
      { path: z.string() },
    ),
  DownwardAPIVolumeSource: (s) => struct({ defaultMode: z.int32(), items: z.array(s.DownwardAPIVolumeFile) }),
  EmptyDirVolumeSource: () => struct({ medium: z.string(), sizeLimit: Quantity }),
  EnvFromSource: (s) =>
    struct({ configMapRef: s.ConfigMapEnvSource, prefix: z.string(), secretRef: s.SecretEnvSource }),
  EnvVar: (s) => struct({ value: z.string(), valueFrom: s.EnvVarSource }, { name: z.string() }),
  EnvVarSource: (s) =>
    struct({
      configMapKeyRef: s.ConfigMapKeySelector,
      fieldRef: s.ObjectFieldSelector,
      fileKeyRef: s.FileKeySelector,
      resourceFieldRef: s.ResourceFieldSelector,
      secretKeyRef: s.SecretKeySelector,
    }),
  EphemeralContainer: (s) =>
    struct(
      {
        args: z.array(z.string()),
        command: z.array(z.string()),
        env: keyedList(s.EnvVar, ['name']),
        envFrom: z.array(s.EnvFromSource),
        image: z.string(),
        imagePullPolicy: z.enum(['', 'Always', 'IfNotPresent', 'Never']),
        lifecycle: s.Lifecycle,
        livenessProbe: s.Probe,
        ports: keyedList(s.ContainerPort, ['containerPort', 'protocol']),
        readinessProbe: s.Probe,
        resizePolicy: z.array(s.ContainerResizePolicy),
        resources: s.ResourceRequirements,
        restartPolicy: z.string(),
        restartPolicyRules: z.array(s.ContainerRestartRule),
        securityContext: s.SecurityContext,
        startupProbe: s.Probe,
        stdin: z.boolean(),
        stdinOnce: z.boolean(),
        targetContainerName: z.string(),
        terminationMessagePath: z.string(),
        terminationMessagePolicy: z.enum(['', 'FallbackToLogsOnError', 'File']),
        tty: z.boolean(),
        volumeDevices: keyedList(s.VolumeDevice, ['devicePath']),
        volumeMounts: keyedList(s.VolumeMount, ['mountPath']),
        workingDir: z.string(),
      },
      { name: z.string() },
    ),
  EphemeralVolumeSource: (s) => struct({ volumeClaimTemplate: s.PersistentVolumeClaimTemplate }),
  ExecAction: () => struct({ command: z.array(z.string()) }),
  FCVolumeSource: () =>
    struct({
      fsType: z.string(),
      lun: z.int32(),
      readOnly: z.boolean(),
      targetWWNs: z.array(z.string()),
      wwids: z.array(z.string()),
    }),
  FileKeySelector: () =>
    atomic(struct({ optional: z.boolean() }, { key: z.string(), path: z.string(), volumeName: z.string() })),
  FlexVolumeSource: (s) =>
    struct(
      {
        fsType: z.string(),
        options: stringMap(z.string()),
        readOnly: z.boolean(),
        secretRef: s.LocalObjectReference,
      },
      { driver: z.string() },
    ),
  FlockerVolumeSource: () => struct({ datasetName: z.string(), datasetUUID: z.string() }),
  GCEPersistentDiskVolumeSource: () =>
    struct({ fsType: z.string(), partition: z.int32(), readOnly: z.boolean() }, { pdName: z.string() }),
  GRPCAction: () => struct({ service: z.string() }, { port: z.int32() }),
  GitRepoVolumeSource: () =>
    struct({ directory: z.string(), revision: z.string() }, { repository: z.string() }),
  GlusterfsVolumeSource: () => struct({ readOnly: z.boolean() }, { endpoints: z.string(), path: z.string() }),
  HTTPGetAction: (s) =>
    struct(
      {
        host: z.string(),
        httpHeaders: z.array(s.HTTPHeader),
        path: z.string(),
        scheme: z.enum(['', 'HTTP', 'HTTPS']),
      },
      { port: IntOrString },
    ),
  HTTPHeader: () => struct({}, { name: z.string(), value: z.string() }),
  HostAlias: () => struct({ hostnames: z.array(z.string()) }, { ip: z.string() }),
  HostPathVolumeSource: () =>
    struct(
      {
        type: z.enum([
          '',
          'BlockDevice',
          'CharDevice',
          'Directory',
          'DirectoryOrCreate',
          'File',
          'FileOrCreate',
          'Socket',
        ]),
      },
      { path: z.string() },
    ),
  ISCSIVolumeSource: (s) =>
    struct(
      {
        chapAuthDiscovery: z.boolean(),
        chapAuthSession: z.boolean(),
        fsType: z.string(),
        initiatorName: z.string(),
        iscsiInterface: z.string(),
        portals: z.array(z.string()),
        readOnly: z.boolean(),
        secretRef: s.LocalObjectReference,
      },
      { iqn: z.string(), lun: z.int32(), targetPortal: z.string() },
    ),
  ImageVolumeSource: () =>
    struct({ pullPolicy: z.enum(['', 'Always', 'IfNotPresent', 'Never']), reference: z.string() }),
  JobSpec: (s) =>
    struct(
      {
        activeDeadlineSeconds: z.int(),
        backoffLimit: z.int32(),
        backoffLimitPerIndex: z.int32(),
        completionMode: z.enum(['', 'Indexed', 'NonIndexed']),
        completions: z.int32(),
        managedBy: z.string(),
        manualSelector: z.boolean(),
        maxFailedIndexes: z.int32(),
        parallelism: z.int32(),
        podFailurePolicy: s.PodFailurePolicy,
        podReplacementPolicy: z.enum(['', 'Failed', 'TerminatingOrFailed']),
        selector: s.LabelSelector,
        successPolicy: s.SuccessPolicy,
        suspend: z.boolean(),
        ttlSecondsAfterFinished: z.int32(),
      },
      { template: s.PodTemplateSpec },
    ),
  JobTemplateSpec: (s) => struct({ metadata: ObjectMeta, spec: s.JobSpec }),
  KeyToPath: () => struct({ mode: z.int32() }, { key: z.string(), path: z.string() }),
  LabelSelector: (s) =>
    atomic(
      struct({ matchExpressions: z.array(s.LabelSelectorRequirement), matchLabels: stringMap(z.string()) }),
    ),
  LabelSelectorRequirement: () =>
    struct({ values: z.array(z.string()) }, { key: z.string(), operator: z.string() }),
  Lifecycle: (s) =>
    struct({
      postStart: s.LifecycleHandler,
      preStop: s.LifecycleHandler,
      stopSignal: z.enum([
        '',
        'SIGABRT',
        'SIGALRM',
        'SIGBUS',
        'SIGCHLD',
        'SIGCLD',
        'SIGCONT',
        'SIGFPE',
        'SIGHUP',
        'SIGILL',
        'SIGINT',
        'SIGIO',
        'SIGIOT',
        'SIGKILL',
        'SIGPIPE',
        'SIGPOLL',
        'SIGPROF',
        'SIGPWR',
        'SIGQUIT',
        'SIGRTMAX',
        'SIGRTMAX-1',
        'SIGRTMAX-10',
        'SIGRTMAX-11',
        'SIGRTMAX-12',
        'SIGRTMAX-13',
        'SIGRTMAX-14',
        'SIGRTMAX-2',
        'SIGRTMAX-3',
        'SIGRTMAX-4',
        'SIGRTMAX-5',
        'SIGRTMAX-6',
        'SIGRTMAX-7',
        'SIGRTMAX-8',
        'SIGRTMAX-9',
        'SIGRTMIN',
        'SIGRTMIN+1',
        'SIGRTMIN+10',
        'SIGRTMIN+11',
        'SIGRTMIN+12',
        'SIGRTMIN+13',
        'SIGRTMIN+14',
        'SIGRTMIN+15',
        'SIGRTMIN+2',
        'SIGRTMIN+3',
        'SIGRTMIN+4',
        'SIGRTMIN+5',
        'SIGRTMIN+6',
        'SIGRTMIN+7',
        'SIGRTMIN+8',
        'SIGRTMIN+9',
        'SIGSEGV',
        'SIGSTKFLT',
        'SIGSTOP',
        'SIGSYS',
        'SIGTERM',
        'SIGTRAP',
        'SIGTSTP',
        'SIGTTIN',
        'SIGTTOU',
        'SIGURG',
        'SIGUSR1',
        'SIGUSR2',
        'SIGVTALRM',
        'SIGWINCH',
        'SIGXCPU',
        'SIGXFSZ',
      ]),
    }),
  LifecycleHandler: (s) =>
    struct({
      exec: s.ExecAction,
      httpGet: s.HTTPGetAction,
      sleep: s.SleepAction,
      tcpSocket: s.TCPSocketAction,
    }),
  LocalObjectReference: () => atomic(struct({}, { name: z.string().default('') })),
  ModifyVolumeStatus: () =>
    struct(
      { targetVolumeAttributesClassName: z.string() },
      { status: z.enum(['InProgress', 'Infeasible', 'Pending']) },
    ),
  NFSVolumeSource: () => struct({ readOnly: z.boolean() }, { path: z.string(), server: z.string() }),
  NodeAffinity: (s) =>
    struct({
      preferredDuringSchedulingIgnoredDuringExecution: z.array(s.PreferredSchedulingTerm),
      requiredDuringSchedulingIgnoredDuringExecution: s.NodeSelector,
    }),
  NodeSelector: (s) => atomic(struct({}, { nodeSelectorTerms: z.array(s.NodeSelectorTerm) })),
  NodeSelectorRequirement: () =>
    struct(
      { values: z.array(z.string()) },
      { key: z.string(), operator: z.enum(['DoesNotExist', 'Exists', 'Gt', 'In', 'Lt', 'NotIn']) },
    ),
  NodeSelectorTerm: (s) =>
    atomic(
      struct({
        matchExpressions: z.array(s.NodeSelectorRequirement),
        matchFields: z.array(s.NodeSelectorRequirement),
      }),
    ),
  ObjectFieldSelector: () => atomic(struct({ apiVersion: z.string() }, { fieldPath: z.string() })),
  ObjectReference: () =>
    atomic(
      struct({
        apiVersion: z.string(),
        fieldPath: z.string(),
        kind: z.string(),
        name: z.string(),
        namespace: z.string(),
        resourceVersion: z.string(),
        uid: z.string(),
      }),
    ),
  PersistentVolumeClaim: (s) =>
    struct({
      apiVersion: z.string(),
      kind: z.string(),
      metadata: ObjectMeta,
      spec: s.PersistentVolumeClaimSpec,
      status: s.PersistentVolumeClaimStatus,
    }),
  PersistentVolumeClaimCondition: () =>
    struct(
      { lastProbeTime: Time, lastTransitionTime: Time, message: z.string(), reason: z.string() },
      { status: z.string(), type: z.string() },
    ),
  PersistentVolumeClaimSpec: (s) =>
    struct({
      accessModes: z.array(z.enum(['ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOnce', 'ReadWriteOncePod'])),
      dataSource: s.TypedLocalObjectReference,
      dataSourceRef: s.TypedObjectReference,
      resources: s.VolumeResourceRequirements,
      selector: s.LabelSelector,
      storageClassName: z.string(),
      volumeAttributesClassName: z.string(),
      volumeMode: z.enum(['', 'Block', 'Filesystem']),
      volumeName: z.string(),
    }),
  PersistentVolumeClaimStatus: (s) =>
    struct({
      accessModes: z.array(z.enum(['ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOnce', 'ReadWriteOncePod'])),
      allocatedResourceStatuses: stringMap(
        z.enum([
          'ControllerResizeInProgress',
          'ControllerResizeInfeasible',
          'NodeResizeInProgress',
          'NodeResizeInfeasible',
          'NodeResizePending',
        ]),
      ),
      allocatedResources: stringMap(Quantity),
      capacity: stringMap(Quantity),
      conditions: keyedList(s.PersistentVolumeClaimCondition, ['type']),
      currentVolumeAttributesClassName: z.string(),
      modifyVolumeStatus: s.ModifyVolumeStatus,
      phase: z.enum(['', 'Bound', 'Lost', 'Pending']),
    }),
  PersistentVolumeClaimTemplate: (s) =>
    struct({ metadata: ObjectMeta }, { spec: s.PersistentVolumeClaimSpec }),
  PersistentVolumeClaimVolumeSource: () => struct({ readOnly: z.boolean() }, { claimName: z.string() }),
  PhotonPersistentDiskVolumeSource: () => struct({ fsType: z.string() }, { pdID: z.string() }),
  PodAffinity: (s) =>
    struct({
      preferredDuringSchedulingIgnoredDuringExecution: z.array(s.WeightedPodAffinityTerm),
      requiredDuringSchedulingIgnoredDuringExecution: z.array(s.PodAffinityTerm),
    }),
  PodAffinityTerm: (s) =>
    struct(
      {
        labelSelector: s.LabelSelector,
        matchLabelKeys: z.array(z.string()),
        mismatchLabelKeys: z.array(z.string()),
        namespaceSelector: s.LabelSelector,
        namespaces: z.array(z.string()),
      },
      { topologyKey: z.string() },
    ),
  PodAntiAffinity: (s) =>
    struct({
      preferredDuringSchedulingIgnoredDuringExecution: z.array(s.WeightedPodAffinityTerm),
      requiredDuringSchedulingIgnoredDuringExecution: z.array(s.PodAffinityTerm),
    }),
  PodCertificateProjection: () =>
    struct(
      {
        certificateChainPath: z.string(),
        credentialBundlePath: z.string(),
        keyPath: z.string(),
        maxExpirationSeconds: z.int32(),
      },
      { keyType: z.string(), signerName: z.string() },
    ),
  PodDNSConfig: (s) =>
    struct({
      nameservers: z.array(z.string()),
      options: z.array(s.PodDNSConfigOption),
      searches: z.array(z.string()),
    }),
  PodDNSConfigOption: () => struct({ name: z.string(), value: z.string() }),
  PodFailurePolicy: (s) => struct({}, { rules: z.array(s.PodFailurePolicyRule) }),
  PodFailurePolicyOnExitCodesRequirement: () =>
    struct({ containerName: z.string() }, { operator: z.enum(['In', 'NotIn']), values: setOf(z.int32()) }),
  PodFailurePolicyOnPodConditionsPattern: () => struct({}, { status: z.string(), type: z.string() }),
  PodFailurePolicyRule: (s) =>
    struct(
      {
        onExitCodes: s.PodFailurePolicyOnExitCodesRequirement,
        onPodConditions: z.array(s.PodFailurePolicyOnPodConditionsPattern),
      },
      { action: z.enum(['Count', 'FailIndex', 'FailJob', 'Ignore']) },
    ),
  PodOS: () => struct({}, { name: z.string() }),
  PodReadinessGate: () => struct({}, { conditionType: z.string() }),
  PodResourceClaim: () =>
    struct({ resourceClaimName: z.string(), resourceClaimTemplateName: z.string() }, { name: z.string() }),
  PodSchedulingGate: () => struct({}, { name: z.string() }),
  PodSecurityContext: (s) =>
    struct({
      appArmorProfile: s.AppArmorProfile,
      fsGroup: z.int(),
      fsGroupChangePolicy: z.enum(['', 'Always', 'OnRootMismatch']),
      runAsGroup: z.int(),
      runAsNonRoot: z.boolean(),
      runAsUser: z.int(),
      seLinuxChangePolicy: z.string(),
      seLinuxOptions: s.SELinuxOptions,
      seccompProfile: s.SeccompProfile,
      supplementalGroups: z.array(z.int()),
      supplementalGroupsPolicy: z.enum(['', 'Merge', 'Strict']),
      sysctls: z.array(s.Sysctl),
      windowsOptions: s.WindowsSecurityContextOptions,
    }),
  PodSpec: (s) =>
    struct(
      {
        activeDeadlineSeconds: z.int(),
        affinity: s.Affinity,
        automountServiceAccountToken: z.boolean(),
        dnsConfig: s.PodDNSConfig,
        dnsPolicy: z.enum(['', 'ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None']),
        enableServiceLinks: z.boolean(),
        ephemeralContainers: keyedList(s.EphemeralContainer, ['name']),
        hostAliases: keyedList(s.HostAlias, ['ip']),
        hostIPC: z.boolean(),
        hostNetwork: z.boolean(),
        hostPID: z.boolean(),
        hostUsers: z.boolean(),
        hostname: z.string(),
        hostnameOverride: z.string(),
        imagePullSecrets: keyedList(s.LocalObjectReference, ['name']),
        initContainers: keyedList(s.Container, ['name']),
        nodeName: z.string(),
        nodeSelector: atomic(stringMap(z.string())),
        os: s.PodOS,
        overhead: stringMap(Quantity),
        preemptionPolicy: z.enum(['', 'Never', 'PreemptLowerPriority']),
        priority: z.int32(),
        priorityClassName: z.string(),
        readinessGates: z.array(s.PodReadinessGate),
        resourceClaims: keyedList(s.PodResourceClaim, ['name']),
        resources: s.ResourceRequirements,
        restartPolicy: z.enum(['', 'Always', 'Never', 'OnFailure']),
        runtimeClassName: z.string(),
        schedulerName: z.string(),
        schedulingGates: keyedList(s.PodSchedulingGate, ['name']),
        securityContext: s.PodSecurityContext,
        serviceAccount: z.string(),
        serviceAccountName: z.string(),
        setHostnameAsFQDN: z.boolean(),
        shareProcessNamespace: z.boolean(),
        subdomain: z.string(),
        terminationGracePeriodSeconds: z.int(),
        tolerations: z.array(s.Toleration),
        topologySpreadConstraints: keyedList(s.TopologySpreadConstraint, [
          'topologyKey',
          'whenUnsatisfiable',
        ]),
        volumes: keyedList(s.Volume, ['name']),
      },
      { containers: keyedList(s.Container, ['name']) },
    ),
  PodTemplateSpec: (s) => struct({ metadata: ObjectMeta, spec: s.PodSpec }),
  PortworxVolumeSource: () => struct({ fsType: z.string(), readOnly: z.boolean() }, { volumeID: z.string() }),
  PreferredSchedulingTerm: (s) => struct({}, { preference: s.NodeSelectorTerm, weight: z.int32() }),
  Probe: (s) =>
    struct({
      exec: s.ExecAction,
      failureThreshold: z.int32(),
      grpc: s.GRPCAction,
      httpGet: s.HTTPGetAction,
      initialDelaySeconds: z.int32(),
      periodSeconds: z.int32(),
      successThreshold: z.int32(),
      tcpSocket: s.TCPSocketAction,
      terminationGracePeriodSeconds: z.int(),
      timeoutSeconds: z.int32(),
    }),
  ProjectedVolumeSource: (s) => struct({ defaultMode: z.int32(), sources: z.array(s.VolumeProjection) }),
  QuobyteVolumeSource: () =>
    struct(
      { group: z.string(), readOnly: z.boolean(), tenant: z.string(), user: z.string() },
      { registry: z.string(), volume: z.string() },
    ),
  RBDVolumeSource: (s) =>
    struct(
      {
        fsType: z.string(),
        keyring: z.string(),
        pool: z.string(),
        readOnly: z.boolean(),
        secretRef: s.LocalObjectReference,
        user: z.string(),
      },
      { image: z.string(), monitors: z.array(z.string()) },
    ),
  ResourceClaim: () => struct({ request: z.string() }, { name: z.string() }),
  ResourceFieldSelector: () =>
    atomic(struct({ containerName: z.string(), divisor: Quantity }, { resource: z.string() })),
  ResourceRequirements: (s) =>
    struct({
      claims: keyedList(s.ResourceClaim, ['name']),
      limits: stringMap(Quantity),
      requests: stringMap(Quantity),
    }),
  RollingUpdateDeployment: () => struct({ maxSurge: IntOrString, maxUnavailable: IntOrString }),
  SELinuxOptions: () => struct({ level: z.string(), role: z.string(), type: z.string(), user: z.string() }),
  ScaleIOVolumeSource: (s) =>
    struct(
      {
        fsType: z.string(),
        protectionDomain: z.string(),
        readOnly: z.boolean(),
        sslEnabled: z.boolean(),
        storageMode: z.string(),
        storagePool: z.string(),
        volumeName: z.string(),
      },
      { gateway: z.string(), secretRef: s.LocalObjectReference, system: z.string() },
    ),
  SeccompProfile: () =>
    struct({ localhostProfile: z.string() }, { type: z.enum(['Localhost', 'RuntimeDefault', 'Unconfined']) }),
  SecretEnvSource: () => struct({ name: z.string(), optional: z.boolean() }),
  SecretKeySelector: () => atomic(struct({ name: z.string(), optional: z.boolean() }, { key: z.string() })),
  SecretProjection: (s) => struct({ items: z.array(s.KeyToPath), name: z.string(), optional: z.boolean() }),
  SecretReference: () => atomic(struct({ name: z.string(), namespace: z.string() })),
  SecretVolumeSource: (s) =>
    struct({
      defaultMode: z.int32(),
      items: z.array(s.KeyToPath),
      optional: z.boolean(),
      secretName: z.string(),
    }),
  SecurityContext: (s) =>
    struct({
      allowPrivilegeEscalation: z.boolean(),
      appArmorProfile: s.AppArmorProfile,
      capabilities: s.Capabilities,
      privileged: z.boolean(),
      procMount: z.enum(['', 'Default', 'Unmasked']),
      readOnlyRootFilesystem: z.boolean(),
      runAsGroup: z.int(),
      runAsNonRoot: z.boolean(),
      runAsUser: z.int(),
      seLinuxOptions: s.SELinuxOptions,
      seccompProfile: s.SeccompProfile,
      windowsOptions: s.WindowsSecurityContextOptions,
    }),
  ServiceAccountTokenProjection: () =>
    struct({ audience: z.string(), expirationSeconds: z.int() }, { path: z.string() }),
  ServicePort: () =>
    struct(
      { appProtocol: z.string(), name: z.string(), nodePort: z.int32(), targetPort: IntOrString },
      { port: z.int32(), protocol: z.enum(['SCTP', 'TCP', 'UDP']).default('TCP') },
    ),
  ServiceSpec: (s) =>
    struct({
      allocateLoadBalancerNodePorts: z.boolean(),
      clusterIP: z.string(),
      clusterIPs: z.array(z.string()),
      externalIPs: z.array(z.string()),
      externalName: z.string(),
      externalTrafficPolicy: z.enum(['', 'Cluster', 'Local']),
      healthCheckNodePort: z.int32(),
      internalTrafficPolicy: z.enum(['', 'Cluster', 'Local']),
      ipFamilies: z.array(z.enum(['', 'IPv4', 'IPv6'])),
      ipFamilyPolicy: z.enum(['', 'PreferDualStack', 'RequireDualStack', 'SingleStack']),
      loadBalancerClass: z.string(),
      loadBalancerIP: z.string(),
      loadBalancerSourceRanges: z.array(z.string()),
      ports: keyedList(s.ServicePort, ['port', 'protocol']),
      publishNotReadyAddresses: z.boolean(),
      selector: atomic(stringMap(z.string())),
      sessionAffinity: z.enum(['', 'ClientIP', 'None']),
      sessionAffinityConfig: s.SessionAffinityConfig,
      trafficDistribution: z.string(),
      type: z.enum(['', 'ClusterIP', 'ExternalName', 'LoadBalancer', 'NodePort']),
    }),
  SessionAffinityConfig: (s) => struct({ clientIP: s.ClientIPConfig }),
  SleepAction: () => struct({}, { seconds: z.int() }),
  StorageOSVolumeSource: (s) =>
    struct({
      fsType: z.string(),
      readOnly: z.boolean(),
      secretRef: s.LocalObjectReference,
      volumeName: z.string(),
      volumeNamespace: z.string(),
    }),
  SuccessPolicy: (s) => struct({}, { rules: z.array(s.SuccessPolicyRule) }),
  SuccessPolicyRule: () => struct({ succeededCount: z.int32(), succeededIndexes: z.string() }),
  Sysctl: () => struct({}, { name: z.string(), value: z.string() }),
  TCPSocketAction: () => struct({ host: z.string() }, { port: IntOrString }),
  Toleration: () =>
    struct({
      effect: z.enum(['', 'NoExecute', 'NoSchedule', 'PreferNoSchedule']),
      key: z.string(),
      operator: z.enum(['', 'Equal', 'Exists']),
      tolerationSeconds: z.int(),
      value: z.string(),
    }),
  TopologySpreadConstraint: (s) =>
    struct(
      {
        labelSelector: s.LabelSelector,
        matchLabelKeys: z.array(z.string()),
        minDomains: z.int32(),
        nodeAffinityPolicy: z.enum(['', 'Honor', 'Ignore']),
        nodeTaintsPolicy: z.enum(['', 'Honor', 'Ignore']),
      },
      {
        maxSkew: z.int32(),
        topologyKey: z.string(),
        whenUnsatisfiable: z.enum(['DoNotSchedule', 'ScheduleAnyway']),
      },
    ),
  TypedLocalObjectReference: () =>
    atomic(struct({ apiGroup: z.string() }, { kind: z.string(), name: z.string() })),
  TypedObjectReference: () =>
    struct({ apiGroup: z.string(), namespace: z.string() }, { kind: z.string(), name: z.string() }),
  Volume: (s) =>
    struct(
      {
        awsElasticBlockStore: s.AWSElasticBlockStoreVolumeSource,
        azureDisk: s.AzureDiskVolumeSource,
        azureFile: s.AzureFileVolumeSource,
        cephfs: s.CephFSVolumeSource,
        cinder: s.CinderVolumeSource,
        configMap: s.ConfigMapVolumeSource,
        csi: s.CSIVolumeSource,
        downwardAPI: s.DownwardAPIVolumeSource,
        emptyDir: s.EmptyDirVolumeSource,
        ephemeral: s.EphemeralVolumeSource,
        fc: s.FCVolumeSource,
        flexVolume: s.FlexVolumeSource,
        flocker: s.FlockerVolumeSource,
        gcePersistentDisk: s.GCEPersistentDiskVolumeSource,
        gitRepo: s.GitRepoVolumeSource,
        glusterfs: s.GlusterfsVolumeSource,
        hostPath: s.HostPathVolumeSource,
        image: s.ImageVolumeSource,
        iscsi: s.ISCSIVolumeSource,
        nfs: s.NFSVolumeSource,
        persistentVolumeClaim: s.PersistentVolumeClaimVolumeSource,
        photonPersistentDisk: s.PhotonPersistentDiskVolumeSource,
        portworxVolume: s.PortworxVolumeSource,
        projected: s.ProjectedVolumeSource,
        quobyte: s.QuobyteVolumeSource,
        rbd: s.RBDVolumeSource,
        scaleIO: s.ScaleIOVolumeSource,
        secret: s.SecretVolumeSource,
        storageos: s.StorageOSVolumeSource,
        vsphereVolume: s.VsphereVirtualDiskVolumeSource,
      },
      { name: z.string() },
    ),
  VolumeDevice: () => struct({}, { devicePath: z.string(), name: z.string() }),
  VolumeMount: () =>
    struct(
      {
        mountPropagation: z.enum(['', 'Bidirectional', 'HostToContainer', 'None']),
        readOnly: z.boolean(),
        recursiveReadOnly: z.string(),
        subPath: z.string(),
        subPathExpr: z.string(),
      },
      { mountPath: z.string(), name: z.string() },
    ),
  VolumeProjection: (s) =>
    struct({
      clusterTrustBundle: s.ClusterTrustBundleProjection,
      configMap: s.ConfigMapProjection,
      downwardAPI: s.DownwardAPIProjection,
      podCertificate: s.PodCertificateProjection,
      secret: s.SecretProjection,
      serviceAccountToken: s.ServiceAccountTokenProjection,
    }),
  VolumeResourceRequirements: () => struct({ limits: stringMap(Quantity), requests: stringMap(Quantity) }),
  VsphereVirtualDiskVolumeSource: () =>
    struct(
      { fsType: z.string(), storagePolicyID: z.string(), storagePolicyName: z.string() },
      { volumePath: z.string() },
    ),
  WeightedPodAffinityTerm: (s) => struct({}, { podAffinityTerm: s.PodAffinityTerm, weight: z.int32() }),
  WindowsSecurityContextOptions: () =>
    struct({
      gmsaCredentialSpec: z.string(),
      gmsaCredentialSpecName: z.string(),
      hostProcess: z.boolean(),
      runAsUserName: z.string(),
    }),
};
