// Converts between the API's data and the JSON of the Rust core.

import type {
  AssembleOptions,
  Diagnostic,
  DisassembleOptions,
  Input,
  Launch,
  LinkOptions,
  Location,
  Position,
  RunResult,
  Unit,
  Workspace,
} from "./types.js";

interface WireLocation {
  view: { source: number } | { spirv: number } | "linked";
  range: { start: Position; end: Position };
}

export interface WireFinding extends Omit<Diagnostic, "location" | "labels" | "flag"> {
  location: WireLocation;
  labels: { location: WireLocation; message: string }[];
  flag: string | null;
}

interface WireWorkspace extends Omit<Workspace, "units"> {
  units: ({ name: string } & ({ text: string } | { binary: string }))[];
  link?: LinkOptions;
}

interface WireRunReport {
  problem: string | null;
  findings: WireFinding[];
  printed: string;
  steps: number;
  buffers: { argument: number; name: string; bytes: string }[];
}

function locationOf({ view, range }: WireLocation): Location {
  if (view === "linked") return { text: "linked", ...range };
  if ("source" in view) return { text: "source", unit: view.source, ...range };
  return { text: "disassembly", unit: view.spirv, ...range };
}

export function diagnosticOf({ location, labels, flag, ...rest }: WireFinding): Diagnostic {
  return {
    ...rest,
    location: locationOf(location),
    labels: labels.map((label) => ({ ...label, location: locationOf(label.location) })),
    ...(flag === null ? {} : { flag }),
  };
}

/** Each input's name and bytes. */
export function filesOf(inputs: readonly Input[]): [string, Uint8Array][] {
  return inputs.map((input, index) => {
    const isUnit = typeof input === "object" && input !== null && "contents" in input;
    const { name, contents } = isUnit ? input : { name: `input${index + 1}`, contents: input };
    if (typeof contents === "string") return [name, new TextEncoder().encode(contents)];
    if (!ArrayBuffer.isView(contents)) throw new TypeError(`${name} is neither a string nor a Uint8Array`);
    return [name, viewOf(contents)];
  });
}

const OPTIONS: (keyof (LinkOptions & AssembleOptions & DisassembleOptions))[] = [
  "target",
  "maxVersion",
  "extensions",
  "allowUnknownIntrinsics",
  "targetEnv",
  "createLibrary",
  "allowPartialLinkage",
  "strict",
  "useHighestVersion",
  "allowPointerMismatch",
  "preserveNumericIds",
  "rawIds",
];
const LAUNCH_FIELDS =
  "entry global local arguments constants subGroupSize maxSteps maxMemory module against".split(" ");

/** The core skips the fields that it lacks, so a misspelt one would silently have no effect. */
function refuseUnknown(what: string, given: object, known: string[]): void {
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new TypeError(`\`${unknown}\` is no ${what}; there are ${known.join(", ")}`);
}

/** A workspace's JSON, in which the link options stand apart. */
export function settingsOf(workspace: Omit<Workspace, "units">, units: WireWorkspace["units"] = []): string {
  refuseUnknown("option", workspace.options ?? {}, [...OPTIONS, "flags"]);
  return JSON.stringify({ ...workspace, link: workspace.options, units });
}

export function launchOf(inputs: readonly Input[], launch: Launch, options: LinkOptions): string {
  refuseUnknown("option of run", options, OPTIONS);
  refuseUnknown("field of a launch", launch, LAUNCH_FIELDS);
  const units = filesOf(inputs).map(([name, bytes]) => ({ name, binary: base64Of(bytes) }));
  return settingsOf({ options, launch: { ...launch, arguments: launch.arguments?.map(spell) } }, units);
}

/** An argument as `--arg` takes it. */
function spell(value: ArrayBufferView | number | bigint | string): string {
  if (!ArrayBuffer.isView(value)) return Object.is(value, -0) ? "-0" : String(value);
  return `hex:${Array.from(viewOf(value), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

export function runResultOf(json: string): RunResult {
  const { problem, findings, printed, steps, buffers }: WireRunReport = JSON.parse(json);
  const diagnostics = findings.map(diagnosticOf);
  const ok = diagnostics.every(({ severity }) => severity !== "error");
  if (ok && problem !== null) throw new Error(problem);
  const contents = buffers.map(({ argument, name, bytes }) => ({ argument, name, bytes: bytesOf(bytes) }));
  return { ok, diagnostics, printed, steps, buffers: contents };
}

export function workspaceOf(json: string): Workspace {
  const { units, options, link, ...rest }: WireWorkspace = JSON.parse(json);
  const unitOf = (unit: WireWorkspace["units"][number]): Unit => ({
    name: unit.name,
    contents: "text" in unit ? unit.text : bytesOf(unit.binary),
  });
  return { ...rest, units: units.map(unitOf), options: { ...options, ...link } };
}

function viewOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

function base64Of(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
