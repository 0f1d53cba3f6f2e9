// What downloads after the first result.

import { loadRest } from "./compiler/parts";
import { loadCommands } from "./editor/load-commands";

/** Whoever comes to need one of these tries again, and hears of a failure. */
export function prefetch(): void {
  void Promise.allSettled([loadCommands(), loadRest()]);
}
