// The recipes of docs/embedding.md, each taken from that page and built with the real tool.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, it, type TestContext } from "node:test";
import { promisify } from "node:util";
import { scratchFolder } from "./support/files";
import { fences } from "./support/manual";
import { eventually, LINKER } from "./support/tab";
import { Host, MANUAL_ADDRESS } from "./support/widget";

const EXAMPLE = "define i32 @next(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}";

interface Project {
  name: string;
  /** The heading of its recipe. */
  tool: string;
  /** Writes the folder `built`. */
  command: [string, ...string[]];
  /** What a project has besides the recipe. It is added to the recipe's own files. */
  files(address: string): Record<string, string>;
  /** Whether the theme is dark where the system's is. */
  darkens: boolean;
}

const MKDOCS: Project["command"] = ["mkdocs", "build", "--strict", "--no-directory-urls", "--site-dir=built"];
const MKDOCS_INDEX = { "docs/index.md": "# Start\n\n[Example](example.md)\n" };

function sphinx(theme: string, darkens: boolean): Project {
  return {
    name: `Sphinx with ${theme}`,
    tool: "Sphinx",
    command: ["sphinx-build", "-W", ".", "built"],
    files: () => ({
      "conf.py": `html_theme = "${theme}"\nhtml_theme_options = {"navigation_with_keys": True}\n`,
      "index.rst": "Start\n=====\n\n.. toctree::\n\n   example\n",
    }),
    darkens,
  };
}

const MATERIAL: Project = {
  name: "Material for MkDocs",
  tool: "MkDocs",
  command: MKDOCS,
  files: (address) => ({
    ...MKDOCS_INDEX,
    "mkdocs.yml": `  - pymdownx.superfences
  - pymdownx.highlight: { linenums: true }
site_name: Host
site_url: ${address}
theme:
  name: material
  font: false
  features: [navigation.instant, content.code.copy]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, toggle: { icon: material/lightbulb, name: Dark } }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, toggle: { icon: material/lightbulb, name: Light } }
`,
  }),
  darkens: true,
};

const PROJECTS: Project[] = [
  {
    name: "mdBook",
    tool: "mdBook",
    command: ["mdbook", "build", "--dest-dir=built"],
    files: () => ({
      "src/SUMMARY.md": "[Start](start.md)\n[Example](example.md)\n",
      "src/start.md": "# Start\n",
    }),
    darkens: true,
  },
  sphinx("alabaster", false),
  sphinx("furo", true),
  {
    name: "MkDocs",
    tool: "MkDocs",
    command: MKDOCS,
    // The theme would fetch its highlighter from another host.
    files: () => ({
      ...MKDOCS_INDEX,
      "mkdocs.yml": "site_name: Host\ntheme: { name: mkdocs, highlightjs: false }\n",
    }),
    darkens: false,
  },
  MATERIAL,
];

async function build(test: TestContext, { tool, command, files }: Project): Promise<Host> {
  const [host, folder] = [await Host.start(test), scratchFolder(test)];
  const recipe = fences("embedding.md", tool).map(({ name, code }) => [name, code]);
  for (const [name = "", text = ""] of [...recipe, ...Object.entries(files(host.server.url))]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    appendFileSync(join(folder, name), text.replace(MANUAL_ADDRESS, host.site.url));
  }
  await promisify(execFile)(command[0], command.slice(1), { cwd: folder });
  host.serveFolder(join(folder, "built"));
  return host;
}

async function prefer(host: Host, value: "light" | "dark"): Promise<void> {
  await host.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
}

describe("documentation tools", () => {
  for (const project of PROJECTS) {
    it(`${project.name} has live examples in its own theme`, async (test) => {
      const host = await build(test, project);
      const address = `${host.server.url}example.html`;
      await prefer(host, "light");
      await host.page.goto(address);
      await (await host.widget(1)).sees(`${LINKER} .status`, /^valid/);
      const widget = await host.widget();
      assert.equal((await widget.sources())?.join().trimEnd(), EXAMPLE);
      await widget.hasTheme("light");

      // Each tool binds some of these keys to its search, its help or the page before.
      await widget.append("\ndefine void @shortcuts() { ret void } ; p n / ?");
      await host.page.keyboard.press("ArrowLeft");
      await widget.result(({ spirv }) => assert.match(spirv ?? "", /"shortcuts".*OpIAdd/s));
      assert.equal(host.page.url(), address);

      await prefer(host, "dark");
      // Material remembers the palette of the first visit.
      await host.page.evaluateOnNewDocument(() => window === top && localStorage.clear());
      await host.page.reload();
      await (await host.widget()).hasTheme(project.darkens ? "dark" : "light");
    });
  }

  it("Material for MkDocs brings live examples without a reload", async (test) => {
    const host = await build(test, MATERIAL);
    // Instant navigation starts once the theme has read the site map, and until then links reload.
    await eventually(async () => {
      await host.page.goto(`${host.server.url}index.html`, { waitUntil: "networkidle0" });
      await host.page.evaluate(() => Object.assign(window, { unswapped: true }) && 0);
      await host.page.click("article a");
      await host.page.waitForSelector("spv-lab");
      assert.ok(await host.page.evaluate(() => "unswapped" in window), "the page was reloaded");
    });
    await (await host.widget()).result(({ spirv }) => assert.match(spirv ?? "", /OpIAdd/));
  });
});
