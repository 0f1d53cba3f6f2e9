// A worker that holds the compiler: the other end of `WorkerClient`.

import type { Handler } from "bindings:spvlab-worker";
import { type Instance, instantiate } from "../compiler/instance";
import type { Answer, Question } from "../compiler/messages";

let instance: Instance;
let handler: Handler | undefined;
// A panic's text reaches only Rust's panic hook, which passes it here. The trap says just "unreachable".
let panic: string | undefined;
Object.assign(globalThis, { spvlabPanicked: (text: string) => (panic = text) });

addEventListener("message", async ({ data: { role, message, first, rest } }: MessageEvent<Question>) => {
  try {
    if (first) instance = await instantiate(first);
    if (rest) await instance.complete(rest);
    handler ??= new instance.api[role]();
    postMessage({ answer: handler.handle(message) } satisfies Answer);
  } catch (error) {
    postMessage({ crash: panic ?? String(error) } satisfies Answer);
  }
});
