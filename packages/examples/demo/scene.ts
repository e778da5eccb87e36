import type { Client, Controller, Manager } from '@belay/runtime';
import type { FaultProxy } from '@belay/runtime/testing';
import type { KubeConfig } from '@kubernetes/client-node';
import { setTimeout as sleep } from 'node:timers/promises';

/** What one playing of one race has to work with. All but `world` lead through `proxy`, which stages the race. */
export interface Scene {
  readonly namespace: string;
  /** Plays everyone else, and reads what really happened. */
  readonly world: Client;
  readonly proxy: FaultProxy;
  readonly plain: KubeConfig;
  readonly client: Client;
  run(this: void, controller: Controller, clock?: { now(): number }): Promise<Manager>;
}

export interface Result {
  readonly right: boolean;
  readonly saw: string;
}

export interface Race {
  readonly name: string;
  readonly story: string;
  /** Stages the same race for either way of writing the code, and judges by the server alone. */
  play(scene: Scene, way: 'plain' | 'belay'): Promise<Result>;
}

export async function comesTrue(condition: () => Promise<boolean>, timeoutMs = 20_000): Promise<boolean> {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(20))
    if (await condition()) return true;
  return false;
}
