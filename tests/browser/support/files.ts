// The command line, examples and scratch files, for tests to compare the page with.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { deflateSync } from "node:zlib";

export function spvlab(...words: string[]): string {
  const program = join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "spvlab");
  return execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

export function examplePath(file: string): string {
  return join("static", "examples", file);
}

export function exampleText(file: string): string {
  return readFileSync(examplePath(file), "utf8");
}

export function scratchFolder(test: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "spvlab-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(test: TestContext, name: string, content: string | Uint8Array): string {
  const path = join(scratchFolder(test), name);
  writeFileSync(path, content);
  return path;
}

/** A permalink's fragment, made from the format's description and not by spvlab. */
export function fragment(workspace: object): string {
  return `#v1.${deflateSync(JSON.stringify(workspace)).toString("base64url")}.end`;
}

/** A unit with that many small functions, named f0, f1 and so on. Each takes five lines. */
export function manyFunctions(count: number): string {
  const define = (index: number) =>
    `define spir_func i32 @f${index}(i32 %x) {\n  %sum${index} = add i32 %x, ${index}\n  ret i32 %sum${index}\n}\n`;
  return Array.from({ length: count }, (_, index) => define(index)).join("\n");
}
