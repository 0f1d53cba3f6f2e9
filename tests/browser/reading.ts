// Reading: counterparts, explanations, filters, the outline, passes and comparisons.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { examplePath, exampleText, fragment, manyFunctions, spvlab } from "./support/files";
import { LINKER, MENU, MOD, pane, SOURCE, SPIRV, Tab } from "./support/tab";

const long = fragment({ units: [{ name: "long.ll", text: manyFunctions(60) }] });

function colourOf(tab: Tab, region: string, text: string): Promise<string | undefined> {
  return tab.page.$$eval(
    `${region} .cm-line`,
    (lines, text) => lines.find((line) => line.textContent?.includes(text))?.className.match(/shade-\d/)?.[0],
    text,
  );
}

async function hover(tab: Tab, region: string, line: RegExp, word: string, expected: RegExp): Promise<void> {
  await tab.page.mouse.move(...(await tab.locate(region, line, word)));
  await tab.sees(".hover", expected);
}

describe("reading", () => {
  it("gives lines that belong together one colour, and lights them from either side", async (test) => {
    const tab = await Tab.open(test);
    await tab.page.mouse.move(...(await tab.locate(LINKER, /OpStore/, "OpStore")));
    await tab.sees(`${SOURCE} .lit`, /^ {2}store float/);
    const colour = await colourOf(tab, SOURCE, "store float");
    assert.ok(colour);
    assert.equal(await colourOf(tab, SPIRV, "OpStore"), colour);
    assert.equal(await colourOf(tab, LINKER, "OpStore"), colour);
    assert.notEqual(await colourOf(tab, SOURCE, "ret void"), colour);

    await tab.clickWord(SOURCE, /store float/, "store");
    await tab.sees(`${SPIRV} .lit`, /OpStore/);
    await tab.press("ArrowDown");
    await tab.sees(`${SPIRV} .lit`, /^ *OpReturn$/);
    await tab.sees(`${LINKER} .lit`, /^ *OpReturn$/);
  });

  it("scrolls to the counterparts of a clicked line, in another unit too", async (test) => {
    const tab = await Tab.open(test, long);
    await tab.clickWord(SOURCE, /%sum7 = /, "add");
    await tab.sees(`${SPIRV} .lit`, /%sum7 = OpIAdd/);

    const linked = await Tab.open(test);
    await linked.clickWord(LINKER, /OpFDiv/, "OpFDiv");
    await linked.sees(`${SOURCE} [aria-selected=true]`, /library.ll/);
    await linked.sees(`${SOURCE} .lit`, /fdiv/);
  });

  it("keeps its place in the listing while the source changes", async (test) => {
    const tab = await Tab.open(test, long);
    await tab.clickWord(SOURCE, /%sum7 = /, "add");
    await tab.sees(`${SPIRV} .lit`, /%sum7 = OpIAdd/);
    const place = () => tab.page.$eval(`${SPIRV} .cm-scroller`, (scroller) => scroller.scrollTop);
    const before = await place();
    await tab.retype(/%sum7 = /, "add", "xor");
    await tab.sees(`${SPIRV} .cm-line`, /%sum7 = OpBitwiseXor/);
    await tab.settled();
    assert.equal(await place(), before);
  });

  it("says why an added instruction is there", async (test) => {
    const tab = await Tab.open(test);
    await tab.sees(`${SPIRV} .added`, /OpCapability Int64/);
    await tab.clickWord(SPIRV, /OpCapability Int64/, "Int64");
    await tab.sees(`${SPIRV} .pane-foot`, /Why is this here\? .+kernel.ll:\d+/);
  });

  it("explains opcodes, ids, values, mangled names and structs", async (test) => {
    const tab = await Tab.open(test);
    await hover(tab, SPIRV, /OpStore/, "OpStore", /Pointer.*Specification/s);
    assert.match(await tab.page.$eval(".hover a", (link) => link.href), /khronos.org.*#OpStore$/);
    await hover(tab, SPIRV, /OpStore/, "%new", /OpFunctionCall/);
    await hover(tab, SOURCE, /store float/, "%at", /ptr addrspace\(1\)/);
    await hover(tab, SOURCE, /^declare.*_Z13/, "_Z13", /get_global_id\((unsigned int|uint)\)/);

    await tab.paste(exampleText("padded-struct/reader.ll"));
    await tab.clickWord(SOURCE, /external/, "%tally");
    await tab.press(`${MOD}+i`);
    await tab.sees(".hover", /i8.*4.*i32/s);
  });

  it("marks uses, and goes to a definition", async (test) => {
    const tab = await Tab.open(test);
    await tab.clickWord(SOURCE, /store float/, "%at");
    await tab.sees(`${SOURCE} .use`, /^%at\n%at\n%at$/);
    await tab.press(`${MOD}+b`);
    await tab.sees(`${SOURCE} .lit`, /%at = getelementptr/);
  });

  it("hides names and decorations, and shows raw ids", async (test) => {
    const tab = await Tab.open(test);
    for (const [filter, gone] of [
      ["Names", /OpName/],
      ["Decorations", /OpDecorate/],
      ["Raw ids", /%float/],
    ] as const) {
      await tab.sees(`${SPIRV} .cm-line`, gone);
      await tab.click(filter, SPIRV);
      await tab.seesNo(`${SPIRV} .cm-line, ${LINKER} .cm-line`, gone);
    }
    await tab.page.mouse.move(...(await tab.locate(SPIRV, /OpStore/, "OpStore")));
    await tab.sees(`${SOURCE} .lit`, /store float/);
  });

  it("searches, outlines and folds", async (test) => {
    const tab = await Tab.open(test, long);
    await tab.click("Search", SPIRV);
    await tab.sees(`${SPIRV} .cm-search`, /next/);
    await tab.page.keyboard.type("%sum41 =");
    await tab.press("Enter");
    await tab.sees(`${SPIRV} .cm-searchMatch-selected`, /%sum41/);

    await tab.click("Outline", SOURCE);
    await tab.click("f55", MENU);
    await tab.sees(`${SOURCE} .lit`, /@f55\(/);
    await tab.press("Control+Alt+[");
    await tab.seesNo(`${SOURCE} .cm-line`, /add i32/);
    await tab.sees(`${SOURCE} .cm-line`, /@f55\(i32 %x\) \{…/);
  });

  it("shows what each pass changed", async (test) => {
    const tab = await Tab.open(test);
    await tab.click("Passes");
    await tab.paste(exampleText("odd-integers/samples.ll"));
    await tab.sees(`${pane("Passes")} .token-deleted`, /i24/);
    await tab.sees(`${pane("Passes")} .token-inserted`, /i32|i8/);
  });

  it("compares with pasted SPIR-V whatever its ids, and under other flags", async (test) => {
    const pasted = spvlab("dis", "--raw-id", examplePath("welcome/library.ll"));
    const units = [
      { name: "ours.ll", text: exampleText("welcome/library.ll") },
      { name: "theirs", text: pasted },
    ];
    const tab = await Tab.open(test, fragment({ units }));
    const compare = pane("Compare");
    await tab.click("Compare");
    await tab.sees(`${compare} .status`, /same/);
    await tab.retype(/fadd/, "fadd", "fsub");
    await tab.sees(`${compare} .token-deleted`, /OpFSub/);
    await tab.sees(`${compare} .token-inserted`, /OpFAdd/);

    await tab.choose("Second module", "ours.ll");
    await tab.sees(`${compare} .status`, /same/);
    await tab.fill("Second module's flags", "-mtriple=spirv32");
    await tab.sees(`${compare} .token-inserted`, /Physical32/);
  });
});
