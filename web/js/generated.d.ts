// What the scripts use of wasm-bindgen's output, which exists only during a build.

declare module "spvlab-app" {
  export default function init(options: { module_or_path: Response }): Promise<unknown>;
  export function start(root: Element, embedded: boolean): void;
}

declare module "spvlab-worker" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export class Session {
    handle(requests: string): string;
  }
}

declare module "spvlab-runner" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export class Runner {
    answer(request: string): string;
  }
}
