// Editing: units, files, options, flags and completion.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import {
  examplePath,
  exampleText,
  fragment,
  manyFunctions,
  scratchFile,
  scratchFolder,
  spvlab,
} from "./support/files";
import { DIAGNOSTICS, eventually, LINKER, MENU, MOD, NOTICES, SOURCE, SPIRV, Tab } from "./support/tab";

const TABS = `${SOURCE} [role=tab]`;
const FLAGS = "input[aria-label=Flags]";

describe("editing", () => {
  it("adds, renames, moves and removes units, and undoes a removal", async (test) => {
    const tab = await Tab.open(test);
    await tab.click("Add a unit");
    await tab.sees(TABS, /unit.ll$/);
    await tab.prepend("; mine");
    await tab.click("Rename, move or remove");
    await tab.fill("Name of the unit", "<b>é</b>.ll");
    await tab.click("Move left", MENU);
    await tab.sees(TABS, /^kernel.ll\n<b>é<\/b>.ll\nlibrary.ll$/);

    await tab.click("Rename, move or remove");
    await tab.click("Remove", MENU);
    await tab.sees(TABS, /^kernel.ll\nlibrary.ll$/);
    await tab.click("Undo", NOTICES);
    await tab.sees(TABS, /^kernel.ll\n<b>é<\/b>.ll\nlibrary.ll$/);
    await tab.sees(`${SOURCE} .cm-line`, /^; mine$/);
  });

  it("keeps each unit's own undo history", async (test) => {
    const tab = await Tab.open(test);
    await tab.paste("; replaced");
    await tab.click("library.ll", SOURCE);
    await tab.paste("; replaced too");
    await tab.click("kernel.ll", SOURCE);
    await tab.page.focus(`${SOURCE} .cm-content`);
    await tab.press(`${MOD}+z`);
    assert.equal((await tab.download(SOURCE, "kernel.ll")).toString(), exampleText("welcome/kernel.ll"));
  });

  it("downloads what the command line gives", async (test) => {
    const tab = await Tab.open(test);
    const units = ["welcome/kernel.ll", "welcome/library.ll"].map(examplePath);
    const linked = join(scratchFolder(test), "linked.spv");
    spvlab("link", ...units, "-o", linked);
    assert.deepEqual(await tab.download(LINKER, "linked.spv"), readFileSync(linked));

    const large = manyFunctions(500);
    await tab.paste(large);
    const expected = spvlab("dis", scratchFile(test, "kernel.ll", large));
    assert.equal((await tab.download(SPIRV, "kernel.spvasm")).toString(), expected);
    assert.ok((await tab.texts(`${SPIRV} .cm-line`)).length < 300, "only the lines in view are drawn");
  });

  it("edits a file with a BOM, CRLF and astral characters in place", async (test) => {
    const text = '\ufeff; 𝛑 ≈ 3\r\ndefine spir_func i32 @"𝛑"() { ret i32 3 }\r\n';
    const tab = await Tab.open(test, "#new");
    await tab.upload(scratchFile(test, "π.ll", text));
    await tab.sees(TABS, /^π.ll$/);
    await tab.retype(/ret i32/, "3 }", "%no }");
    await tab.sees(`${SOURCE} .cm-lintRange-error`, /^%no$/);
    await tab.retype(/ret i32/, "%no", "4 ");
    await tab.press("Enter");
    const saved = (await tab.download(SOURCE, "π.ll")).toString();
    assert.match(saved, /^\ufeff; 𝛑 ≈ 3\r\n.*"𝛑"\(\) \{ ret i32 4 \r\n *\}\r\n$/u);
  });

  it("takes dropped files as units", async (test) => {
    const tab = await Tab.open(test, "#example=welcome");
    await tab.page.$eval(`${SOURCE} .cm-content`, (editor) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["; dropped"], "kernel.ll"));
      editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    });
    await tab.sees(TABS, /kernel-2.ll$/);
    await tab.sees(`${SOURCE} .cm-line`, /^; dropped$/);
    await tab.click("kernel.ll", SOURCE);
    assert.equal((await tab.download(SOURCE, "kernel.ll")).toString(), exampleText("welcome/kernel.ll"));
  });

  it("keeps the controls and the flags in step", async (test) => {
    const tab = await Tab.open(test);
    await tab.choose("Up to", "1.2");
    await tab.click("No extensions");
    await tab.click("SPV_KHR_linkonce_odr", MENU);
    await tab.press("Escape");
    await tab.sees(FLAGS, /--spirv-max-version=1.2 --spirv-ext=\+SPV_KHR_linkonce_odr/);

    await tab.fill("Flags", "llc -O0 -mtriple=spirv32v1.4-unknown-unknown --frobnicate %s -o -");
    await tab.sees(`${SPIRV} .cm-line`, /Version: 1.4.*Physical32/s);
    await tab.sees("select[aria-label=Target]", /spirv32v1.4/);
    await tab.sees("select[aria-label='Up to']", /Any version/);
    await tab.sees(NOTICES, /--frobnicate/);
  });

  it("sets the flag that a diagnostic names", async (test) => {
    const text =
      "declare void @llvm.made.up()\ndefine spir_func void @f() {\n  call void @llvm.made.up()\n  ret void\n}\n";
    const tab = await Tab.open(test, fragment({ units: [{ name: "a.ll", text }] }));
    await tab.sees(DIAGNOSTICS, /error/);
    await tab.page.click(`${DIAGNOSTICS} button::-p-text(Set --spirv-allow-unknown-intrinsics)`);
    await tab.sees(`${SPIRV} .status`, /^valid/);
    await tab.sees(FLAGS, /allow-unknown-intrinsics/);
  });

  it("completes opcodes, values and intrinsics", async (test) => {
    const tab = await Tab.open(test);
    const offered = ".cm-completionLabel";
    await tab.retype(/store float/, "store", "getel");
    await tab.sees(offered, /getelementptr/);
    await tab.page.keyboard.type(" @llvm.fsh");
    await tab.sees(offered, /llvm.fshl/);
    await tab.page.keyboard.type(" %ol");
    await tab.sees(offered, /^%old$/);
    // A list that is still being refreshed ignores the click.
    await eventually(async () => {
      await tab.page.click(offered);
      assert.match(await tab.code(SOURCE), /fsh %old /);
    });
  });
});
