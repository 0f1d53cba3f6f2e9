// Writes the package's dist/ from the output of `wasm-bindgen --target web`.
//
//     node web/npm/build.mjs FOLDER     FOLDER holds spvlab-worker.js, spvlab-worker_bg.wasm, and so on

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const generated = process.argv[2];
if (!generated) throw new Error("name the folder that wasm-bindgen wrote");
const root = fileURLToPath(new URL(".", import.meta.url));
const dist = join(root, "dist");

/**
 * wasm-bindgen's script holds one instance for good. Inside a function, it can make one per call.
 * @type {import("esbuild").Plugin}
 */
const bindingsAsFunctions = {
  name: "bindings",
  setup(hooks) {
    hooks.onResolve({ filter: /^bindings:/ }, ({ path }) => ({
      path: path.slice("bindings:".length),
      namespace: "bindings",
    }));
    hooks.onLoad({ filter: /./, namespace: "bindings" }, async ({ path }) => {
      const { outputFiles } = await build({
        entryPoints: [join(generated, `${path}.js`)],
        bundle: true,
        write: false,
        format: "iife",
        globalName: "bindings",
        define: { "import.meta.url": "undefined" },
      });
      return { contents: `export default function () { ${outputFiles[0]?.text} return bindings; }` };
    });
  },
};

rmSync(dist, { recursive: true, force: true });
await build({
  entryPoints: ["index.ts", "read-file.ts", "read-file.node.ts"].map((file) => join(root, "src", file)),
  outdir: dist,
  bundle: true,
  format: "esm",
  target: "es2022",
  external: ["#read-file", "node:*"],
  plugins: [bindingsAsFunctions],
  logLevel: "warning",
});
cpSync(join(generated, "spvlab-worker_bg.wasm"), join(dist, "compiler.wasm"));
cpSync(join(generated, "spvlab-runner_bg.wasm"), join(dist, "runner.wasm"));
execFileSync("npx", ["--no-install", "tsc", "--project", root], { cwd: root, stdio: "inherit" });
