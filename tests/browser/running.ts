// The Run pane: its form, its reports, its buffers and its links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { exampleText, fragment, scratchFile, scratchFolder, spvlab } from "./support/files";
import { DIAGNOSTICS, eventually, pane, Tab } from "./support/tab";

const RUN = pane("Run");
const STATUS = `${RUN} .status`;
const CELLS = `${RUN} .cells button`;
const layout = { panes: ["source", "run"] };

/** A permalink to one of the gallery's examples. */
function permalink(name: string): string {
  const { workspace } = JSON.parse(exampleText("gallery.json")).find(
    (example: { name: string }) => example.name === name,
  );
  const units = workspace.units.map((unit: { name: string }) => ({
    ...unit,
    text: exampleText(`${name}/${unit.name}`),
  }));
  return fragment({ ...workspace, units });
}

function kernel(parameters: string, body: string): { name: string; text: string }[] {
  const text = `define spir_kernel void @k(${parameters}) {\n${body}\n}
declare spir_func i64 @_Z13get_global_idj(i32)`;
  return [{ name: "k.ll", text }];
}

describe("the Run pane", () => {
  for (const browser of ["chromium", "firefox"] as const) {
    it(`shows a miscompile from its permalink in ${browser}`, async (test) => {
      const tab = await Tab.open(test, permalink("miscompile"), { browser });
      await tab.sees(
        `${RUN} .verdict`,
        /^out\[3\] differs first: mask\.ll gives -1\.0 .*llc\.spvasm gives 1\.0 /,
      );
      await tab.sees(`${RUN} .writers`, /mask\.ll.*invocation 3 .*store float %mask.*llc\.spvasm.*OpStore/s);
      assert.equal((await tab.texts(`${RUN} .differs`)).length, 5);
    });
  }

  it("shows a data race from its permalink, and none once the barrier is back", async (test) => {
    const tab = await Tab.open(test, permalink("data-race"));
    await tab.sees(
      `${RUN} .findings`,
      /data race.*rotate\.ll:13:.*the other read, in invocation 0 .*rotate\.ll:10:/s,
    );
    await tab.retype(/; call spir_func void/, ";", " ");
    await tab.sees(STATUS, /changed since/);
    await tab.click("Run", RUN);
    await tab.sees(STATUS, /no reports/);
    await tab.sees(CELLS, /^1\n2\n.*\n15\n0$/s);
  });

  it("ends the interpreter's worker with its pane", async (test) => {
    const tab = await Tab.open(test, "#example=data-race");
    await tab.sees(STATUS, /steps/);
    assert.equal(tab.page.workers().length, 2);
    await tab.click("Run", "header");
    await eventually(async () => assert.equal(tab.page.workers().length, 1));
  });

  it("starts the interpreter when it is first used, and runs with the form's defaults", async (test) => {
    const units = [{ name: "mask.ll", text: exampleText("miscompile/mask.ll") }];
    const tab = await Tab.open(test, fragment({ units }));
    await tab.sees(DIAGNOSTICS, /No problems/);
    assert.equal(tab.page.workers().length, 1);
    await tab.click("Run");
    await tab.sees(`${RUN} input`, /^64\n64\nzeros:64\niota:64\n/);
    await tab.fill("in", "9,1,9", RUN);
    await tab.fill("Global size", "3", RUN);
    await tab.click("Run", RUN);
    await tab.sees(CELLS, /^-1\.0\n0\.0\n-1\.0\n/);
    assert.equal((await tab.texts(`${CELLS}.changed`)).length, 2);

    await tab.click("-1.0", RUN);
    await tab.sees(`${RUN} .writers`, /out\[0\] was last written by invocation 0 /);
    await tab.click("line 11: store float %mask, ptr addrspace(1) %to, align 4", RUN);
    await eventually(async () =>
      assert.match(await tab.page.evaluate(() => String(getSelection())), /^store float/),
    );

    const shared = await Tab.open(test, new URL(await tab.link()).hash);
    await shared.sees(CELLS, /^-1\.0\n0\.0\n-1\.0\n/);
  });

  it("draws a launch in two dimensions as a picture", async (test) => {
    const units = kernel(
      "ptr addrspace(1) %shade",
      `%x = call spir_func i64 @_Z13get_global_idj(i32 0)
       %y = call spir_func i64 @_Z13get_global_idj(i32 1)
       %at = getelementptr [16 x i64], ptr addrspace(1) %shade, i64 %y, i64 %x
       store i64 %x, ptr addrspace(1) %at
       ret void`,
    );
    const tab = await Tab.open(test, fragment({ units, layout, launch: { entry: "k" } }));
    await tab.sees(CELLS, /^0\n1\n2\n/);
    const reds = await tab.page.$eval(`${RUN} canvas`, (canvas) =>
      [0, 15].map((x) => canvas.getContext("2d")?.getImageData(x, 9, 1, 1).data[0]),
    );
    assert.deepEqual(reds, [0, 255]);
  });

  it("computes the same bits as the command line", async (test) => {
    const units = kernel(
      "ptr addrspace(1) %data",
      `%id = call spir_func i64 @_Z13get_global_idj(i32 0)
       %at = getelementptr double, ptr addrspace(1) %data, i64 %id
       %x = load double, ptr addrspace(1) %at
       %growth = call double @llvm.exp.f64(double %x)
       %angle = call double @llvm.fma.f64(double %growth, double 1.0e9, double %x)
       %wave = call double @llvm.sin.f64(double %angle)
       ; Half of these are NaN, whose sign differs between hosts.
       %root = call double @llvm.sqrt.f64(double %wave)
       store double %root, ptr addrspace(1) %at
       ret void`,
    );
    const source = scratchFile(test, "k.ll", units[0]?.text ?? "");
    const dump = join(scratchFolder(test), "data.bin");
    spvlab("run", source, "--global=64", "--arg=f64:iota:64", `--dump=0=${dump}`);
    const native = new BigUint64Array(new Uint8Array(readFileSync(dump)).buffer);

    const iota = Buffer.from(Float64Array.from({ length: 64 }, (_, index) => index).buffer);
    const launch = { global: [64], arguments: [`u64:hex:${iota.toString("hex")}`] };
    const tab = await Tab.open(test, fragment({ units, layout, launch }));
    await eventually(async () => assert.deepEqual(await tab.texts(CELLS), [...native].map(String)));
  });

  it("stops an endless loop on request, or at a budget that a button raises", async (test) => {
    const units = kernel("", "br label %again\nagain:\nbr label %again");
    const tab = await Tab.open(test, fragment({ units, layout, launch: { maxSteps: 1e15 } }));
    await tab.sees(STATUS, /[1-9]\d* million steps/);
    await tab.click("Stop", RUN);
    await tab.sees(STATUS, /stopped/);

    await tab.page.click(`${RUN} summary`);
    await tab.fill("Most steps", "1000", RUN);
    await tab.click("Run", RUN);
    await tab.sees(`${RUN} .message`, /budget of 1000 steps/);
    await tab.click("Set --max-steps=10000", RUN);
    await tab.sees(`${RUN} input[aria-label="Most steps"]`, /^10000$/);
  });

  it("says which argument it cannot read", async (test) => {
    const units = kernel("float %scale", "ret void");
    const tab = await Tab.open(test, fragment({ units, layout, launch: { arguments: ["<b>wide</b>"] } }));
    await tab.sees(`${RUN} .notice`, /`scale`.*`<b>wide<\/b>` is no value of type f32/);
  });
});
