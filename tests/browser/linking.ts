// SPIR-V from other tools, validation and the Linker pane.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it, type TestContext } from "node:test";
import { examplePath, scratchFolder, spvlab } from "./support/files";
import { DIAGNOSTICS, LINKER, MENU, SOURCE, SPIRV, Tab } from "./support/tab";

function libraryBinary(test: TestContext): string {
  const path = join(scratchFolder(test), "library.spv");
  spvlab("translate", examplePath("welcome/library.ll"), "-o", path);
  return path;
}

describe("linking", () => {
  it("lists who exports and who imports each symbol", async (test) => {
    const tab = await Tab.open(test);
    await tab.sees(`${LINKER} tbody tr > *`, /^soften\nlibrary.ll\nkernel.ll/);
    await tab.click("library.ll", LINKER);
    await tab.sees(`${SOURCE} .lit`, /define .*@soften/);

    await tab.click("Rename, move or remove");
    await tab.click("Remove", MENU);
    await tab.sees(LINKER, /Add a second unit/);
    await tab.click("Partial", LINKER);
    await tab.sees(`${LINKER} .cm-line`, /"soften" Import/);
    await tab.sees(`${LINKER} tbody tr > *`, /^soften\nnobody\nkernel.ll/);
  });

  it("links IR with assembly, or with a hex dump", async (test) => {
    const binary = libraryBinary(test);
    const hex = readFileSync(binary).toString("hex").replace(/.{32}/g, "$&\n").replace(/\w\w/g, "$& ");
    const tab = await Tab.open(test);
    await tab.click("library.ll", SOURCE);
    for (const [text, kind] of [
      [spvlab("dis", binary), /assembly/],
      [hex, /Hex dump/],
    ] as const) {
      await tab.paste(text);
      await tab.sees(`${SOURCE} .status`, kind);
      await tab.settled();
      await tab.sees(`${LINKER} .status`, /^valid/);
      await tab.sees(`${SPIRV} .cm-line`, /OpFDiv/);
    }
  });

  it("links IR with a .spv file, which stays as it is until it is edited as assembly", async (test) => {
    const binary = libraryBinary(test);
    const tab = await Tab.open(test, "#new");
    await tab.upload(examplePath("welcome/kernel.ll"), binary);
    await tab.sees(`${LINKER} .status`, /^valid/);
    assert.deepEqual(await tab.download(SOURCE, "library.spv"), readFileSync(binary));
    await tab.click("Edit as assembly");
    await tab.retype(/OpFAdd/, "OpFAdd", "OpFSub");
    await tab.sees(`${SPIRV} .cm-line`, /OpFSub/);
    await tab.click("Undo");
    await tab.sees(`${SOURCE} [role=tab]`, /^kernel.ll\nlibrary.spv\nlibrary.spvasm$/);
  });

  it("does not link a first visitor's files with the example", async (test) => {
    const tab = await Tab.open(test);
    await tab.upload(examplePath("miscompile/mask.ll"));
    await tab.sees(`${SOURCE} [role=tab]`, /^mask.ll$/);
    await tab.upload(examplePath("miscompile/llc.spvasm"));
    await tab.sees(`${SOURCE} [role=tab]`, /^mask.ll\nllc.spvasm$/);
  });

  it("takes two versions of a kernel as no link error while Compare is open", async (test) => {
    const tab = await Tab.open(test, "#new");
    await tab.upload(examplePath("miscompile/mask.ll"), examplePath("miscompile/llc.spvasm"));
    await tab.sees(DIAGNOSTICS, /two entry points/);
    await tab.click("Compare");
    await tab.sees(DIAGNOSTICS, /compared and not linked/);
    await tab.seesNo(DIAGNOSTICS, /two entry points/);
    await tab.click("Compare");
    await tab.sees(DIAGNOSTICS, /two entry points/);
  });

  it("underlines a validation error on its line, and goes there from Diagnostics", async (test) => {
    const tab = await Tab.open(test, "#example=missing-interface");
    await tab.page.click(`${DIAGNOSTICS} li .link`);
    await tab.sees(`${SOURCE} [aria-selected=true]`, /faulty.spvasm/);
    await tab.sees(`${SPIRV} .status`, /^invalid/);
    await tab.sees(`${SOURCE} .cm-line:has(.cm-lintRange-error)`, /OpEntryPoint/);

    const binary = join(scratchFolder(test), "faulty.spv");
    spvlab("as", examplePath("missing-interface/faulty.spvasm"), "-o", binary);
    await tab.upload(binary);
    await tab.sees(`${SPIRV} .cm-line:has(.cm-lintRange-error)`, /OpEntryPoint/);
  });
});
