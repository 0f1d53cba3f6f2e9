// The page's end of a worker. One that crashes or gets stuck is ended, and the next question starts another.

import { asset } from "../browser";
import type { Answer, Question, Role } from "./messages";
import { loadedRest, loadFirst, loadRest } from "./parts";

/** How long a question may take. */
const PATIENCE_SECONDS = 60;
/** The same, once its answer is of no more use. */
const PATIENCE_WHEN_STALE_SECONDS = 5;

interface Pending {
  resolve(answer?: string): void;
  reject(cause: Error): void;
  askedAt: number;
  timer?: ReturnType<typeof setTimeout>;
}

export class WorkerClient {
  #worker?: Worker;
  #isComplete = false;
  #pending?: Pending;

  constructor(private readonly role: Role) {}

  /**
   * Takes one question at a time. Without an answer, the worker has forgotten all that it was told.
   * A `Session` gives `undefined` if it needed the rest of the compiler: that is there now, so ask again.
   */
  async ask(message: string): Promise<string | undefined> {
    if (this.role === "Runner") await loadRest();
    const first = this.#worker ? undefined : await loadFirst();
    const worker = this.#worker ?? this.#start();
    const rest = this.#isComplete ? undefined : loadedRest();
    if (rest) this.#isComplete = true;
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject, askedAt: performance.now() };
      this.#limit(PATIENCE_SECONDS);
      worker.postMessage({ role: this.role, message, first, rest } satisfies Question);
    });
  }

  /** Says that the answer to the open question, if there is one, is of no more use. */
  hurry(): void {
    this.#limit(PATIENCE_WHEN_STALE_SECONDS);
  }

  #limit(seconds: number): void {
    const pending = this.#pending;
    if (!pending) return;
    const giveUp = () =>
      this.#fail(
        `${this.#worker ? "no answer" : "the rest of it did not download"} within ${seconds} seconds`,
      );
    clearTimeout(pending.timer);
    pending.timer = setTimeout(giveUp, pending.askedAt + seconds * 1000 - performance.now());
  }

  #start(): Worker {
    const worker = new Worker(asset("compiler.js"), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if ("answer" in data) this.#close()?.resolve(data.answer);
      else if (this.#isComplete) this.#fail(data.crash);
      else void this.#awaitRest();
    };
    worker.onerror = (event) => this.#pending && this.#fail(event.message ?? "its script did not load");
    this.#worker = worker;
    this.#isComplete = false;
    return worker;
  }

  /** Any trap of the first part alone is taken for a call into the rest. A real one will come again. */
  async #awaitRest(): Promise<void> {
    const pending = this.#pending;
    this.stop();
    const failure = await loadRest().catch((error: Error) => error);
    if (this.#pending !== pending) return;
    if (failure) this.#fail(failure.message);
    else this.#close()?.resolve();
  }

  #fail(cause: string): void {
    this.stop();
    this.#close()?.reject(new Error(cause));
  }

  /** A browser never ends a worker by itself, not even one that nothing refers to. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #close(): Pending | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    clearTimeout(pending?.timer);
    return pending;
  }
}
