// What every visitor does, in both browsers.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { DIAGNOSTICS, LINKER, SOURCE, SPIRV, Tab } from "./support/tab";

describe("the main path", () => {
  for (const browser of ["chromium", "firefox"] as const) {
    it(`types, breaks, mends, reloads and shares in ${browser}`, async (test) => {
      const tab = await Tab.open(test, "", { browser });
      await tab.sees(`${SOURCE} [role=tab]`, /^kernel.ll\nlibrary.ll$/);
      assert.match(await tab.code(SPIRV), /OpEntryPoint Kernel %\S+ "map"/);
      await tab.sees(`${LINKER} .status`, /^valid/);
      await tab.sees(DIAGNOSTICS, /No problems/);

      await tab.click("library.ll", SOURCE);
      await tab.retype(/fadd/, "fadd", "fmul");
      await tab.sees(`${SPIRV} .cm-line`, /OpFMul/);

      await tab.retype(/fdiv/, "%scale", "%scales");
      await tab.sees(`${SOURCE} .cm-lintRange-error`, /^%scales$/);
      await tab.sees(DIAGNOSTICS, /library.ll:8:26/);
      await tab.sees(`${SPIRV} .status`, /^stale/);
      assert.match(await tab.code(SPIRV), /OpFMul/);

      await tab.press("Backspace");
      await tab.sees(DIAGNOSTICS, /No problems/);
      await tab.seesNo(`${SOURCE} .cm-lintRange-error`);
      await tab.sees(`${SPIRV} .status`, /^valid/);

      await tab.page.reload();
      await tab.sees(`${SOURCE} .cm-line`, /fmul/);

      const reader = await Tab.open(test, new URL(await tab.link()).hash, { browser });
      assert.match(await reader.code(SPIRV), /OpFMul/);
    });
  }
});
