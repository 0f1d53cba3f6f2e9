// An instance of the compiler, in a worker or on the page.

import bindings, { type Bindings } from "bindings:spvlab-worker";

export interface Instance {
  api: Bindings;
  /** Adds the rest to the first part. Whatever the instance holds stays as it is. */
  complete(rest: WebAssembly.Module): Promise<unknown>;
}

export async function instantiate(first: WebAssembly.Module): Promise<Instance> {
  const api = bindings();
  const exports = await api.default({ module_or_path: first });
  return { api, complete: (rest) => WebAssembly.instantiate(rest, { first: exports }) };
}
