// What widgets cost their host, how the two are kept apart, and what is left when loading fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import { eventually, SOURCE } from "./support/tab";
import { Host } from "./support/widget";

const SCRIPT_LIMIT = 5000;
const BLOCK_ALONE = { block: true, frame: false };

function source(name: string): string {
  return `define void @${name}() { ret void }\n`;
}

function markup(name = "f", attributes = ""): string {
  return `<spv-lab ${attributes}><pre>${source(name)}</pre></spv-lab>`;
}

function downloads(host: Host, pattern: RegExp): number {
  return host.site.served.filter(({ path }) => pattern.test(path)).length;
}

describe("a widget's host", () => {
  it("loads a small script", (test) => {
    const size = gzipSync(readFileSync("dist/embed.js")).length;
    test.diagnostic(`embed.js is ${size} bytes gzipped`);
    assert.ok(size < SCRIPT_LIMIT, `${size} bytes`);
  });

  it("starts twenty widgets as they near the viewport, and downloads the core once", async (test) => {
    const host = await Host.start(test);
    // This server says nothing of caching. It compresses, or a private window could not keep a debug build.
    const { read } = host.site;
    host.site.read = async (path) => gzipSync(await read(path), { level: 1 });
    host.site.headers = { "Content-Encoding": "gzip" };
    const gap = "<br>".repeat(40);
    await host.show(Array.from({ length: 20 }, (_, index) => markup(`f${index}`) + gap).join(""));
    const first = await host.widget();
    const started = () =>
      host.page.$$eval(
        "spv-lab",
        (all) => all.filter((one) => one.shadowRoot?.querySelector("iframe")).length,
      );
    assert.ok((await started()) <= 4, "distant widgets have started");
    for (let index = 0; index < 20; index++) {
      const widget = await host.widget(index);
      await widget.result(({ spirv }) => assert.match(spirv ?? "", new RegExp(`"f${index}"`)));
    }
    assert.deepEqual([downloads(host, /app\.wasm/), downloads(host, /first\.wasm/)], [1, 1]);

    await host.reach(0);
    await first.append(source("late"));
    await first.result(({ spirv }) => assert.match(spirv ?? "", /"late"/));
    assert.deepEqual(await (await host.reach(19)).sources(), [source("f19")]);
  });

  it("keeps its keys, its styles and its messages, and the playground its drafts", async (test) => {
    const host = await (await Host.start(test)).show(markup());
    const widget = await host.widget();
    const keys = await host.page.evaluateHandle(() => {
      const keys: string[] = [];
      addEventListener("keydown", ({ key }) => keys.push(key), { capture: true });
      const sheet = new CSSStyleSheet();
      sheet.replaceSync("div, iframe, .cm-line { display: none !important }");
      document.adoptedStyleSheets = [sheet];
      // Were this greeting believed, the real frame would hear of no further change.
      postMessage("spvlab", "*", [new MessageChannel().port1]);
      return keys;
    });
    await widget.append("; s?");
    await host.page.keyboard.press("ArrowLeft");
    await widget.sees(`${SOURCE} .cm-line`, /; s\?/);
    await widget.setAttribute("theme", "dark");
    await widget.hasTheme("dark");
    assert.deepEqual(await keys.jsonValue(), []);
    assert.equal(await host.page.evaluate(() => document.styleSheets.length), 0);
    const traces = async () => [
      localStorage.length,
      sessionStorage.length,
      location.hash,
      await caches.keys(),
    ];
    assert.deepEqual(await (await widget.frame()).evaluate(traces), [0, 0, "", []]);
  });

  it("may move a widget, swap its page, and run the script again", async (test) => {
    const host = await (await Host.start(test)).show(`${markup()}<p></p>`);
    const moved = await host.widget();
    await moved.append(source("edited"));
    await moved.result(({ spirv }) => assert.match(spirv ?? "", /"edited"/));
    await moved.element.evaluate((element) => document.querySelector("p")?.append(element));
    await moved.live();
    await moved.sees(`${SOURCE} .cm-line`, /@edited/);

    await host.page.evaluate(
      readFileSync("dist/embed.js", "utf8").replace("document.currentScript", "document.scripts[0]"),
    );
    await host.page.evaluate((textContent) => {
      const block = Object.assign(document.createElement("pre"), { className: "spv-lab", textContent });
      block.dataset.flags = "--target=spir";
      document.body.replaceChildren(block);
    }, source("next"));
    await (await host.widget()).result(({ spirv }) => assert.match(spirv ?? "", /Physical32.*"next"/s));
    await eventually(async () => assert.equal(host.page.frames().length, 2));
  });

  it("may set a workspace before the script has loaded", async (test) => {
    const host = await Host.start(test);
    const workspace = JSON.stringify({ units: [{ name: "a.ll", contents: source("early") }] });
    const page = `${markup()}<script>document.querySelector("spv-lab").workspace = ${workspace}</script>
      <script src="${host.site.url}embed.js"></script>`;
    host.server.read = async () => Buffer.from(page);
    await host.page.goto(host.server.url);
    await (await host.widget()).result(({ spirv }) => assert.match(spirv ?? "", /"early"/));
  });

  it("may isolate itself, with the headers that the manual names", async (test) => {
    const host = await Host.start(test);
    host.server.headers = { "Cross-Origin-Embedder-Policy": "require-corp" };
    host.site.headers = { ...host.server.headers, "Cross-Origin-Resource-Policy": "cross-origin" };
    await (await (await host.show(markup())).widget()).result(({ ok }) => assert.ok(ok));
  });

  it("keeps its code block in print and without JavaScript", async (test) => {
    const host = await (await Host.start(test)).show(markup());
    const widget = await host.widget();
    await host.page.emulateMediaType("print");
    assert.deepEqual(await widget.shows(), BLOCK_ALONE);
    await host.page.emulateMediaType("screen");
    await host.page.setJavaScriptEnabled(false);
    await host.page.reload();
    assert.deepEqual(await (await host.reach()).shows(), BLOCK_ALONE);
  });

  it("keeps its code block, and hears why, if the example does not load", async (test) => {
    const body = markup("a", 'src="absent.ll"') + markup("b", 'permalink="#v1.eJyr"') + markup("c");
    const host = await (await Host.start(test)).show(body);
    await host.failsWith(/absent\.ll: HTTP 404/);
    await host.failsWith(/the link is cut off/);
    await host.widget(2);
    for (const index of [0, 1]) assert.deepEqual(await (await host.reach(index)).shows(), BLOCK_ALONE);
  });

  for (const missing of ["app.wasm.xz", "compiler-first.wasm.xz"]) {
    it(`keeps its code block, and hears why, if ${missing} does not load`, async (test) => {
      const host = await Host.start(test);
      const { read } = host.site;
      host.site.read = (path) => read(path.endsWith(missing) ? "absent" : path);
      await host.show(markup());
      await host.failsWith(/could not start|compiler failed/);
      assert.deepEqual(await (await host.reach()).shows(), BLOCK_ALONE);
    });
  }
});
