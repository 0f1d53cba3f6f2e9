// The page's end of a worker. One that crashes or gets stuck is ended, and the next question starts another.

import { asset, fetchWasm } from "./browser";
import type { FromWorker, ToWorker } from "./messages";

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** Downloads and compiles a crate's wasm once, however many workers come to run it. */
export function compile(crate: string): Promise<WebAssembly.Module> {
  const module = modules.get(crate) ?? WebAssembly.compileStreaming(fetchWasm(crate));
  modules.set(crate, module);
  module.catch(() => modules.delete(crate));
  return module;
}

interface Question {
  resolve(answer: string): void;
  reject(cause: Error): void;
  askedAt: number;
  timer?: ReturnType<typeof setTimeout>;
}

export class WorkerClient {
  #worker?: Worker;
  #question?: Question;

  /** `script` is an entry point in `workers/`, and `crate` the wasm that it runs. */
  constructor(
    private readonly script: string,
    private readonly crate: string,
  ) {}

  /** Takes one question at a time. After a rejection, the worker has forgotten all that it was told. */
  async ask(message: string, patienceInSeconds?: number): Promise<string> {
    const worker = this.#worker ?? (await this.#start());
    return new Promise((resolve, reject) => {
      this.#question = { resolve, reject, askedAt: performance.now() };
      if (patienceInSeconds) this.limit(patienceInSeconds);
      worker.postMessage(message satisfies ToWorker);
    });
  }

  /** Gives up on the open question, if there is one, that many seconds after it was asked. */
  limit(seconds: number): void {
    const question = this.#question;
    if (!question) return;
    clearTimeout(question.timer);
    const left = question.askedAt + seconds * 1000 - performance.now();
    question.timer = setTimeout(() => this.stop(`no answer within ${seconds} seconds`), left);
  }

  stop(cause: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#close()?.reject(new Error(cause));
  }

  async #start(): Promise<Worker> {
    const module = await compile(this.crate);
    const worker = new Worker(asset(`${this.script}.js`), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
      "answer" in data ? this.#close()?.resolve(data.answer) : this.stop(data.crash);
    worker.onerror = (event) => this.#question && this.stop(event.message ?? "its script did not load");
    worker.postMessage(module satisfies ToWorker);
    this.#worker = worker;
    return worker;
  }

  #close(): Question | undefined {
    const question = this.#question;
    this.#question = undefined;
    clearTimeout(question?.timer);
    return question;
  }
}
