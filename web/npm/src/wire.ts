// Converts between the API's data and the JSON of the Rust core.

import type {
  Diagnostic,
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

/** A workspace's JSON. The core keeps the link options apart, and skips the fields that it lacks. */
export function settingsOf(workspace: Omit<Workspace, "units">, units: WireWorkspace["units"] = []): string {
  return JSON.stringify({ ...workspace, link: workspace.options, units });
}

export function launchOf(inputs: readonly Input[], launch: Launch, options: LinkOptions): string {
  const hexOf = (byte: number) => byte.toString(16).padStart(2, "0");
  const spelt = launch.arguments?.map((value) =>
    ArrayBuffer.isView(value) ? `hex:${Array.from(viewOf(value), hexOf).join("")}` : String(value),
  );
  const units = filesOf(inputs).map(([name, bytes]) => ({ name, binary: base64Of(bytes) }));
  return settingsOf({ options, launch: { ...launch, arguments: spelt } }, units);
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
