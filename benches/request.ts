// What `cargo xtask bench` asks of a script, and the statistics that the scripts share.

import { readFileSync } from "node:fs";
import { basename } from "node:path";

export interface Input {
  label: string;
  path: string;
  /** The same IR with a kernel named `typed` before its first function. */
  edited: string;
}

export const rounds = Number(process.argv[2]);
export const request: unknown = JSON.parse(process.argv[3] ?? "{}");

export function readUnit(path: string): { name: string; text: string } {
  return { name: basename(path), text: readFileSync(path, "utf8") };
}

/** The least value that `share` of the values do not exceed. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((left, right) => left - right)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export async function repeat<Value>(count: number, measure: () => Promise<Value>): Promise<Value[]> {
  const values: Value[] = [];
  while (values.length < count) values.push(await measure());
  return values;
}
