// Permalinks and the other ways to share.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { examplePath, exampleText, fragment, scratchFile, scratchFolder, spvlab } from "./support/files";
import { LINKER, NOTICES, pane, SOURCE, SPIRV, Tab } from "./support/tab";

const units = [{ name: "a.ll", text: exampleText("welcome/library.ll") }];

describe("permalinks", () => {
  it("opens a link from `spvlab share`, and makes one for `spvlab open`", async (test) => {
    const names = ["reader.ll", "owner.ll"];
    const paths = names.map((name) => examplePath(`padded-struct/${name}`));
    const link = spvlab("share", ...paths, "--base", "http://localhost/").trim();
    const tab = await Tab.open(test, new URL(link).hash);
    assert.match(await tab.code(SOURCE), /@votes = external/);
    assert.match(await tab.code(SPIRV), /"votes" Import/);
    assert.match(await tab.code(LINKER), /"read".*"reset"/s);

    const folder = scratchFolder(test);
    spvlab("open", await tab.link(), "-o", folder);
    const bytes = (path: string) => readFileSync(path);
    assert.deepEqual(
      names.map((name) => bytes(join(folder, name))),
      paths.map(bytes),
    );
    await tab.seesNo(NOTICES);
  });

  it("carries options, layout, selected lines, a title and a note, as text", async (test) => {
    const markup = '<img src=x> `a` "b" **c**';
    const tab = await Tab.open(test);
    await tab.fill("Flags", "--spirv-max-version=1.3");
    await tab.fill("Title", markup);
    await tab.click("Passes");
    await tab.click("library.ll", SOURCE);
    await tab.clickWord(SOURCE, /fadd/, "%scale");
    await tab.press("Shift+ArrowDown");
    await tab.click("Share");
    await tab.page.type("textarea[aria-label=Note]", markup);
    await tab.click("Close");

    const reader = await Tab.open(test, new URL(await tab.link()).hash);
    assert.equal(await reader.page.title(), `${markup} · spvlab`);
    assert.deepEqual(await reader.texts(".workspace-note"), [markup]);
    await reader.sees("input[aria-label=Flags]", /=1.3/);
    await reader.sees(pane("Passes"), /Passes/);
    assert.match(
      await reader.page.evaluate(() => String(getSelection())),
      /^ *%scale = fadd.*\n.*fdiv.*%scale$/,
    );
  });

  it("says so when today's output is not the one that was shared", async (test) => {
    const tab = await Tab.open(test, fragment({ units, stamp: { version: "0.0.7", digest: "0" } }));
    await tab.sees(NOTICES, /output has changed.*0\.0\.7/);
  });

  it("names what is wrong with a link", async (test) => {
    const whole = fragment({ units });
    const tab = await Tab.open(test);
    for (const [broken, cause] of [
      [whole.slice(0, -30), /cut off/],
      [whole.slice(0, 40) + whole.slice(48), /damaged/],
      [whole.replace("#v1", "#v99"), /newer/],
      ["#example=none", /none is named "none"/],
    ] as const) {
      await tab.page.goto(tab.site.url + broken);
      await tab.sees(NOTICES, cause);
    }
  });

  it("offers a workspace file in place of a link that is too long for GitHub", async (test) => {
    const noise = Array.from({ length: 2000 }, (_, line) =>
      createHash("sha256").update(`${line}`).digest("base64"),
    );
    const tab = await Tab.open(test);
    await tab.paste(noise.map((line) => `; ${line}`).join("\n"));
    await tab.click("Share");
    await tab.sees("dialog", /too long for a GitHub comment/);
    await tab.click("Download workspace file");
    const { name, content } = await tab.exported();

    const reader = await Tab.open(test, "#new");
    await reader.upload(scratchFile(test, name, content));
    await reader.sees(`${SOURCE} [role=tab]`, /^kernel.ll\nlibrary.ll$/);
    await reader.page.reload();
    assert.equal((await reader.download(SOURCE, "kernel.ll")).toString().split("\n").length, noise.length);
  });

  it("exports an issue, a lit test and a widget", async (test) => {
    const tab = await Tab.open(test);
    await tab.prepend("; ``` <b>\n");
    await tab.click("Share");
    const exported = async (button: string) => {
      await tab.click(button);
      const text = (await tab.exported()).content.toString();
      await tab.sees("textarea[readonly]", new RegExp(text.slice(0, 5).replace(/\W/g, "\\$&")));
      return text;
    };
    const issue = await exported("Copy as issue");
    for (const part of [/#v1\./, /````.*\n; ``` <b>/, /llvm-spirv/, /llc/, /spirv-link/])
      assert.match(issue, part);
    assert.match(await exported("Export as lit test"), /; RUN: .*; CHECK/s);
    assert.match(await exported("Copy as widget"), /embed\.js.*<spv-lab.*&lt;b/s);
  });

  it("shows the text when the clipboard is closed", async (test) => {
    const prepare = () =>
      Object.assign(navigator.clipboard, { writeText: () => Promise.reject(new Error("denied")) });
    const tab = await Tab.open(test, "", { prepare });
    await tab.click("Share");
    await tab.click("Copy link");
    await tab.sees("textarea[readonly]", /#v1\..*\.end$/);
  });
});
