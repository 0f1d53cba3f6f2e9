// Installs each package in an empty folder, by the manual's commands, and links the padded struct with it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join, resolve } from "node:path";
import { after, describe, it, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { closeBrowsers } from "../browser/support/browsers";
import { scratchFolder } from "../browser/support/files";
import { code } from "../browser/support/manual";
import { Host } from "../browser/support/widget";

const packages = process.env.SPVLAB_PACKAGES ?? assert.fail("run `cargo xtask test packages`");
const [owner = "", reader = ""] = code("llvm", "getting-started.md", "Link");
const LINKED = /OpEntryPoint Kernel %\w+ "read".*OpConstant %\w+ 500/s;
/** Quicker to build, and as the checkout's own profile has it. */
const CARGO_VARIABLES = { CARGO_PROFILE_DEV_DEBUG: "false" };

after(closeBrowsers);

async function run(script: string, cwd: string, variables: Record<string, string> = {}): Promise<string> {
  const env = { ...process.env, ...variables };
  return (await promisify(execFile)("sh", ["-ec", script], { cwd, env, maxBuffer: 1 << 26 })).stdout;
}

/** A folder with the packages and the two units. */
function emptyProject(test: TestContext): string {
  const folder = scratchFolder(test);
  cpSync(packages, folder, { recursive: true });
  writeFileSync(join(folder, "owner.ll"), owner);
  writeFileSync(join(folder, "reader.ll"), reader);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return folder;
}

/** Follows a section of the manual, in a new folder that stands in for the user's home. */
async function install(test: TestContext, heading: string): Promise<string> {
  const folder = emptyProject(test);
  const variables = { HOME: folder, npm_config_offline: "true" };
  await run(code("sh", "self-hosting.md", heading).join("\n"), folder, variables);
  return folder;
}

function assertOwnLicences(folder: string): void {
  assert.match(readFileSync(join(folder, "LICENSE-MIT"), "utf8"), /Permission is hereby granted/);
  assert.match(readFileSync(join(folder, "LICENSE-APACHE"), "utf8"), /Apache License/);
}

function assertLicences(folder: string, libraries: string[]): void {
  assertOwnLicences(folder);
  const notices = readFileSync(join(folder, "THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of libraries) assert.match(notices, new RegExp(`^${name} \\d`, "m"));
  assert.match(notices, /Khronos/);
}

async function assertCommandLinks(programs: string, folder: string): Promise<void> {
  assert.ok(existsSync(join(programs, "spvlab")));
  const PATH = programs + delimiter + process.env.PATH;
  assert.match(await run(code("sh", "getting-started.md").join("\n"), folder, { PATH }), LINKED);
}

async function assertSiteLinks(test: TestContext, site: string): Promise<void> {
  const host = await Host.start(test);
  host.site.read = (path) => readFile(join(site, path));
  await host.show('<spv-lab src="owner.ll reader.ll"></spv-lab>', { "owner.ll": owner, "reader.ll": reader });
  await (await host.widget()).result(({ linked }) => assert.match(linked ?? "", LINKED));
  assert.ok(existsSync(join(site, "manual/index.html")));
  assertLicences(site, ["yew", "miniz_oxide", "@codemirror/view", "style-mod"]);
}

describe("packages", () => {
  it("the site works from a sub-path", async (test) => {
    await assertSiteLinks(test, join(await install(test, "The site"), "public/spvlab"));
  });

  it("the npm package has a typed API and the widget", async (test) => {
    const folder = await install(test, "The npm package");
    const program = `import { disassemble, link, translate } from "spvlab";
      import type { SpvLabElement } from "spvlab/widget";
      export const watch = (widget: SpvLabElement) => widget.addEventListener("result", ({ detail }) => detail.ok);
      const owner = await translate(${JSON.stringify(owner)});
      const linked = owner.ok && (await link([owner.binary, ${JSON.stringify(reader)}]));
      const listing = linked && linked.ok && (await disassemble(linked.binary));
      console.log(listing && listing.ok && listing.text);`;
    writeFileSync(join(folder, "main.ts"), program);
    const script = '"$TSC" --strict --module nodenext --target es2022 main.ts >&2; node main.js';
    assert.match(await run(script, folder, { TSC: resolve("node_modules/.bin/tsc") }), LINKED);
    assertLicences(join(folder, "node_modules/spvlab"), ["miniz_oxide"]);
    await assertSiteLinks(test, join(folder, "static-spvlab"));
  });

  it("the command line comes with its man page and completions", async (test) => {
    const folder = await install(test, "The command line");
    await assertCommandLinks(join(folder, ".local/bin"), folder);
    const shared = (path: string) => readFileSync(join(folder, ".local/share", path), "utf8");
    assert.match(shared("man/man1/spvlab.1"), /SPVLAB TRANSLATE/);
    assert.match(shared("bash-completion/completions/spvlab"), /--spirv-ext/);
    assert.match(shared("zsh/site-functions/_spvlab"), /^#compdef spvlab/);
    assertLicences(join(folder, ".local/share/doc/spvlab"), ["clap", "miniz_oxide"]);
  });

  it("the command line installs from a git address", async (test) => {
    const folder = emptyProject(test);
    // A repository of the files as they are now, whether or not they are committed.
    const repository = join(folder, "repository");
    const commit = `git init --quiet "$REPOSITORY"
      export GIT_DIR="$REPOSITORY/.git" GIT_WORK_TREE=.
      git add --all
      git -c user.name=test -c user.email=test@localhost commit --quiet --no-gpg-sign --no-verify --message=test`;
    await run(commit, ".", { REPOSITORY: repository });
    const [command = ""] = code("console", "getting-started.md");
    const script = `${command.trim().replace("URL", '"$URL"')} --debug --root installed --target-dir built`;
    await run(script, folder, { URL: pathToFileURL(repository).href, ...CARGO_VARIABLES });
    await assertCommandLinks(join(folder, "installed/bin"), folder);
  });

  it("the crates compile from their archives alone, and have the licences", async (test) => {
    const folder = emptyProject(test);
    await run('for crate in *.crate; do tar -xmzf "$crate"; done', folder);
    const crates = readdirSync(packages).flatMap((file) => /^(.*)\.crate$/.exec(file)?.slice(1) ?? []);
    assert.equal(crates.length, readdirSync("core").length + 1);
    for (const crate of crates) assertOwnLicences(join(folder, crate));
    const patches = crates.map((crate) => `${crate.replace(/-\d.*/, "")} = { path = "${crate}" }`);
    const manifest = `[workspace]\nresolver = "3"\nmembers = ${JSON.stringify(crates)}\n[patch.crates-io]\n`;
    writeFileSync(join(folder, "Cargo.toml"), manifest + patches.join("\n"));
    cpSync("Cargo.lock", join(folder, "Cargo.lock"));
    // The checkout's build folder has the dependencies checked already.
    const CARGO_TARGET_DIR = resolve(process.env.CARGO_TARGET_DIR ?? "target");
    await run("cargo check --workspace --offline", folder, { ...CARGO_VARIABLES, CARGO_TARGET_DIR });
  });
});
