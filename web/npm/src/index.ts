// spvlab's JavaScript API. Each function loads the WebAssembly if it is the first to need it.

import bindings, { type Job } from "bindings:spvlab-worker";
import { Engine } from "./engine.js";
import type {
  AssembleOptions,
  DisassembleOptions,
  Input,
  Launch,
  LinkOptions,
  Options,
  Result,
  RunResult,
  WasmSource,
  Workspace,
} from "./types.js";
import {
  diagnosticOf,
  filesOf,
  launchOf,
  runResultOf,
  settingsOf,
  type WireFinding,
  workspaceOf,
} from "./wire.js";

export type * from "./types.js";

const compiler = new Engine(() => new URL("./compiler.wasm", import.meta.url), bindings);
const runner = new Engine(() => new URL("./runner.wasm", import.meta.url), bindings);

/** Says where the WebAssembly is, for a bundler that does not follow `new URL(..., import.meta.url)`. */
export function loadFrom(sources: { compiler?: WasmSource; runner?: WasmSource }): void {
  if (sources.compiler) compiler.loadFrom(sources.compiler);
  if (sources.runner) runner.loadFrom(sources.runner);
}

function withJob<T>(
  inputs: readonly Input[],
  settings: Omit<Workspace, "units">,
  work: (job: Job) => T,
): Promise<T> {
  return compiler.use(({ Job }) => {
    const files = filesOf(inputs);
    const job = new Job(settingsOf(settings), settings.options?.flags ?? "");
    for (const [name, bytes] of files) job.addUnit(name, bytes);
    // If `work` throws, the job is left to wasm-bindgen's finalizer: after a trap, freeing it would trap too.
    const result = work(job);
    job.free();
    return result;
  });
}

type Task = "translate" | "assemble" | "validate" | "read" | "link";

function perform<T>(job: Job, task: Task, product: (job: Job) => T, preserveNumericIds?: boolean): Result<T> {
  const verdict: { ok: boolean; findings: WireFinding[]; omitted: number; report: string } = JSON.parse(
    job.perform(JSON.stringify(task), preserveNumericIds),
  );
  const { ok, findings, ...rest } = verdict;
  const found = { diagnostics: findings.map(diagnosticOf), ...rest };
  return ok ? { ok, ...product(job), ...found } : { ok, ...found };
}

export interface Module {
  /** The contents of a `.spv` file. */
  binary: Uint8Array<ArrayBuffer>;
}

const moduleOf = (job: Job): Module => ({ binary: job.binary() ?? new Uint8Array() });

/** Translates LLVM IR to a SPIR-V module, and validates it. */
export function translate(input: Input, options: Options = {}): Promise<Result<Module>> {
  return withJob([input], { options }, (job) => perform(job, "translate", moduleOf));
}

/** Links inputs of any kind, and validates the result. */
export function link(inputs: readonly Input[], options: LinkOptions = {}): Promise<Result<Module>> {
  return withJob(inputs, { options }, (job) => perform(job, "link", moduleOf));
}

/** Reports every independent error in a module. */
export function validate(input: Input, options: Options = {}): Promise<Result> {
  return withJob([input], { options }, (job) => perform(job, "validate", () => ({})));
}

/** Assembles as `spirv-as` does, without validating. */
export function assemble(input: Input, options: AssembleOptions = {}): Promise<Result<Module>> {
  const preserve = options.preserveNumericIds ?? false;
  return withJob([input], { options }, (job) => perform(job, "assemble", moduleOf, preserve));
}

/** Disassembles as `spirv-dis` does. */
export function disassemble(
  input: Input,
  options: DisassembleOptions = {},
): Promise<Result<{ text: string }>> {
  const settings = { options, layout: { filters: { rawIds: options.rawIds } } };
  return withJob([input], settings, (job) => perform(job, "read", () => ({ text: job.assembly() ?? "" })));
}

/** Compares two modules, whatever their ids. `text` is a unified diff. */
export function diff(
  left: Input,
  right: Input,
  options: Options = {},
): Promise<Result<{ same: boolean; text: string }>> {
  return withJob([left, right], { options }, (job) =>
    perform(job, "read", () => {
      const text = job.diff() ?? "";
      return { same: text === "", text };
    }),
  );
}

/**
 * Runs a kernel or a compute shader, and reports undefined behaviour as warnings. Several inputs are linked
 * first. It rejects if the sizes or arguments do not fit the entry point.
 */
export function run(
  inputs: Input | readonly Input[],
  launch: Launch = {},
  options: Omit<LinkOptions, "flags"> = {},
): Promise<RunResult> {
  return runner.use((instance) => runResultOf(instance.run(launchOf([inputs].flat(), launch, options))));
}

/** A link that opens the workspace in the playground at `base`. */
export function makePermalink(base: string | URL, workspace: Workspace): Promise<string> {
  return withJob(workspace.units, workspace, (job) => job.permalink(String(base)));
}

/** Reads a link, its fragment, or the text of a workspace file. It rejects with the cause if that is damaged. */
export function readPermalink(link: string | URL): Promise<Workspace> {
  return compiler.use((instance) => workspaceOf(instance.readPermalink(String(link))));
}
