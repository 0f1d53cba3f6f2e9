// Asks the compiler what the page asks for its first result, on ordinary inputs, and prints which functions ran.
//
//     node web/worker/ordinary/trace.mjs FOLDER     FOLDER holds spvlab-worker.js and tracing.wasm

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const stage = process.argv[2];
if (!stage) throw new Error("this is a step of `cargo xtask build`");

/** @param {string} folder */
function unitsIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".ll"));
  return names.sort().map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }));
}

const script = readFileSync(join(stage, "spvlab-worker.js"), "base64");
const { initSync, Session } = await import(`data:text/javascript;base64,${script}`);
const exports = initSync({ module: readFileSync(join(stage, "tracing.wasm")) });

const welcome = unitsIn("static/examples/welcome");
const stamp = { version: "0", digest: "0" };
const typed = { range: { start: { line: 1, column: 1 }, end: { line: 1, column: 1 } }, text: " " };
const results = [{ listing: { spirv: 0 } }, { unitReport: 0 }, { listing: "linked" }, "report", "choices"];
for (const units of [welcome, ...unitsIn("web/worker/ordinary").map((unit) => [unit])]) {
  // A permalink also has a stamp, and whatever its author changed in the page.
  const shared = { units, stamp, options: { maxVersion: "1.6" }, layout: { panes: ["source"], filters: {} } };
  const requests = [
    { load: { units } },
    ...results,
    { edit: { unit: 0, edits: [typed] } },
    { load: shared },
    ...results,
    "stamp",
  ];
  const { module, findings } = JSON.parse(new Session().handle(JSON.stringify(requests)))[2].unitReport;
  if (!module?.valid) throw new Error(`${units[0]?.name} does not translate: ${findings[0]?.message}`);
}

const ran = Object.entries(exports).filter(([name, global]) => name.startsWith("ran ") && global.value);
console.log(JSON.stringify(ran.map(([name]) => Number(name.slice("ran ".length)))));
