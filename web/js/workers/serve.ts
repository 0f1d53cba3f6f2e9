// A worker's end of the conversation with `WorkerClient`.

import type { FromWorker, ToWorker } from "../messages";

type Answerer = (question: string) => string;

/** Answers with what `start` makes of the wasm, and reports a trap as a crash. */
export function serve(start: (module: WebAssembly.Module) => Promise<Answerer>): void {
  let answerer: Promise<Answerer>;
  // A panic's text reaches only Rust's panic hook, which passes it here. The trap says just "unreachable".
  let panic: string | undefined;
  Object.assign(globalThis, { spvlabPanicked: (text: string) => (panic = text) });

  addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
    if (typeof data !== "string") {
      answerer = start(data);
      return;
    }
    try {
      postMessage({ answer: (await answerer)(data) } satisfies FromWorker);
    } catch (error) {
      postMessage({ crash: panic ?? String(error) } satisfies FromWorker);
    }
  });
}
