// Writes the package's dist/ from the output of `wasm-bindgen --target web`.
//
//     node web/npm/build.mjs FOLDER     FOLDER holds spvlab-worker.js, compiler.wasm and runner.wasm

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bindingsAsFunctions } from "../bindings.mjs";

const generated = process.argv[2];
if (!generated) throw new Error("name the folder that wasm-bindgen wrote");
const root = fileURLToPath(new URL(".", import.meta.url));
const dist = join(root, "dist");

rmSync(dist, { recursive: true, force: true });
await build({
  entryPoints: ["index.ts", "read-file.ts", "read-file.node.ts"].map((file) => join(root, "src", file)),
  outdir: dist,
  bundle: true,
  format: "esm",
  target: "es2022",
  external: ["#read-file", "node:*"],
  plugins: [bindingsAsFunctions(generated)],
  logLevel: "warning",
});
for (const file of ["compiler.wasm", "runner.wasm"]) cpSync(join(generated, file), join(dist, file));
execFileSync("npx", ["--no-install", "tsc", "--project", root], { cwd: root, stdio: "inherit" });
