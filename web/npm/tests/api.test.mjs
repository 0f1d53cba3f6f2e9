// The built package, imported by its name as a user does. Run build.mjs first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as spvlab from "spvlab";

const [declares, defines] = ["declares.ll", "defines.ll"].map((name) => ({
  name,
  contents: readFileSync(new URL(`../../../cli/tests/data/${name}`, import.meta.url), "utf8"),
}));

async function succeeded(pending) {
  const result = await pending;
  assert.ok(result.ok, result.report);
  return result;
}

test("translates, links and validates", async () => {
  const { binary } = await succeeded(spvlab.translate(defines));
  const linked = await succeeded(spvlab.link([declares, binary]));
  await succeeded(spvlab.validate(new Uint32Array(linked.binary.buffer)));
  assert.match((await succeeded(spvlab.disassemble(linked.binary))).text, /OpEntryPoint Kernel %\w+ "test"/);
});

test("takes options and pasted flags, and rejects a flag that it would ignore", async () => {
  const { binary } = await succeeded(spvlab.translate(defines, { flags: "llc -mtriple=spirv32v1.3" }));
  assert.match(
    (await spvlab.disassemble(binary, { rawIds: true })).text,
    /Version: 1\.3.*Physical32.*%\d+ = OpTypeInt/s,
  );
  assert.equal((await spvlab.translate(defines, { target: "spirv64v1.4", maxVersion: "1.3" })).ok, false);
  await assert.rejects(spvlab.translate(defines, { flags: "--nonsense" }), /--nonsense/);
});

test("gives diagnostics as data, with UTF-16 columns", async () => {
  const result = await spvlab.translate('\n@"🦀" = global i32 oops');
  assert.equal(result.ok, false);
  assert.deepEqual(result.diagnostics[0].location, {
    text: "source",
    unit: 0,
    start: { line: 2, column: 20 },
    end: { line: 2, column: 24 },
  });
  assert.match(result.report, /input1:2:19/);
});

test("a strict link names both declarations", async () => {
  const { ok, diagnostics } = await spvlab.link([declares, defines], { strict: true });
  assert.equal(ok, false);
  const places = [diagnostics[0], ...diagnostics[0].labels];
  assert.deepEqual(new Set(places.map(({ location }) => location.unit)), new Set([0, 1]));
});

test("assembles what it disassembles, and compares modules", async () => {
  const { text } = await succeeded(spvlab.disassemble(defines));
  const { binary } = await succeeded(spvlab.assemble(text));
  assert.equal((await spvlab.diff(defines, binary)).same, true);
  assert.match((await spvlab.diff(binary, text.replace("OpIAdd", "OpISub"))).text, /^\+.*OpISub/m);
});

test("runs linked units on typed arrays", async () => {
  const launch = {
    entry: "test",
    global: [1],
    arguments: [new Uint32Array(3), Uint32Array.of(9, 5).subarray(1)],
  };
  const { diagnostics, buffers } = await succeeded(spvlab.run([declares, defines], launch));
  assert.deepEqual(diagnostics, []);
  assert.deepEqual(new Uint32Array(buffers[0].bytes.buffer), Uint32Array.of(122, 1000, 1005));
  await assert.rejects(spvlab.run([declares, defines], { arguments: [1, 2, 3] }), /takes 2 arguments/);
  assert.equal((await spvlab.run([declares, defines], { entry: "absent" })).ok, false);
  assert.equal((await spvlab.run("define oops")).diagnostics[0].stage, "translate");
});

test("the manual's examples run", () => {
  const page = readFileSync(new URL("../../../docs/javascript-api.md", import.meta.url), "utf8");
  const printed = [...page.matchAll(/```js\n(.*?)```/gs)].map(([, input]) =>
    execFileSync(process.execPath, ["--input-type=module"], { input, cwd: new URL(".", import.meta.url) }),
  );
  assert.match(printed.join(""), /OpEntryPoint.*2:11: error.*\[ 0, 1, 4, 9 \]/s);
});

test("a permalink gives back its workspace", async () => {
  const { binary } = await succeeded(spvlab.translate(defines));
  const units = [
    { ...declares, contents: `\ufeff${declares.contents}` },
    { name: "b.spv", contents: binary },
  ];
  const workspace = { title: "Größe", units, options: { maxVersion: "1.4", strict: true } };
  const link = await spvlab.makePermalink("https://example.org/", workspace);
  const { stamp, ...read } = await spvlab.readPermalink(link);
  assert.deepEqual(read, workspace);
  assert.match(stamp.digest, /^[0-9a-f]{16}$/);
  await assert.rejects(spvlab.readPermalink(link.slice(0, -50)), /cut off/);
});

test("wrong arguments reject, and later calls still work", async () => {
  await assert.rejects(spvlab.translate(42), TypeError);
  await assert.rejects(spvlab.link([]), /no input/);
  await assert.rejects(spvlab.translate(defines, { extensions: "+all" }), /invalid type/);
  await assert.rejects(spvlab.translate(defines, { maxversion: "1.4" }), /`maxversion` is no option/);
  await assert.rejects(spvlab.run(defines, {}, { flags: "--target=spir" }), /`flags` is no option of run/);
  await assert.rejects(spvlab.run(defines, { args: [] }), /`args` is no field/);
  await succeeded(spvlab.translate(defines));
});

test("a negative zero keeps its sign as an argument", async () => {
  const kernel = `define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
    store float %x, ptr addrspace(1) %out
    ret void
  }`;
  const { buffers } = await spvlab.run(kernel, { global: [1], arguments: [new Float32Array(1), -0] });
  assert.equal(new Float32Array(buffers[0].bytes.buffer)[0], -0);
});

test("a trap rejects its own call only", async () => {
  const trapping = {
    get flags() {
      throw new WebAssembly.RuntimeError("unreachable");
    },
  };
  const [crashed, queued] = [spvlab.translate(defines, trapping), spvlab.translate(defines)];
  await assert.rejects(crashed, /bug in spvlab.*unreachable/);
  await succeeded(queued);
});

test("a failed load is reported, and another source can be given", async () => {
  spvlab.loadFrom({ compiler: new URL("absent.wasm", import.meta.url) });
  await assert.rejects(spvlab.translate(defines), /could not load.*absent\.wasm/);
  spvlab.loadFrom({ compiler: readFileSync(new URL(import.meta.resolve("spvlab/compiler.wasm"))) });
  await succeeded(spvlab.translate(defines));
});
