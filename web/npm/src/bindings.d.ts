// What the package uses of wasm-bindgen's output. bindings.mjs wraps it in a function, so that a call
// gives bindings with no instance yet.

declare module "bindings:spvlab-worker" {
  export interface Job {
    addUnit(name: string, contents: Uint8Array): void;
    perform(task: string, preserveNumericIds?: boolean): string;
    binary(): Uint8Array<ArrayBuffer> | undefined;
    assembly(): string | undefined;
    diff(): string | undefined;
    permalink(base: string): string;
    free(): void;
  }
  export interface Compiler {
    default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
    Job: new (workspace: string, flags: string) => Job;
    readPermalink(link: string): string;
    /** runner.wasm has only this, and compiler.wasm all but this. */
    run(workspace: string): string;
  }
  export default function bindings(): Compiler;
}
