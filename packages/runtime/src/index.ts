export type { Clock } from './util/clock.ts';
export type { Condition, ConditionInput } from './model/conditions.ts';
export { ApiError, BelayError, IncarnationMismatchError, TerminalError } from './model/errors.ts';
export { defineKind, type Kind, type ObjectOf } from './model/kind.ts';
export { kinds } from './model/kinds.ts';
export { referenceTo, thaw } from './model/objects.ts';
export type {
  Draft,
  KubeObject,
  Manifest,
  Namespaced,
  ObjectName,
  Patch,
  Reference,
  Wire,
} from './model/objects.ts';
export { defineResource, type Resource, type ResourceOptions } from './crd/resource.ts';
export { requeueAfter, requeueAt, type HandlerResult } from './model/results.ts';
export type { LabelSelector } from './model/selector.ts';
export { createClient, type ClientOptions } from './client/client.ts';
export type { Client, Handle, HandleOf } from './client/contract.ts';
export type { ApplyPlanOptions, InstallProgress } from './install/apply.ts';
export type { CrdNarrowing } from './install/crd-narrowing.ts';
export { waitForEstablished } from './install/established.ts';
export { prepareInstall, type InstallOptions, type InstallPlan } from './install/plan.ts';
export type { InstallStep } from './install/steps.ts';
export { defineIndex } from './cache/indexes.ts';
export type {
  ChildOptions,
  Context,
  Controller,
  ControllerDefinition,
  ControllerOptions,
  RemovedContext,
} from './controller/contract.ts';
export { defineController, generationChanged } from './controller/define.ts';
export type { Manager, ManagerEnd, StopContext } from './manager/contract.ts';
export { createManager } from './manager/manager.ts';
export type { ManagerOptions } from './manager/options.ts';
