// Loads a WebAssembly module on first use, and replaces its instance after a crash.

import { readFile } from "#read-file";
import type { WasmSource } from "./types.js";

interface Bindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
}

export class Engine<B extends Bindings> {
  #source: () => WasmSource;
  #module: Promise<WebAssembly.Module> | undefined;
  #instance: Promise<B> | undefined;
  readonly #bindings: () => B;

  /** `source` is called only when the module is needed: a bundle may have no `import.meta.url`. */
  constructor(source: () => WasmSource, bindings: () => B) {
    this.#source = source;
    this.#bindings = bindings;
  }

  loadFrom(source: WasmSource): void {
    this.#source = () => source;
    this.#module = this.#instance = undefined;
  }

  /** A trap leaves the instance's memory in an unknown state, so the next call gets a new one. */
  async use<T>(work: (instance: B) => T): Promise<T> {
    this.#instance ??= this.#instantiate();
    const pending = this.#instance;
    const instance = await pending.catch((error) => {
      // The cause may pass, as a lost connection does, so the next call tries again.
      this.#module = this.#instance = undefined;
      throw new Error(`spvlab could not load its WebAssembly: ${error}`, { cause: error });
    });
    if (this.#instance !== pending) return this.use(work);
    let panic: string | undefined;
    Object.assign(globalThis, { spvlabPanicked: (text: string) => (panic = text) });
    try {
      return work(instance);
    } catch (error) {
      if (!isTrap(error)) throw error;
      this.#instance = undefined;
      throw new Error(`spvlab crashed, which is a bug in spvlab: ${panic ?? error}`, { cause: error });
    } finally {
      Reflect.deleteProperty(globalThis, "spvlabPanicked");
    }
  }

  async #instantiate(): Promise<B> {
    this.#module ??= compile(this.#source());
    const instance = this.#bindings();
    await instance.default({ module_or_path: await this.#module });
    return instance;
  }
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  return WebAssembly.compile(source instanceof URL ? await readFile(source) : source);
}

/** A full stack is a `RangeError`, and in Firefox an `InternalError`. */
function isTrap(error: unknown): boolean {
  return error instanceof Error && ["RuntimeError", "RangeError", "InternalError"].includes(error.name);
}
