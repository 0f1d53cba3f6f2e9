// wasm-bindgen's script holds one instance for good. Inside a function, it can make one per call.

import { join } from "node:path";
import { build } from "esbuild";

/**
 * Makes `bindings:NAME` a module whose default export is such a function.
 * @param {string} generated The folder that holds `NAME.js`.
 * @returns {import("esbuild").Plugin}
 */
export function bindingsAsFunctions(generated) {
  return {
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
}
