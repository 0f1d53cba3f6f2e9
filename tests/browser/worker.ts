// The compiler's worker may be slow, crash or hang, and the page goes on.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { DIAGNOSTICS, NOTICES, SOURCE, SPIRV, Tab } from "./support/tab";

/** Runs code in the worker, where it replaces the `postMessage` that each answer goes through. */
async function sabotage(tab: Tab, code: () => void): Promise<void> {
  // The controls' choices are the last thing that the page asks for by itself.
  await tab.sees("select[aria-label='Up to'] option", /1\.4/);
  const [worker] = tab.page.workers();
  assert.ok(worker);
  await worker.evaluate(code);
}

describe("the worker", () => {
  it("is replaced after a crash, whose cause is shown", async (test) => {
    const tab = await Tab.open(test);
    await sabotage(tab, () => {
      const { postMessage } = self;
      self.postMessage = () => {
        self.postMessage = postMessage;
        throw new WebAssembly.RuntimeError("a trap");
      };
    });
    await tab.click("Raw ids");
    await tab.sees(NOTICES, /compiler failed.*a trap/);
    await tab.sees(`${SPIRV} .status`, /^stale/);
    await tab.seesNo(DIAGNOSTICS, /No problems/);
    await tab.retype(/@map/, "map", "again");
    await tab.sees(`${SPIRV} .cm-line`, /"again"/);
    await tab.seesNo(NOTICES);
  });

  it("is replaced when it is stuck, and typing does not wait for it", async (test) => {
    const tab = await Tab.open(test);
    await sabotage(tab, () => {
      self.postMessage = () => {};
    });
    await tab.retype(/@map/, "map", "unstuck");
    assert.match(await tab.code(SOURCE), /@unstuck/);
    await tab.sees(`${SPIRV} .cm-line`, /"unstuck"/);
    await tab.seesNo(NOTICES);
  });

  it("has its stale results dropped", async (test) => {
    const tab = await Tab.open(test);
    await sabotage(tab, () => {
      const { postMessage } = self;
      const held: unknown[] = [];
      const release = () =>
        Object.assign(self, { postMessage }) && held.map((message) => postMessage(message));
      Object.assign(self, { release, postMessage: (message: unknown) => held.push(message) });
    });
    const [worker] = tab.page.workers();
    await tab.page.$eval(`${SPIRV} .cm-content`, (listing) => {
      const record = () => void Object.assign(window, { name: window.name + listing.textContent });
      new MutationObserver(record).observe(listing, { subtree: true, childList: true, characterData: true });
    });
    await tab.paste("define spir_kernel void @early() { ret void }");
    await tab.paste("define spir_kernel void @late() { ret void }");
    await worker?.evaluate("release()").catch(() => "it was replaced meanwhile, which drops the result too");
    await tab.sees(`${SPIRV} .cm-line`, /"late"/);
    assert.doesNotMatch(await tab.page.evaluate(() => window.name), /early/);
  });
});
