// What passes between the page and a worker.

/** The class of web/worker that answers. */
export type Role = "Session" | "Runner";

/** One at a time. A worker gets each part of the compiler once, with the first question after its arrival. */
export interface Question {
  role: Role;
  message: string;
  first?: WebAssembly.Module;
  rest?: WebAssembly.Module;
}

export type Answer = { answer: string } | { crash: string };
