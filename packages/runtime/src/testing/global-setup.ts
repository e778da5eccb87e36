import type {} from 'vitest';
import type { TestProject } from 'vitest/node';
import { startControlPlane } from './control-plane/control-plane.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** The path of an administrator's kubeconfig for the control plane that all tests share. */
    kubeconfig: string;
  }
}

/** A vitest `globalSetup` that starts one control plane. Tests read `inject('kubeconfig')`. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const controlPlane = await startControlPlane();
  project.provide('kubeconfig', controlPlane.kubeconfig);
  return () => controlPlane.stop();
}
