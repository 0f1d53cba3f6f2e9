// What the page downloads, and how it works without a network.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Site } from "./support/site";
import { eventually, NOTICES, pane, SOURCE, SPIRV, Tab, withoutServiceWorker } from "./support/tab";

/** The folders of the releases that the page has loaded files from. */
function releasesUsed(tab: Tab): Promise<string[]> {
  return tab.page.evaluate(() => [
    ...new Set(
      performance.getEntriesByType("resource").map(({ name }) => /assets\/\w+/.exec(name)?.[0] ?? name),
    ),
  ]);
}

function keptForOffline(tab: Tab): Promise<void> {
  return eventually(async () =>
    assert.ok(await tab.page.evaluate(() => !!navigator.serviceWorker.controller)),
  );
}

describe("delivery", () => {
  it("asks no other host, and loads only the app and the compiler", async (test) => {
    const tab = await Tab.open(test, "", { prepare: withoutServiceWorker });
    const addresses = await tab.page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    assert.deepEqual(
      addresses.filter((address) => !address.startsWith(tab.site.url)),
      [],
    );
    const files = new Set(tab.site.served.map(({ path }) => path.replace(/.*\//, "")));
    for (const later of ["icon.svg", "commands.js", "compiler-rest.wasm.xz"]) files.delete(later);
    const needed = [
      "app.wasm.xz",
      "codemirror.js",
      "compiler-first.wasm.xz",
      "compiler.js",
      "index.html",
      "main.css",
      "main.js",
    ];
    assert.deepEqual([...files].sort(), needed);
  });

  it("works offline after the first visit, examples and Run included", async (test) => {
    const tab = await Tab.open(test);
    await keptForOffline(tab);
    tab.site.stop();
    await tab.page.reload();
    await tab.click("Examples");
    await tab.click("Three spellings of printf");
    await tab.sees(`${SPIRV} .cm-line`, /OpExtInst .* printf/);
    await tab.page.goto(`${tab.site.url}#example=data-race`);
    await tab.sees(`${pane("Run")} .findings`, /race/);
  });

  it("never mixes two releases, not even when the newer arrives only in part", async (test) => {
    const tab = await Tab.open(test);
    await keptForOffline(tab);
    const [first = ""] = await releasesUsed(tab);
    const { read } = tab.site;
    tab.site.read = async (path) => {
      if (path.startsWith(first) || path.endsWith("gallery.json")) throw new Error("gone");
      const body = await read(path.replace("assets/second", first));
      return path.includes("/") ? body : Buffer.from(body.toString().replaceAll(first, "assets/second"));
    };

    const newer = await Tab.open(test, "", { beside: tab });
    assert.deepEqual(await releasesUsed(newer), ["assets/second"]);

    // The open tab still finds its own files, which the server no longer has.
    await tab.page.bringToFront();
    await tab.page.goto(`${tab.site.url}#example=extension`);
    await tab.sees(`${SOURCE} .cm-line`, /atomicrmw/);

    tab.site.stop();
    await tab.page.reload();
    await tab.sees(`${SPIRV} .status`, /^valid/);
    assert.deepEqual(await releasesUsed(tab), [first]);
  });

  it("takes typing without the editors' commands, says that they are missing, and tries again", async (test) => {
    const site = await Site.start(test);
    const { read } = site;
    site.read = (path) => read(path.replace("commands.js", "absent"));
    const tab = await Tab.open(test, "", { site, prepare: withoutServiceWorker });
    await tab.retype(/@map/, "map", "typed");
    await tab.sees(`${SPIRV} .cm-line`, /"typed"/);
    await tab.sees(NOTICES, /Undo, search .* did not download/);
    site.read = read;
    await tab.click("Search", SOURCE);
    await tab.page.waitForSelector(`${SOURCE} .cm-search`);
  });

  it("says so when the compiler does not download, and tries again", async (test) => {
    const prepare = () => {
      const { fetch } = window;
      window.fetch = (address) =>
        `${address}`.includes("compiler-first") && !window.name
          ? Promise.reject(new Error("no network"))
          : fetch(address);
    };
    const tab = await Tab.open(test, "", { prepare });
    await tab.sees(NOTICES, /no network/);
    await tab.page.evaluate(() => void Object.assign(window, { name: "online" }));
    await tab.click("Try again");
    await tab.sees(`${SPIRV} .status`, /^valid/);
  });
});
