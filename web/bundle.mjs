// Trunk's last step: bundles the scripts and styles around the wasm that it built, and lays out the site.
//
// All that a release loads lies in one folder named after its contents, so no cache can mix two releases.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { build } from "esbuild";

const site = process.env.TRUNK_STAGING_DIR;
if (!site) throw new Error("this is a step of `cargo xtask build`");
const assets = join(site, "unnamed");

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: process.env.TRUNK_PROFILE === "release",
  logLevel: "warning",
  // wasm-bindgen names an imported module once for each of its functions.
  logOverride: { "duplicate-object-key": "silent" },
};

const crates = readdirSync(site).flatMap((file) => /^(.*)_bg\.wasm$/.exec(file)?.slice(1) ?? []);
await build({
  ...common,
  format: "esm",
  outdir: assets,
  entryNames: "[name]",
  entryPoints: [
    "web/js/main.ts",
    "static/styles/main.css",
    "web/js/workers/compiler.ts",
    "web/js/workers/runner.ts",
  ],
  alias: {
    "spvlab-page": "./web/js/page.ts",
    ...Object.fromEntries(crates.map((crate) => [crate, join(site, `${crate}.js`)])),
  },
});
await build({ ...common, entryPoints: ["web/js/widget/embed.ts"], outfile: join(site, "embed.js") });
execFileSync(process.execPath, ["web/npm/build.mjs", site], { stdio: "inherit" });
for (const crate of crates) {
  renameSync(join(site, `${crate}_bg.wasm`), join(assets, `${crate}.wasm`));
  rmSync(join(site, `${crate}.js`));
}
for (const name of ["icon.svg", "examples"]) {
  cpSync(join("static", name), join(assets, name), { recursive: true });
}

const page = readFileSync(join(site, "index.html"), "utf8");
const files = readdirSync(assets, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => relative(assets, join(entry.parentPath, entry.name)))
  .sort();
const digest = createHash("sha256").update(page);
for (const file of files) digest.update(file).update(readFileSync(join(assets, file)));
const release = `assets/${digest.digest("hex").slice(0, 12)}`;

mkdirSync(dirname(join(site, release)));
renameSync(assets, join(site, release));
writeFileSync(join(site, "index.html"), page.replaceAll("RELEASE", release));
// The interpreter loads only when it is first used.
const keptFromTheStart = files.filter((file) => !file.includes("runner"));
await build({
  ...common,
  entryPoints: ["web/js/workers/offline.ts"],
  outfile: join(site, "offline.js"),
  define: { RELEASE: JSON.stringify(release), FILES: JSON.stringify(keptFromTheStart) },
});
