// The deepest and largest inputs that docs/limits.md allows. A browser's stack is smaller than a program's.

import { describe, it } from "node:test";
import { fragment, manyFunctions, scratchFile } from "./support/files";
import { DIAGNOSTICS, NOTICES, pane, SOURCE, SPIRV, Tab } from "./support/tab";

const NESTING = 255;
const SHADER_NESTING = 999;
/** Far more than the frames that a browser's stack holds. */
const CHAIN = 30_000;

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
}

function nest(depth: number, core: string, wrap: (inner: string) => string): string {
  return depth === 0 ? core : wrap(nest(depth - 1, core, wrap));
}

function kernel(body: string): string {
  return `define spir_kernel void @k(ptr addrspace(1) %p) {\n${body}\nret void\n}\n`;
}

/** Loads and stores an aggregate, so that it is laid out, emitted and run. */
function copying(type: string): string {
  return kernel(`%v = load ${type}, ptr addrspace(1) %p\nstore ${type} %v, ptr addrspace(1) %p`);
}

function arrays(depth: number, element = "i32"): string {
  return nest(depth, element, (inner) => `[1 x ${inner}]`);
}

const structs = `%s0 = type { i32 }\n${lines(NESTING - 2, (index) => `%s${index + 1} = type { %s${index} }`)}`;
const constant = `${lines(NESTING - 2, (index) => `%s${NESTING - 2 - index} {`)} %s0 { i32 7 } ${"}".repeat(NESTING - 2)}`;
const address = nest(NESTING, "@g", (inner) => `getelementptr (i8, ptr addrspace(1) ${inner}, i64 1)`);
const shader = `target triple = "spirv-unknown-vulkan1.3-compute"
@g = internal addrspace(3) global i32 undef
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
%x = load i32, ptr addrspace(3) @g
br label %in0
${lines(SHADER_NESTING, (at) => `in${at}:\n%c${at} = icmp ugt i32 %x, ${at}\nbr i1 %c${at}, label %in${at + 1}, label %out${at}`)}
in${SHADER_NESTING}:
br label %out${SHADER_NESTING - 1}
${lines(SHADER_NESTING, (at) => `out${at}:\nstore i32 ${at}, ptr addrspace(3) @g\n${at ? `br label %out${at - 1}` : "ret void"}`)}
}`;

const ALLOWED: Record<string, string> = {
  "nested arrays": copying(arrays(NESTING)),
  "nested arrays of an odd width": copying(arrays(NESTING, "i24")),
  "a nested constant": `${structs}@c = addrspace(1) global ${constant}\n${copying(`%s${NESTING - 2}`)}`,
  "a nested address": `@g = addrspace(1) global [999 x i8] undef\n${kernel(`store i8 1, ptr addrspace(1) ${address}`)}`,
  "nested metadata": `${kernel("")}!named = !{!0}\n!0 = ${nest(NESTING, "!{}", (inner) => `!{${inner}}`)}`,
  "a chain of metadata": `${kernel("")}!named = !{!0}\n${lines(CHAIN, (at) => `!${at} = !{!${at + 1}}`)}!${CHAIN} = !{}`,
  "a chain of blocks": kernel(lines(CHAIN, (at) => `br label %b${at}\nb${at}:`)),
  "a chain of pointers": kernel(
    lines(CHAIN, (at) => `%p${at} = getelementptr i32, ptr addrspace(1) %p${at ? at - 1 : ""}, i64 0`),
  ),
  "a chain of calls":
    kernel("call void @f0()") +
    lines(
      CHAIN,
      (at) => `define void @f${at}() {\n${at + 1 < CHAIN ? `call void @f${at + 1}()` : ""} ret void\n}`,
    ),
  "the widest integer": kernel(
    `%v = load i32768, ptr addrspace(1) %p\n%w = add i32768 %v, ${"9".repeat(9000)}\nstore i32768 %w, ptr addrspace(1) %p`,
  ),
  "the longest vector": copying("<4096 x i8>"),
  "nested branches in a shader": shader,
};

describe("the limits", () => {
  for (const browser of ["chromium", "firefox"] as const) {
    it(`translates, prints and runs what is just within them, in ${browser}`, async (test) => {
      const tab = await Tab.open(test, "", { browser });
      const layout = { panes: ["source", "passes", "spirv", "diagnostics", "run"] };
      for (const [title, text] of Object.entries(ALLOWED)) {
        await test.test(title, async () => {
          const workspace = { title, units: [{ name: `${title}.ll`, text }], layout };
          const file = scratchFile(test, "a.spvlab.json", JSON.stringify({ spvlab: 1, workspace }));
          await tab.upload(file);
          await tab.sees(`${SOURCE} [role=tab]`, new RegExp(`^${title}.ll$`));
          await tab.sees(`${SPIRV} .status`, /^valid/);
          await tab.sees(pane("Passes"), /changed the IR|No pass/);
          await tab.click("Run", pane("Run"));
          await tab.sees(`${pane("Run")} .status`, /steps/);
          await tab.seesNo(NOTICES, /failed/);
        });
      }
    });
  }

  it("refuses what is nested far deeper, by naming the limit", async (test) => {
    const text = `@g = global ${"[1 x ".repeat(CHAIN)}i32${"]".repeat(CHAIN)} undef`;
    const tab = await Tab.open(test, fragment({ units: [{ name: "a.ll", text }] }));
    await tab.sees(DIAGNOSTICS, /256/);
    await tab.seesNo(NOTICES);
  });

  it("translates a unit of 9 MB, and refuses a file over 64 MiB", async (test) => {
    const tab = await Tab.open(test, "#new");
    await tab.upload(scratchFile(test, "large.ll", manyFunctions(100_000)));
    await tab.sees(`${SPIRV} .cm-line`, /"f0"/);
    await tab.sees(`${SPIRV} .status`, /^valid/);
    await tab.upload(scratchFile(test, "huge.ll", new Uint8Array((64 << 20) + 1)));
    await tab.sees(NOTICES, /huge.ll did not open: it is larger than 64 MiB/);
  });
});
