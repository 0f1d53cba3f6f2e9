// Each example shows what its note says.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { exampleText } from "./support/files";
import { DIAGNOSTICS, LINKER, pane, SOURCE, SPIRV, Tab } from "./support/tab";

const LISTING = `${SPIRV} .cm-line`;

const checks: Record<string, (tab: Tab) => Promise<void>> = {
  async "missing-interface"(tab) {
    await tab.sees(`${SPIRV} .status`, /^valid1\.4/);
    await tab.sees(LISTING, /OpEntryPoint .*%primes/);
    await tab.sees(`${DIAGNOSTICS} .message`, /%zeros/);
    await tab.click("faulty.spvasm", SOURCE);
    await tab.retype(/^ *OpEntryPoint/, '"clear"', '"clear" %zeros');
    await tab.sees(DIAGNOSTICS, /No problems/);
  },
  async "padded-struct"(tab) {
    await tab.sees(`${LINKER} .status`, /^valid/);
    assert.match((await tab.download(LINKER, "linked.spvasm")).toString(), /Bitcast.* %votes/);
    await tab.click("Strict, as spirv-link");
    await tab.sees(`${DIAGNOSTICS} li:has(.error)`, /votes/);
    await tab.sees(`${DIAGNOSTICS} li:has(.error) .table`, /\b0\b.*\b1\b.*\b4\b/s);
    await tab.sees(`${DIAGNOSTICS} li:has(.error) .link`, /(?=.*reader\.ll)(?=.*owner\.ll)/s);
  },
  async "printf-spellings"(tab) {
    await tab.sees(LISTING, /(OpExtInst .* printf .*){3}/s);
    await tab.sees(DIAGNOSTICS, /No problems/);
  },
  async "two-targets"(tab) {
    await tab.sees(`${pane("Compare")} .token-deleted`, /"OpenCL\.std".* sin /s);
    await tab.sees(`${pane("Compare")} .token-inserted`, /"GLSL\.std\.450".* Sin /s);
    await tab.fill("Flags", "--target=spirv-unknown-vulkan1.3-compute");
    await tab.sees(`${pane("Compare")} .status`, /same/);
    await tab.sees(DIAGNOSTICS, /No problems/);
  },
  async "overflow-return"(tab) {
    await tab.sees(`${SPIRV} .status`, /^valid/);
    await tab.clickWord(SOURCE, /= call \{/, "call");
    await tab.sees(`${SPIRV} .lit`, /OpIAdd.*OpComposite/s);
  },
  async "odd-integers"(tab) {
    await tab.sees(`${pane("Passes")} .token-deleted`, /i24/);
    await tab.sees(`${SPIRV} .status`, /^valid/);
    await tab.seesNo(LISTING, /OpTypeInt 24/);
  },
  async "pointer-casts"(tab) {
    await tab.clickWord(SPIRV, /OpBitcast %_ptr/, "OpBitcast");
    await tab.sees(`${SPIRV} .pane-foot`, /Why is this here\?.*point/s);
  },
  async extension(tab) {
    await tab.sees(LISTING, /OpAtomicCompareExchange/);
    await tab.click("--spirv-ext=+SPV_EXT_shader_atomic_float_add", SOURCE);
    await tab.sees(LISTING, /OpAtomicFAddEXT/);
    await tab.seesNo(LISTING, /OpAtomicCompareExchange/);
  },
  async "link-conflict"(tab) {
    await tab.sees(`${DIAGNOSTICS} li:has(.error) .message`, /last/);
    await tab.sees(`${DIAGNOSTICS} .table`, /\b8\b/);
    await tab.sees(`${DIAGNOSTICS} .link`, /(?=.*user\.ll)(?=.*owner\.ll)/s);
  },
  async miscompile(tab) {
    await tab.sees(`${pane("Run")} .verdict`, /gives -1\.0 .* gives 1\.0 /);
  },
  async "data-race"(tab) {
    await tab.sees(`${pane("Run")} .message`, /^data race/);
  },
  async welcome(tab) {
    await tab.sees(`${LINKER} tbody`, /softenlibrary.llkernel.ll/);
  },
};

describe("the gallery", () => {
  for (const { name, workspace } of JSON.parse(exampleText("gallery.json"))) {
    it(workspace.title, async (test) => {
      const check = checks[name];
      assert.ok(check, `${name} has no check`);
      const tab = await Tab.open(test, `#example=${name}`);
      assert.deepEqual(await tab.texts(".workspace-note"), [workspace.note]);
      await check(tab);
    });
  }
});
