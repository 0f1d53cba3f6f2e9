// The manual's pages as test input, so that what it tells people to write is what is tested.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export interface Fence {
  language: string;
  code: string;
  /** The last `name` in the sentence that leads to it. */
  name?: string;
}

/** The code fences of a page, or of one of its sections. */
export function fences(page: string, heading?: string): Fence[] {
  const text = readFileSync(join("docs", page), "utf8");
  const part = heading ? text.split("\n## ").find((section) => section.startsWith(`${heading}\n`)) : text;
  const found = (part ?? assert.fail(`no ${heading} in ${page}`)).matchAll(
    /(?:`(?<name>[^`\n]+)`:\n\n)?^(?<fence>`{3,})(?<language>\w*).*\n(?<code>[\s\S]*?)^\k<fence>$/gm,
  );
  return [...found].map(({ groups }) => groups as unknown as Fence);
}

export function code(language: string, page: string, heading?: string): string[] {
  const matching = fences(page, heading).filter((fence) => fence.language === language);
  assert.notEqual(matching.length, 0, `no ${language} in ${page}`);
  return matching.map((fence) => fence.code);
}
