// A keystroke in a small unit is translated on the page's own thread, and all else in the worker.

import assert from "node:assert/strict";
import { describe, it, type TestContext } from "node:test";
import type { BrowserName } from "./support/browsers";
import { fragment, manyFunctions } from "./support/files";
import { eventually, NOTICES, SOURCE, SPIRV, Tab } from "./support/tab";

const KERNEL = "define spir_kernel void @k() {\n  ret void\n}\n";

/** Types a key, and says whether the worker was spared the question for the unit's result. */
async function isShownAtOnce(tab: Tab, key: string): Promise<boolean> {
  await tab.settled();
  await tab.page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (this: Worker, question: { message: string }) {
      if (question.message.includes('"edit"')) {
        Worker.prototype.postMessage = postMessage;
        window.name = question.message;
      }
      postMessage.call(this, question);
    };
    window.name = "";
  });
  await tab.page.keyboard.type(key);
  const question = await tab.page.waitForFunction(() => window.name);
  return !(await question.jsonValue()).includes("unitReport");
}

async function openAtName(test: TestContext, text: string, browser?: BrowserName): Promise<Tab> {
  const tab = await Tab.open(test, fragment({ units: [{ name: "a.ll", text }] }), { browser });
  await tab.clickWord(SOURCE, /@k/, "k(");
  return tab;
}

describe("the compiler on the page's thread", () => {
  for (const browser of ["chromium", "firefox"] as const) {
    it(`answers typing in a small unit, in ${browser}`, async (test) => {
      const tab = await openAtName(test, KERNEL, browser);
      await eventually(async () => assert.ok(await isShownAtOnce(tab, "0")));
      await tab.page.keyboard.type("1");
      await tab.sees(`${SPIRV} .cm-line`, /"k0+1"/);
    });
  }

  it("leaves a large unit to the worker", async (test) => {
    const tab = await openAtName(test, KERNEL + manyFunctions(1000));
    for (const key of "012345") assert.ok(!(await isShownAtOnce(tab, key)));
    await tab.sees(`${SPIRV} .cm-line`, /k012345/);
  });

  it("hands a short text that stands for much work to the worker", async (test) => {
    const heavy = "define i16384 @wide(i16384 %x) { %y = mul i16384 %x, %x  ret i16384 %y }";
    const tab = await openAtName(test, `${KERNEL};${heavy}\n`);
    await eventually(async () => assert.ok(await isShownAtOnce(tab, "0")));
    await tab.clickWord(SOURCE, /@wide/, ";");
    assert.ok(!(await isShownAtOnce(tab, "\n")));
    await tab.sees(`${SPIRV} .cm-line`, /"wide"/);
    await tab.seesNo(NOTICES);
  });
});
