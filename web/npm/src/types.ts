// The data that the API takes and gives.

/** LLVM IR, SPIR-V assembly, a SPIR-V binary, or a hex dump of one. The kind is detected. */
export type Contents = string | Uint8Array;

/** An input with the name that diagnostics call it by. */
export interface Unit {
  name: string;
  contents: Contents;
}

export type Input = Contents | Unit;

export interface Options {
  /** Flags of spvlab, llvm-spirv, llc or spirv-link, applied after the other options. */
  flags?: string;
  /** Replaces the IR's triple. A version in it, as in `spirv64v1.4`, is the exact output version. */
  target?: string;
  /** The highest SPIR-V version that the output may have, such as `"1.4"`. */
  maxVersion?: string;
  /** `+NAME`, `-NAME`, `+all` or `-all`, applied in order. */
  extensions?: string[];
  /** Keeps unknown intrinsics with these prefixes as imports. An empty list allows all. */
  allowUnknownIntrinsics?: string[];
  /** Adds an environment's rules to validation, such as `"opencl2.2"` or `"vulkan1.3"`. */
  targetEnv?: string;
}

export interface LinkOptions extends Options {
  createLibrary?: boolean;
  allowPartialLinkage?: boolean;
  /** Refuses what spirv-link refuses. */
  strict?: boolean;
  useHighestVersion?: boolean;
  allowPointerMismatch?: boolean;
}

export interface AssembleOptions {
  /** Gives an id that is written as a number, such as `%12`, that number. */
  preserveNumericIds?: boolean;
  /** Gives the module this environment's version instead of that in its `; Version:` header. */
  targetEnv?: string;
}

export interface DisassembleOptions extends Options {
  rawIds?: boolean;
}

/** Lines and columns both count from 1, and columns count UTF-16 code units. */
export interface Position {
  line: number;
  column: number;
}

export interface Location {
  /** The text that the range is in: an input, the disassembly of its module, or that of the linked module. */
  text: "source" | "disassembly" | "linked";
  /** The input's index. The linked module has none. */
  unit?: number;
  start: Position;
  /** Not included. */
  end: Position;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  stage: "read" | "translate" | "validate" | "link" | "run";
  message: string;
  location: Location;
  /** Related places. */
  labels: { location: Location; message: string }[];
  notes: string[];
  /** A flag that makes the diagnostic go away. `Options.flags` takes it. */
  flag?: string;
  /** spvlab's own output is invalid. */
  spvlabBug: boolean;
}

export interface Findings {
  /** Errors come first. */
  diagnostics: Diagnostic[];
  /** How many more there are than `diagnostics` lists. */
  omitted: number;
  /** The diagnostics as the command line prints them. */
  report: string;
}

/** Refused input is no exception: it gives `ok: false` and at least one error. */
export type Result<T = unknown> = Findings & (({ ok: true } & T) | { ok: false });

/** Whatever is left out gets a value that works. */
export interface Launch {
  entry?: string;
  /** The invocations in each of one to three dimensions. */
  global?: number[];
  /** The size of a work-group. */
  local?: number[];
  /** A typed array is copied into a buffer. A string is spelt as for `spvlab run --arg`, such as `f32:iota:64`. */
  arguments?: (ArrayBufferView | number | bigint | string)[];
  /** The values of specialisation constants, by their `SpecId`. */
  constants?: Record<number, string>;
  subGroupSize?: number;
  maxSteps?: number;
  /** In MiB. */
  maxMemory?: number;
}

export interface RunResult {
  /** Whether the run reached its end. It may still have warnings of undefined behaviour. */
  ok: boolean;
  diagnostics: Diagnostic[];
  /** What `printf` wrote. */
  printed: string;
  steps: number;
  /** Each buffer and image after the run. `argument` is its index among the arguments. */
  buffers: { argument: number; name: string; bytes: Uint8Array<ArrayBuffer> }[];
}

/** What a permalink holds. `layout`, `selection` and `launch` are as docs/permalinks.md specifies them. */
export interface Workspace {
  units: Unit[];
  options?: LinkOptions;
  title?: string;
  note?: string;
  layout?: object;
  selection?: object;
  launch?: object;
  /** The release that made the link, and a digest of its output. Making a link replaces it. */
  stamp?: { version: string; digest: string };
}

/** A `.wasm` file of the package: its address, its bytes, or the compiled module. */
export type WasmSource = URL | BufferSource | WebAssembly.Module;
