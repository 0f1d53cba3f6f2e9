// Bundles the scripts and styles around the wasm that `cargo xtask build` made, and lays out dist/.
//
// All that a release loads lies in one folder named after its contents, so no cache can mix two releases.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { bindingsAsFunctions } from "./bindings.mjs";

const site = "dist";
const stage = process.argv[2];
if (!stage) throw new Error("this is a step of `cargo xtask build`");
const assets = join(stage, "assets");

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: process.argv.includes("--release"),
  logLevel: "warning",
  // wasm-bindgen names an imported module once for each of its functions.
  logOverride: { "duplicate-object-key": "silent" },
};

/** @type {import("esbuild").BuildOptions} */
const modules = {
  ...common,
  format: "esm",
  outdir: assets,
  entryNames: "[name]",
  alias: { "spvlab-page": "./web/js/page.ts", "spvlab-app": resolve(stage, "spvlab-app.js") },
  plugins: [bindingsAsFunctions(stage)],
};
// What these two share is nearly all CodeMirror.
const entryPoints = ["web/js/main.ts", "web/js/editor/commands.ts"];
await build({ ...modules, entryPoints, splitting: true, chunkNames: "codemirror" });
await build({ ...modules, entryPoints: ["static/styles/main.css", "web/js/workers/compiler.ts"] });
for (const name of ["icon.svg", "examples"]) {
  cpSync(join("static", name), join(assets, name), { recursive: true });
}

const page = readFileSync(join(stage, "index.html"), "utf8");
const files = readdirSync(assets, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => relative(assets, join(entry.parentPath, entry.name)))
  .sort();
const digest = createHash("sha256").update(page);
for (const file of files) digest.update(file).update(readFileSync(join(assets, file)));
const release = `assets/${digest.digest("hex").slice(0, 12)}`;

rmSync(site, { recursive: true, force: true });
cpSync(assets, join(site, release), { recursive: true });
writeFileSync(join(site, "index.html"), page.replaceAll("RELEASE", release));
await build({ ...common, entryPoints: ["web/js/widget/embed.ts"], outfile: join(site, "embed.js") });
await build({
  ...common,
  entryPoints: ["web/js/workers/offline.ts"],
  outfile: join(site, "offline.js"),
  define: { RELEASE: JSON.stringify(release), FILES: JSON.stringify(files) },
});
