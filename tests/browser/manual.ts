// The manual as it is shipped: its pages, its links and its live examples.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Host } from "./support/widget";

const sources = readdirSync("docs").filter((file) => file.endsWith(".md") && file !== "SUMMARY.md");
const pages = sources
  .map((file) => `manual/${file.replace(/md$/, "html")}`)
  .filter((page) => existsSync(`dist/${page}`));

function content(page: string): string {
  return (
    /<main>.*<\/main>/s.exec(readFileSync(`dist/${page}`, "utf8"))?.[0] ?? assert.fail(`${page} is empty`)
  );
}

function leadsSomewhere(link: URL): boolean {
  const [file, anchor] = [fileURLToPath(link), link.hash.slice(1)];
  return existsSync(file) && (!anchor || readFileSync(file, "utf8").includes(`id="${anchor}"`));
}

describe("the manual", () => {
  it("lists every page of docs/", () => {
    const summary = readFileSync("docs/SUMMARY.md", "utf8");
    assert.deepEqual(
      sources.filter((file) => !summary.includes(`(${file})`)),
      [],
    );
  });

  it("has no broken link", () => {
    const broken = pages.flatMap((page) =>
      [...content(page).matchAll(/<(?:a|img) [^>]*?(?:href|src)="([^"]*)"/g)]
        .map(([, address = ""]) => new URL(address, pathToFileURL(`dist/${page}`)))
        .filter((link) => link.protocol === "file:" && !leadsSomewhere(link))
        .map((link) => `${page}: ${link}`),
    );
    assert.deepEqual(broken, []);
  });

  it("has live examples, none of which has an error", async (test) => {
    const host = await Host.start(test);
    const withExamples = pages.filter((page) => content(page).includes('class="language-llvm"'));
    assert.ok(withExamples.includes("manual/getting-started.html"));
    for (const page of withExamples) {
      await host.page.goto(host.site.url + page);
      await host.widget();
      for (const index of (await host.page.$$("spv-lab")).keys()) {
        await (await host.widget(index)).result(({ ok, diagnostics }) =>
          assert.ok(ok, `example ${index + 1} of ${page}: ${diagnostics[0]?.message}`),
        );
      }
    }
  });
});
