// Nothing is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { fragment } from "./support/files";
import { eventually, NOTICES, SOURCE, Tab } from "./support/tab";

const LINES = `${SOURCE} .cm-line`;

/** Waits until the stored drafts start with exactly these texts. */
function stored(tab: Tab, ...starts: string[]): Promise<void> {
  return eventually(async () => {
    const entries: string[] = await tab.page.evaluate(() => Object.values(localStorage));
    const texts = entries.map((entry) => JSON.parse(entry).workspace.units[0].text.split(/(?<=\.)/)[0]);
    assert.deepEqual(texts.sort(), starts.sort());
  });
}

describe("drafts", () => {
  it("keeps work through a reload straight after typing, and for the next visit", async (test) => {
    const tab = await Tab.open(test);
    await tab.prepend("; Mine.");
    await tab.page.reload();
    await tab.sees(LINES, /^; Mine\./);
    const later = await Tab.open(test, "", { beside: tab });
    await later.sees(LINES, /^; Mine\./);
  });

  it("saves without being closed, so that a crash loses nothing", async (test) => {
    const tab = await Tab.open(test);
    await stored(tab);
    await tab.prepend("; Mine.");
    await stored(tab, "; Mine.");
  });

  it("lets two tabs edit one draft without overwriting each other", async (test) => {
    const first = await Tab.open(test);
    await first.prepend("; Both.");
    await stored(first, "; Both.");
    const second = await Tab.open(test, "", { beside: first });
    await second.prepend("; Second.");
    await stored(second, "; Second.");
    await first.page.bringToFront();
    await first.prepend("; First.");
    await stored(first, "; First.", "; Second.");
    await first.page.reload();
    await first.sees(LINES, /^; First\.; Both\./);
  });

  it("opens links and examples beside a draft, and goes Back and Forward", async (test) => {
    const tab = await Tab.open(test);
    await tab.prepend("; Mine.");
    await tab.page.goto(tab.site.url + fragment({ units: [{ name: "a.ll", text: "; Linked." }] }));
    await tab.sees(LINES, /^; Linked\.$/);
    await tab.prepend("; Changed.");
    await tab.click("Examples");
    await tab.click("Three spellings of printf");
    await tab.sees(LINES, /printf/);
    await stored(tab, "; Mine.", "; Changed.");

    for (const expected of [/^; Changed\./, /^; Linked\.$/, /^; Mine\./]) {
      await tab.page.evaluate(() => history.back());
      await tab.sees(LINES, expected);
    }
    await tab.page.evaluate(() => history.go(2));
    await tab.sees(LINES, /^; Changed\./);
  });

  it("lists drafts, a stored one of the first format among them, and restores a deleted one", async (test) => {
    const tab = await Tab.open(test);
    const entry = readFileSync("web/app/fixtures/draft-format-1.json", "utf8");
    await tab.page.evaluate((entry) => localStorage.setItem("spvlab.draft.old", entry), entry);
    await tab.click("Drafts");
    await tab.click("Delete");
    await stored(tab);
    await tab.click("Restore");
    await tab.click("Kept");
    await tab.sees(`${SOURCE} [role=tab]`, /^a.ll\nb.spv$/);
  });

  const refusals = {
    full: () => {
      for (let size = 1 << 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`other ${size}`, "x".repeat(size));
        } catch {}
      }
    },
    blocks: () => {
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    },
  };
  for (const [cause, prepare] of Object.entries(refusals)) {
    it(`says so when storage refuses (${cause}), and Back still finds the work`, async (test) => {
      const tab = await Tab.open(test, "", { prepare });
      await tab.prepend("; Mine.");
      await tab.sees(NOTICES, new RegExp(`not saved.*${cause}`));
      await tab.click("Drafts");
      await tab.click("New workspace");
      await tab.seesNo(LINES, /Mine/);
      await tab.page.evaluate(() => history.back());
      await tab.sees(LINES, /^; Mine\./);
    });
  }
});
