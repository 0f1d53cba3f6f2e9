// The `<spv-lab>` element: its code blocks, attributes, buttons and scripting.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it, type TestContext } from "node:test";
import { examplePath, exampleText, fragment, manyFunctions, scratchFolder, spvlab } from "./support/files";
import { code } from "./support/manual";
import { DIAGNOSTICS, eventually, LINKER, NOTICES, SOURCE, SPIRV, Tab } from "./support/tab";
import { Host, MANUAL_ADDRESS } from "./support/widget";

const KERNEL = "define spir_kernel void @k() {\n  ret void\n}\n";
const ADDITION = "define void @added() { ret void }";
const RESET = ".widget-bar button";

function markup(attributes = "", text = KERNEL): string {
  return `<spv-lab ${attributes}><pre><code>${text}</code></pre></spv-lab>`;
}

async function show(test: TestContext, body: string, files?: Record<string, string | Buffer>): Promise<Host> {
  return (await Host.start(test)).show(body, files);
}

describe("the widget", () => {
  for (const name of ["chromium", "firefox"] as const) {
    it(`is edited and reset on another site, under a strict policy, in ${name}`, async (test) => {
      const widget = await (await (await Host.start(test, name)).show(markup())).widget();
      await widget.sees(`${SPIRV} .status`, /^valid/);
      await widget.hasTheme("light");
      await widget.append(ADDITION);
      await widget.result(({ spirv }) => assert.match(spirv ?? "", /"added"/));
      assert.deepEqual(await widget.sources(), [KERNEL + ADDITION]);
      await widget.click(RESET);
      await widget.result(({ spirv }) => assert.doesNotMatch(spirv ?? "added", /added/));
      assert.deepEqual(await widget.sources(), [KERNEL]);
    });
  }

  it("works as the manual first shows it, and is scripted as the manual shows", async (test) => {
    const host = await Host.start(test);
    const [html = ""] = code("html", "embedding.md");
    await host.show("", { "index.html": html.replace(MANUAL_ADDRESS, host.site.url) });
    const widget = await host.widget();
    await host.page.evaluate(code("js", "embedding.md", "Scripting").join("\n"));
    await widget.result(({ spirv }) => assert.match(spirv ?? "", /"scripted"/));
    await widget.element.evaluate((element) => void Object.assign(element, { workspace: null }));
    await widget.sees(`${SOURCE} .cm-line`, /@k\(\)/);
  });

  it("reads highlighted blocks as their text, and links several", async (test) => {
    const host = await show(
      test,
      `<spv-lab flags="--create-library">
        <pre data-name="owner.ll"><button>Copy</button><span class="linenos">1</span><b>@v</b> = addrspace(1) global &lt;2 x i8&gt; zeroinitializer<br>; é</pre>
        <table><tr><td class="linenos"><pre>1</pre><td><pre><code>@v = external addrspace(1) global &lt;2 x i8&gt;</code></pre></table>
      </spv-lab>`,
    );
    const widget = await host.widget();
    assert.deepEqual(await widget.sources(), [
      "@v = addrspace(1) global <2 x i8> zeroinitializer\n; é",
      "@v = external addrspace(1) global <2 x i8>",
    ]);
    assert.deepEqual(await widget.texts("[role=tab]"), ["owner.ll", "unit2.ll"]);
    await widget.result(({ linked }) => assert.match(linked ?? "", /"v" Export/));
  });

  it("takes panes and flags, names mistakes in them, and keeps edits when they change", async (test) => {
    const host = await show(test, markup('panes="source, spirv nonsense" flags="--target=spirv32v1.3"'));
    const widget = await host.widget();
    assert.deepEqual(await widget.texts(".pane h2"), ["Source", "SPIR-V"]);
    await widget.sees(NOTICES, /no pane `nonsense`/);
    await widget.append(ADDITION);
    await widget.result(({ spirv }) => assert.match(spirv ?? "", /Version: 1\.3.*Physical32.*"added"/s));
    await widget.setAttribute("flags", "--target=spirv64v1.4");
    await widget.result(({ spirv }) => assert.match(spirv ?? "", /Version: 1\.4.*Physical64.*"added"/s));
  });

  it("can be read-only", async (test) => {
    const widget = await (await show(test, markup("readonly"))).widget();
    await widget.append("lost");
    assert.deepEqual(await widget.texts(RESET), []);
    await widget.element.evaluate((element) => element.removeAttribute("readonly"));
    await widget.sees(RESET, /Reset/);
    await widget.append("; kept");
    await eventually(async () => assert.deepEqual(await widget.sources(), [`${KERNEL}; kept`]));
  });

  it("loads text, binaries, a workspace file and a permalink, without taking the focus", async (test) => {
    const binary = join(scratchFolder(test), "owner.spv");
    spvlab("translate", examplePath("padded-struct/owner.ll"), "-o", binary);
    const selection = { view: { source: 0 }, firstLine: 2, lastLine: 2 };
    const workspace = { units: [{ name: "shared.ll", text: KERNEL }], selection };
    const elements = [
      'src="owner.spv in/reader.ll"',
      'src="saved.json"',
      `permalink="${fragment(workspace)}"`,
    ];
    const host = await show(test, elements.map((attributes) => markup(attributes, "fallback")).join(""), {
      "owner.spv": readFileSync(binary),
      "in/reader.ll": exampleText("padded-struct/reader.ll"),
      "saved.json": JSON.stringify({ spvlab: 1, workspace }),
    });
    const linked = await host.widget();
    assert.deepEqual(await linked.texts("[role=tab]"), ["owner.spv", "reader.ll"]);
    await linked.sees(`${LINKER} .status`, /^valid/);
    for (const index of [1, 2]) assert.deepEqual(await (await host.widget(index)).sources(), [KERNEL]);
    assert.equal(await host.page.evaluate(() => document.activeElement?.tagName), "BODY");
  });

  it("fits its content, errors included, unless it has a height", async (test) => {
    const widget = await (await show(test, markup('panes="source diagnostics"'))).widget();
    const fitsAbove = (least: number) =>
      eventually(async () => {
        const hidden = await (await widget.frame()).$$eval("html, .cm-scroller", (boxes) =>
          boxes.map((box) => box.scrollHeight - box.clientHeight),
        );
        assert.deepEqual(hidden, [0, 0]);
        const height = await widget.height();
        assert.ok(height > least && height < least + 200, `${height} after ${least}`);
        return height;
      });
    const first = await fitsAbove(0);
    await widget.append("\n\n\n");
    const longer = await fitsAbove(first + 50);
    await widget.append("oops");
    await widget.sees(`${DIAGNOSTICS} .findings`, /example\.ll:7:1/);
    await widget.result(({ ok, diagnostics }) => {
      assert.deepEqual([ok, diagnostics[0]?.location.start], [false, { line: 7, column: 1 }]);
    });
    await fitsAbove(longer + 40);
    await widget.setAttribute("height", "600");
    assert.equal(await widget.height(), 600);
  });

  it("shows the end of a long listing, where its functions are", async (test) => {
    const widget = await (await show(test, markup("", manyFunctions(4)))).widget();
    await eventually(async () => {
      const [above = 0, below] = await (await widget.frame()).$eval(`${SPIRV} .cm-scroller`, (box) => [
        box.scrollTop,
        box.scrollHeight - box.clientHeight - box.scrollTop,
      ]);
      assert.deepEqual([above > 0, below], [true, 0]);
    });
  });

  it("follows the host's theme, unless it has one", async (test) => {
    const host = await show(test, markup());
    const widget = await host.widget();
    await widget.hasTheme("light");
    await host.page.$eval("body", ({ style }) => style.setProperty("color", "oklch(85% 0.02 250)"));
    await widget.hasTheme("dark");
    await widget.setAttribute("theme", "light");
    await widget.hasTheme("light");
  });

  it("opens the reader's version in the playground", async (test) => {
    const host = await show(test, markup('flags="--spirv-max-version=1.3"'));
    const widget = await host.widget();
    await widget.append(ADDITION);
    await widget.result(({ spirv }) => assert.match(spirv ?? "", /"added"/));
    const link = await (await widget.frame()).$eval(".widget-bar a", ({ href }) => href);
    assert.ok(link.startsWith(`${host.site.url}#`), link);
    const tab = await Tab.open(test, new URL(link).hash);
    assert.equal(await tab.code(SOURCE), KERNEL + ADDITION);
    assert.deepEqual(await tab.texts(".pane h2"), ["Source", "SPIR-V", "Linker", "Diagnostics"]);
  });

  it("shows what the playground's Share dialog gave", async (test) => {
    const texts = ["; </code> & <b>\n\n\n", `\n${KERNEL}`];
    const units = texts.map((text, index) => ({ name: `${index}.ll`, text }));
    const tab = await Tab.open(test, fragment({ units, options: { target: "spir" } }));
    await tab.click("Share");
    await tab.click("Copy as widget");
    const host = await Host.start(test);
    const snippet = (await tab.exported()).content.toString().replace(tab.site.url, host.site.url);
    const widget = await (await host.show("", { "index.html": snippet })).widget();
    assert.deepEqual(await widget.sources(), texts);
    await widget.result(({ linked }) => assert.match(linked ?? "", /Physical32/));
  });
});
