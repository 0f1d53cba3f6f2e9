// What users hold from earlier releases, as it was written then. Drafts are in drafts.ts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { pane, Tab } from "./support/tab";
import { Host, MANUAL_ADDRESS } from "./support/widget";

const FOLDER = "core/model/tests/links";

function released(name: string): string {
  return readFileSync(join(FOLDER, name), "utf8");
}

describe("format 1", () => {
  it("keeps the units and settings of a link and of a workspace file", async (test) => {
    const { workspace } = JSON.parse(released("v1.spvlab.json"));
    const linked = await Tab.open(test, new URL(released("v1.txt")).hash);
    const filed = await Tab.open(test);
    await filed.upload(join(FOLDER, "v1.spvlab.json"));
    for (const tab of [linked, filed]) {
      await tab.sees("[role=tab]", /^a.ll\nb.spv$/);
      await tab.settled();
      await tab.click("Share");
      await tab.click("Download workspace file");
      const today = JSON.parse((await tab.exported()).content.toString()).workspace;
      for (const member of ["title", "note", "units", "options", "link"]) {
        assert.deepEqual(today[member], workspace[member], member);
      }
    }
  });

  it("shows both forms of a widget's markup", async (test) => {
    const host = await Host.start(test);
    await host.show("", {
      "index.html": released("v1.embed.html").replaceAll(MANUAL_ADDRESS, host.site.url),
    });
    const blocks = await host.widget(0);
    assert.deepEqual(await blocks.texts("[role=tab]"), ["kernel.ll", "library.ll"]);
    assert.match((await blocks.sources())?.[0] ?? "", /^; <größe> & "more"\n\ndeclare /);
    await blocks.result(({ linked }) => assert.match(linked ?? "", /1\.3.*Physical32.*"helper" Export/s));
    await (await host.widget(1)).sees(`${pane("Run")} .cells button`, /^4242$/);
  });
});
