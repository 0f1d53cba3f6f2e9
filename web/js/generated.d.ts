// What the scripts use of wasm-bindgen's output, which exists only during a build.

declare module "spvlab-app" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function start(root: Element, embedded: boolean): void;
}

declare module "bindings:spvlab-worker" {
  /** Takes and gives JSON. */
  export interface Handler {
    handle(message: string): string;
  }
  export interface Bindings {
    default(options: { module_or_path: WebAssembly.Module }): Promise<WebAssembly.Exports>;
    limitMemory(bytes: number): void;
    Session: new () => Handler;
    Runner: new () => Handler;
  }
  /** Each call gives bindings with no instance yet. */
  export default function bindings(): Bindings;
}
