export { startControlPlane, type ControlPlane, type ControlPlaneOptions } from './control-plane.ts';
export { manualClock, type ManualClock } from './manual-clock.ts';
