// The compiler's two downloads. The first part translates ordinary kernels, and traps where it needs the rest.
// xtask/src/site/split.rs makes them.

import { loadWasm } from "../wasm";

let rest: WebAssembly.Module | undefined;

export function loadFirst(): Promise<WebAssembly.Module> {
  return loadWasm("compiler-first");
}

export async function loadRest(): Promise<void> {
  rest = await loadWasm("compiler-rest");
}

/** The rest, if it has arrived. */
export function loadedRest(): WebAssembly.Module | undefined {
  return rest;
}
