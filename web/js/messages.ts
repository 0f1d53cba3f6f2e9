// What passes between the page and a worker: first the wasm, then one question at a time.

export type ToWorker = WebAssembly.Module | string;
export type FromWorker = { answer: string } | { crash: string };
