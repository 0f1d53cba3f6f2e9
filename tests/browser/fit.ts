// Fit: sizes, themes, the keyboard and accessibility.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import axe from "axe-core";
import { DIAGNOSTICS, eventually, LINKER, MENU, MOD, pane, SOURCE, SPIRV, Tab } from "./support/tab";

const PHONE = { width: 390, height: 800 };

async function assertAccessible(tab: Tab): Promise<void> {
  await tab.settled();
  await tab.page.evaluate(axe.source);
  const violations = await tab.page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      preload: false,
      resultTypes: ["violations"],
    });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  });
  assert.deepEqual(violations, []);
}

function box(tab: Tab, selector: string): Promise<DOMRect> {
  return tab.page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());
}

describe("fit", () => {
  for (const theme of ["light", "dark"]) {
    it(`follows the system's ${theme} theme, with no accessibility violation`, async (test) => {
      const tab = await Tab.open(test);
      await tab.page.setViewport({ width: 1440, height: 700 });
      await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
      const paper = await tab.page.$eval(":root", (root) => getComputedStyle(root).backgroundColor);
      assert.equal(Number(/\d+/.exec(paper)) > 128, theme === "light");
      await tab.clickWord(SOURCE, /%id = /, "%id");
      await assertAccessible(tab);

      for (const dialog of ["Examples", "Share", "Keyboard shortcuts"]) {
        await tab.click(dialog);
        await tab.sees("dialog", /printf|Copy link|Next pane/);
        await assertAccessible(tab);
        await tab.press("Escape");
        await tab.seesNo("dialog");
      }

      await tab.page.goto(`${tab.site.url}#example=link-conflict`);
      await tab.sees(DIAGNOSTICS, /error/);
      for (const name of ["Passes", "Compare", "Rename, move or remove"]) await tab.click(name);
      await tab.sees(`${pane("Compare")} .status`, /different/);
      await tab.sees(MENU, /Remove/);
      await assertAccessible(tab);
    });
  }

  it("resizes panes by pointer and by keyboard", async (test) => {
    const tab = await Tab.open(test);
    const { right, top } = await box(tab, SOURCE);
    await tab.page.mouse.move(right, top + 100);
    await tab.page.mouse.down();
    await tab.page.mouse.move(700, top + 100, { steps: 3 });
    await tab.page.mouse.up();
    await eventually(async () => assert.ok(Math.abs((await box(tab, SOURCE)).right - 700) < 3));

    const { height } = await box(tab, DIAGNOSTICS);
    await tab.page.focus(".panes > [role=separator]");
    await tab.press("ArrowUp");
    await eventually(async () => assert.ok((await box(tab, DIAGNOSTICS)).height > height + 20));
  });

  it("shows one pane at a time on a phone", async (test) => {
    const tab = await Tab.open(test);
    await tab.page.setViewport(PHONE);
    assert.equal((await box(tab, SOURCE)).width, PHONE.width);
    assert.equal((await box(tab, SPIRV)).width, 0);
    assert.ok((await box(tab, "header > :last-child")).right <= PHONE.width);
    await assertAccessible(tab);

    await tab.retype(/ret void/, "void", "viod");
    await tab.click("SPIR-V", "nav");
    await eventually(async () => assert.equal((await box(tab, SPIRV)).width, PHONE.width));
    await tab.sees(DIAGNOSTICS, /kernel.ll:15/);
    await tab.settled();
    await tab.page.click(`${DIAGNOSTICS} .link`);
    await eventually(async () => assert.equal((await box(tab, SOURCE)).width, PHONE.width));
  });

  it("is worked by keyboard alone", async (test) => {
    const tab = await Tab.open(test);
    for (const [key, region] of [
      ["F6", SOURCE],
      ["F6", SPIRV],
      ["F6", LINKER],
      ["F6", DIAGNOSTICS],
      ["F6", SOURCE],
    ] as const) {
      await tab.press(key);
      assert.ok(await tab.page.$(`${region}:focus-within`), region);
    }
    await tab.press("Alt+PageDown");
    await tab.sees(`${SOURCE} .cm-line`, /fdiv/);
    await tab.press("Tab");
    assert.equal(await tab.page.$(`${SOURCE}:focus-within`), null, "Tab leaves the editor");

    await tab.page.focus("[role=tab][aria-selected=true]");
    await tab.press("ArrowLeft");
    await tab.sees("[role=tab]:focus", /kernel.ll/);

    await tab.press("F1");
    await tab.sees("dialog[open]", /Go to the definition/);
    await tab.press("Escape");
    await tab.seesNo("dialog");
    await tab.press(`${MOD}+s`);
    await tab.sees("dialog[open]", /Copy link/);
  });
});
