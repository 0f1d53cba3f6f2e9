// The compiler's second download may be late, fail or be damaged, and every result is still right.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { describe, it, type TestContext } from "node:test";
import { gzipSync } from "node:zlib";
import type { BrowserName } from "./support/browsers";
import { fragment, spvlab } from "./support/files";
import { Site } from "./support/site";
import { LINKER, NOTICES, pane, SOURCE, SPIRV, Tab, withoutServiceWorker } from "./support/tab";

const SHADER = "benches/shaders/loop-forms.ll";
const KERNELS = ["O0", "O2", "g"].map((flavour) => `benches/samples/filter.${flavour}.ll`);

/** All that the first result may wait for. */
const FIRST_FILES =
  /(index.html|main.(css|js)|codemirror.js|compiler.js|(app|compiler-first).wasm.xz|icon.svg)$/;
const FIRST_DOWNLOAD_BYTES = 800_000;

type Delivery = (rest: Buffer) => Promise<Buffer>;
const never: Delivery = () => new Promise(() => {});
const whole: Delivery = async (rest) => rest;
const FAULTS: Record<string, Delivery> = {
  missing: () => Promise.reject(new Error("gone")),
  "cut off": async (rest) => rest.subarray(0, rest.length / 2),
  "another file": async () => Buffer.from("<!doctype html>"),
};

/** Opens the playground on a server that sends the rest as `server.deliver` says at the time. */
async function open(test: TestContext, link: string, deliver: Delivery, browser?: BrowserName) {
  const [site, server] = [await Site.start(test), { deliver }];
  const { read } = site;
  site.read = async (path) =>
    path.includes("compiler-rest") ? server.deliver(await read(path)) : read(path);
  return { server, tab: await Tab.open(test, link, { site, browser, prepare: withoutServiceWorker }) };
}

function linkTo(path: string): string {
  return fragment({ units: [{ name: "a.ll", text: readFileSync(path, "utf8") }] });
}

async function assertTranslated(tab: Tab, path: string): Promise<void> {
  await tab.sees(`${SPIRV} .status`, /^valid/);
  assert.equal(String(await tab.download(SPIRV, "a.spvasm")), spvlab("translate", path, "-S", "-o", "-"));
}

const skip = statSync("target/site/rest.wasm").size < 100 && "a build with --dev has all in its first part";

describe("the compiler's two parts", { skip }, () => {
  it("translates and links ordinary kernels with the first alone", async (test) => {
    const { tab } = await open(test, "", never);
    await tab.sees(`${LINKER} .status`, /^valid/);
    for (const path of KERNELS) {
      await tab.page.goto(tab.site.url + linkTo(path));
      await tab.sees(`${SOURCE} .cm-line`, /filter.cl/);
      await tab.settled();
      await tab.sees(`${SPIRV} .status`, /^valid/);
    }
  });

  it("shows its first result within the budget for the download", async (test) => {
    const site = await Site.start(test);
    const { read } = site;
    site.read = (path) => (FIRST_FILES.test(path) ? read(path) : new Promise(() => {}));
    const tab = await Tab.open(test, "", { site, prepare: withoutServiceWorker });
    await tab.sees(`${SPIRV} .status`, /^valid/);
    const files = new Map(site.served.map(({ path, body }) => [path, gzipSync(body, { level: 9 }).length]));
    const bytes = [...files.values()].reduce((sum, length) => sum + length);
    assert.ok(bytes <= FIRST_DOWNLOAD_BYTES, `${bytes} bytes`);
  });

  for (const browser of ["chromium", "firefox"] as const) {
    it(`waits for a late rest, and keeps what was typed meanwhile, in ${browser}`, async (test) => {
      let arrive = () => {};
      const arrival = new Promise<void>((resolve) => (arrive = resolve));
      const { tab } = await open(test, "", (rest) => arrival.then(() => rest), browser);
      await tab.page.goto(tab.site.url + linkTo(SHADER));
      await tab.sees(SPIRV, /Working/);
      await tab.prepend("; typed\n");
      arrive();
      await assertTranslated(tab, SHADER);
      assert.match(await tab.code(SOURCE), /^; typed/);
      await tab.seesNo(NOTICES);
    });
  }

  for (const [fault, deliver] of Object.entries(FAULTS)) {
    it(`says so when the rest is ${fault}, and tries again`, async (test) => {
      const { tab, server } = await open(test, linkTo(SHADER), deliver);
      await tab.sees(NOTICES, /compiler-rest.wasm.xz did not download/);
      server.deliver = whole;
      await tab.click("Try again");
      await assertTranslated(tab, SHADER);
      await tab.seesNo(NOTICES);
    });
  }

  it("stops waiting for a rest that never comes, and says so", async (test) => {
    const { tab } = await open(test, "", never);
    await tab.page.evaluate(() => {
      const { setTimeout } = window;
      Object.assign(window, { setTimeout: (then: () => void, delay = 0) => setTimeout(then, delay / 20) });
    });
    await tab.page.goto(tab.site.url + linkTo(SHADER));
    await tab.sees(NOTICES, /the rest of it did not download within 60 seconds/);
    await tab.paste("define spir_kernel void @small() { ret void }");
    await tab.sees(`${SPIRV} .cm-line`, /"small"/);
  });

  it("says so when a pane needs a rest that is missing, and goes on translating", async (test) => {
    const { tab, server } = await open(test, "", () => Promise.reject(new Error("gone")));
    await tab.seesNo(NOTICES);
    await tab.click("Run");
    await tab.sees(pane("Run"), /did not download/);
    await tab.click("Compare");
    await tab.sees(pane("Compare"), /did not download/);
    server.deliver = whole;
    await tab.retype(/@map/, "map", "again");
    await tab.sees(`${SPIRV} .cm-line`, /"again"/);
    await tab.sees(`${pane("Compare")} .cm-line`, /^@@/m);
  });
});
