// The compiler on the page's own thread, for jobs so small that they fit in the frame of their keystroke.

import type { Handler } from "bindings:spvlab-worker";
import { instantiate } from "./instance";
import { loadedRest, loadFirst } from "./parts";

/** A short text can stand for much work. Such a job soon needs more memory than this, and so traps. */
const MAX_MEMORY_BYTES = 4 << 20;
/** The most that answers may take on average. */
const BUDGET_MILLISECONDS = 8;
/** How long the worker takes over after a trap, or once the budget is spent. */
const PAUSE_MILLISECONDS = 5000;

export class PageCompiler {
  #session?: Handler;
  #averageTime = 0;
  #pausedUntil = 0;

  /** Gives nothing if the question is the worker's to answer. */
  answer(message: string): string | undefined {
    const start = performance.now();
    if (start < this.#pausedUntil) return;
    if (!this.#session) return void this.#start().catch(console.info);
    try {
      const answer = this.#session.handle(message);
      this.#averageTime += (performance.now() - start - this.#averageTime) / 4;
      if (this.#averageTime > BUDGET_MILLISECONDS) this.#pause();
      return answer;
    } catch {
      // If it is a fault of the compiler, the worker meets it too, and reports it.
      this.#session = undefined;
      this.#pause();
    }
  }

  #pause(): void {
    this.#pausedUntil = performance.now() + PAUSE_MILLISECONDS;
    this.#averageTime = 0;
  }

  async #start(): Promise<void> {
    const rest = loadedRest();
    if (!rest) return;
    this.#pause();
    const { api, complete } = await instantiate(await loadFirst());
    await complete(rest);
    api.limitMemory(MAX_MEMORY_BYTES);
    this.#session = new api.Session();
    this.#pausedUntil = 0;
  }
}
