// A browser tab with the playground in it, driven as a user would drive it. Nothing here sleeps for a
// fixed time: each step waits for a condition.

import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import type { KeyInput, Page } from "puppeteer-core";
import { type BrowserName, browser, PATIENCE } from "./browsers";
import { Site } from "./site";

export const MOD = process.platform === "darwin" ? "Meta" : "Control";

export function pane(name: string): string {
  return `[role=region][aria-label="${name}"]`;
}
export const SOURCE = pane("Source");
export const SPIRV = pane("SPIR-V");
export const LINKER = pane("Linker");
export const DIAGNOSTICS = pane("Diagnostics");
export const NOTICES = "[role=alert]";
export const MENU = ":popover-open";

/** Repeats `check` until it no longer throws. */
export async function eventually<Result>(check: () => Promise<Result>): Promise<Result> {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** For `prepare`. The service worker would fetch the whole site after the first result. */
export function withoutServiceWorker(): void {
  Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
}

interface Options {
  browser?: BrowserName;
  /** Shares that tab's site and storage. Otherwise both are new. */
  beside?: Tab;
  /** Runs in the page before the playground does. */
  prepare?: () => void;
  /** In place of a new one. */
  site?: Site;
}

export class Tab {
  private constructor(
    readonly page: Page,
    readonly site: Site,
  ) {}

  /** Opens the playground, with `suffix` after its address. Any uncaught error in it fails the test. */
  static async open(test: TestContext, suffix = "", options: Options = {}): Promise<Tab> {
    const site = options.site ?? options.beside?.site ?? (await Site.start(test));
    const context =
      options.beside?.page.browserContext() ??
      (await (await browser(options.browser ?? "chromium")).createBrowserContext());
    const page = await context.newPage();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("dialog", (dialog) => void dialog.accept());
    test.after(async () => {
      if (!options.beside) await context.close();
      assert.deepEqual(errors, []);
    });
    page.setDefaultTimeout(PATIENCE);
    await page.setViewport({ width: 1440, height: 1200 });
    await page.evaluateOnNewDocument(recordExports);
    if (options.prepare) await page.evaluateOnNewDocument(options.prepare);
    await page.goto(site.url + suffix);
    const tab = new Tab(page, site);
    await tab.settled();
    return tab;
  }

  /** Waits until the panes show the results of the input as it is now. */
  async settled(): Promise<void> {
    await eventually(async () => {
      await this.#drawn();
      assert.ok(await this.page.$('.panes[aria-busy="false"]'), "still busy");
    });
    await this.#drawn();
  }

  /** Yew draws in slices of 16 ms with a timer between them, so a shorter turn of timers had none in it. */
  #drawn(): Promise<void> {
    return this.page.evaluate(async () => {
      for (let turn = 0; turn < 50; turn++) {
        const start = performance.now();
        await new Promise((resolve) => setTimeout(resolve));
        if (performance.now() - start < 14) return;
      }
    });
  }

  async #focus(selector: string): Promise<void> {
    await eventually(async () => {
      await this.#drawn();
      await this.page.focus(selector);
    });
  }

  /** The text of each match. Editors draw only the lines in view. */
  texts(selector: string): Promise<string[]> {
    return this.page.$$eval(selector, (found) =>
      found.map((node) =>
        "value" in node && !node.matches("button, li") ? String(node.value) : (node.textContent ?? ""),
      ),
    );
  }

  async code(region: string): Promise<string> {
    return (await this.texts(`${region} .cm-line`)).join("\n");
  }

  async sees(selector: string, expected: RegExp): Promise<void> {
    await eventually(async () => assert.match((await this.texts(selector)).join("\n"), expected));
  }

  async seesNo(selector: string, unexpected = /./): Promise<void> {
    await eventually(async () => assert.doesNotMatch((await this.texts(selector)).join("\n"), unexpected));
  }

  /** Clicks the button or checkbox with that name. */
  async click(name: string, within = "body"): Promise<void> {
    await eventually(async () => {
      const control = await this.page.evaluateHandle(
        (name, within) =>
          [...document.querySelectorAll<HTMLElement>(`${within} :is(button:enabled, label)`)].find(
            (node) =>
              node.checkVisibility() &&
              [node.ariaLabel, node.textContent, node.firstChild?.textContent].includes(name),
          ) as HTMLElement,
        name,
        within,
      );
      assert.ok(control.asElement(), `no control "${name}" in ${within}`);
      await this.#drawn();
      await control.click();
    });
  }

  async choose(label: string, option: string): Promise<void> {
    await eventually(async () =>
      assert.deepEqual(await this.page.select(`select[aria-label="${label}"]`, option), [option]),
    );
  }

  /** Replaces a field's text, and confirms it. */
  async fill(label: string, text: string, within = "body"): Promise<void> {
    await this.#focus(`${within} input[aria-label="${label}"]`);
    await this.page.$eval("input:focus", (field) => field.select());
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  /** Takes keys such as "Shift+F6". */
  async press(chord: string): Promise<void> {
    await this.#drawn();
    const keys = chord.split("+") as KeyInput[];
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  /** Where `word` is on the screen, in the first line of a pane that matches `line`. */
  async locate(region: string, line: RegExp, word: string): Promise<[number, number]> {
    // Neither a list of completions nor a hover may come to cover the word.
    await this.press("Escape");
    await this.page.mouse.move(0, 0);
    await this.settled();
    return eventually(() =>
      this.page.$$eval(
        `${region} .cm-line`,
        (lines, pattern, word) => {
          const found = lines.find((line) => new RegExp(pattern).test(line.textContent ?? ""));
          let offset = (found?.textContent ?? "").indexOf(word) + 1;
          if (!found || offset === 0) throw new Error(`no ${word} in a line like ${pattern}`);
          const walker = document.createTreeWalker(found, NodeFilter.SHOW_TEXT);
          while (walker.nextNode() && offset > (walker.currentNode as Text).length) {
            offset -= (walker.currentNode as Text).length;
          }
          const range = new Range();
          range.setStart(walker.currentNode, offset - 1);
          range.setEnd(walker.currentNode, offset);
          const { right, top, height } = range.getBoundingClientRect();
          if (!found.contains(document.elementFromPoint(right - 1, top + height / 2))) {
            walker.currentNode.parentElement?.scrollIntoView({ block: "center", inline: "nearest" });
            throw new Error(`${word} is hidden`);
          }
          return [right - 1, top + height / 2] as [number, number];
        },
        line.source,
        word,
      ),
    );
  }

  /** Leaves the cursor after the word's first character. */
  async clickWord(region: string, line: RegExp, word: string): Promise<void> {
    await this.page.mouse.click(...(await this.locate(region, line, word)));
    await this.page.mouse.move(0, 0);
  }

  /** Types over the first `word` in the first source line that matches `line`. */
  async retype(line: RegExp, word: string, text: string): Promise<void> {
    await this.clickWord(SOURCE, line, word);
    await this.press("Backspace");
    for (let left = word.length - 1; left > 0; left--) await this.press("Delete");
    await this.page.keyboard.type(text);
  }

  /** Types at the start of the source. */
  async prepend(text: string): Promise<void> {
    await this.#focus(`${SOURCE} .cm-content`);
    await this.press(`${MOD}+Home`);
    await this.page.keyboard.type(text);
  }

  /** Pastes over the whole source. */
  async paste(text: string): Promise<void> {
    await this.#focus(`${SOURCE} .cm-content`);
    await this.press(`${MOD}+a`);
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async upload(...paths: string[]): Promise<void> {
    await (await this.page.$("input[type=file]"))?.uploadFile(...paths);
  }

  /** The next thing that the page downloaded or copied. A copy's name is "clipboard". */
  async exported(): Promise<{ name: string; content: Buffer }> {
    const { name, bytes } = await eventually(() =>
      this.page.evaluate(async () => {
        const next = (window as Recording).exports?.shift();
        if (!next) throw new Error("nothing was downloaded or copied");
        return { name: next.name, bytes: [...new Uint8Array(await next.blob.arrayBuffer())] };
      }),
    );
    return { name, content: Buffer.from(bytes) };
  }

  async download(region: string, name: string): Promise<Buffer> {
    await this.settled();
    await this.click("Download", region);
    await this.click(name, MENU);
    const file = await this.exported();
    assert.equal(file.name, name);
    return file.content;
  }

  async link(): Promise<string> {
    await this.click("Share");
    await this.click("Copy link");
    const { content } = await this.exported();
    await this.click("Close");
    await this.seesNo("dialog");
    return content.toString();
  }
}

type Recording = Window & { exports?: { name: string; blob: Blob }[] };

/** Catches downloads and copies, so that tests touch neither the user's folders nor their clipboard. */
function recordExports(): void {
  const exports: NonNullable<Recording["exports"]> = [];
  const blobs = new Map<string, Blob>();
  const { createObjectURL } = URL;
  Object.assign(window, { exports });
  URL.createObjectURL = (blob: Blob) => {
    const address = createObjectURL(blob);
    blobs.set(address, blob);
    return address;
  };
  HTMLAnchorElement.prototype.click = function () {
    exports.push({ name: this.download, blob: blobs.get(this.href) ?? new Blob() });
  };
  if (navigator.clipboard) {
    navigator.clipboard.writeText = async (text) =>
      void exports.push({ name: "clipboard", blob: new Blob([text]) });
  }
}
