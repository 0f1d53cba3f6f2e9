// A page of somebody else's site with widgets in it, driven as a reader would drive it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { TestContext } from "node:test";
import type { ElementHandle, Frame, Page } from "puppeteer-core";
import type { SpvLabElement, SpvLabResult } from "../../../web/npm/src/widget";
import { type BrowserName, browser, PATIENCE } from "./browsers";
import { Site } from "./site";
import { eventually, MOD, SOURCE } from "./tab";

/** What the manual calls the site. */
export const MANUAL_ADDRESS = "https://example.org/spvlab/";

export type Recording = Window & { results?: WeakMap<EventTarget, SpvLabResult>; failures?: string[] };

function recordEvents(): void {
  const [results, failures] = [new WeakMap(), [] as string[]];
  Object.assign(window, { results, failures });
  addEventListener("result", (event) => results.set(event.target ?? {}, (event as CustomEvent).detail));
  addEventListener("error", (event) => event.message && failures.push(event.message), { capture: true });
}

export class Host {
  /** Uncaught errors, in the page or in a frame. Any that is left here fails the test. */
  readonly errors: string[] = [];

  private constructor(
    readonly page: Page,
    /** Serves spvlab. */
    readonly site: Site,
    /** Serves the host's pages. */
    readonly server: Site,
  ) {}

  static async start(test: TestContext, name: BrowserName = "chromium"): Promise<Host> {
    const context = await (await browser(name)).createBrowserContext();
    const host = new Host(await context.newPage(), await Site.start(test), await Site.start(test));
    test.after(async () => {
      await context.close();
      assert.deepEqual(host.errors, []);
    });
    // To a browser this is another site, not only another port.
    host.server.url = host.server.url.replace("127.0.0.1", "localhost");
    host.server.headers = {};
    host.site.headers = { "Cache-Control": "max-age=600" };
    host.page.on("pageerror", (error) => host.errors.push(String(error)));
    host.page.setDefaultTimeout(PATIENCE);
    await host.page.setViewport({ width: 1280, height: 1400 });
    await host.page.evaluateOnNewDocument(recordEvents);
    return host;
  }

  /** Opens a page that has the script and then `body`, under the strictest policy that the manual allows. */
  async show(body: string, files: Record<string, string | Buffer> = {}): Promise<this> {
    const { url } = this.site;
    const page = `<!doctype html><title>Host</title><script src="${url}embed.js"></script><body>${body}`;
    const all: typeof files = { "index.html": page, ...files };
    this.server.read = async (path) => Buffer.from(all[path] ?? assert.fail(path));
    this.server.headers["Content-Security-Policy"] =
      `default-src 'none'; script-src ${url}; frame-src ${url}; connect-src 'self'; img-src 'self'; require-trusted-types-for 'script'`;
    await this.page.goto(this.server.url);
    return this;
  }

  serveFolder(folder: string): void {
    this.server.read = (path) => readFile(join(folder, path));
  }

  /** Scrolls to a widget. */
  async reach(index = 0): Promise<Widget> {
    const element = await eventually(
      async () => (await this.page.$$("spv-lab"))[index] ?? assert.fail("no widget"),
    );
    await element.evaluate((element) => element.scrollIntoView({ behavior: "instant", block: "center" }));
    return new Widget(this.page, element);
  }

  /** Scrolls to a widget, and waits until it is live. */
  async widget(index = 0): Promise<Widget> {
    const widget = await this.reach(index);
    await widget.live();
    return widget;
  }

  async failsWith(expected: RegExp): Promise<void> {
    const failures = () => this.page.evaluate(() => (window as Recording).failures?.join("\n") ?? "");
    await eventually(async () => assert.match(await failures(), expected));
  }
}

export class Widget {
  constructor(
    private readonly page: Page,
    readonly element: ElementHandle<SpvLabElement>,
  ) {}

  /** Which of the two the reader sees. */
  shows(): Promise<{ block: boolean; frame: boolean }> {
    return this.element.evaluate((element) => {
      const isSeen = (node?: Element | null) => !!node?.checkVisibility({ visibilityProperty: true });
      return {
        block: isSeen(element.querySelector("pre")),
        frame: isSeen(element.shadowRoot?.querySelector("iframe")),
      };
    });
  }

  async live(): Promise<void> {
    await eventually(async () => assert.deepEqual(await this.shows(), { block: false, frame: true }));
  }

  async frame(): Promise<Frame> {
    return (await (await this.element.$(">>> iframe"))?.contentFrame()) ?? assert.fail("no frame");
  }

  /** The text of each match that takes room in the frame. */
  async texts(selector: string): Promise<string[]> {
    return (await this.frame()).$$eval(selector, (found) =>
      found.filter((node) => node.checkVisibility()).map((node) => node.textContent ?? ""),
    );
  }

  async sees(selector: string, expected: RegExp): Promise<void> {
    await eventually(async () => assert.match((await this.texts(selector)).join("\n"), expected));
  }

  /** Waits for a `result` event that passes `check`. */
  async result(check: (result: SpvLabResult) => void): Promise<void> {
    const latest = () => this.element.evaluate((element) => (window as Recording).results?.get(element));
    await eventually(async () => check((await latest()) ?? assert.fail("no result")));
  }

  sources(): Promise<string[] | undefined> {
    return this.element.evaluate(({ workspace }) => workspace?.units.map(({ contents }) => `${contents}`));
  }

  async hasTheme(theme: string): Promise<void> {
    const shown = async () =>
      (await this.frame()).$eval(":root", (root) => getComputedStyle(root).colorScheme);
    await eventually(async () => assert.equal(await shown(), theme));
  }

  height(): Promise<number> {
    return this.element.evaluate((element) => element.offsetHeight);
  }

  async setAttribute(name: string, value: string): Promise<void> {
    await this.element.evaluate((element, name, value) => element.setAttribute(name, value), name, value);
  }

  /** A click that comes before the browser has placed a new frame goes to the host, so it is repeated. */
  async click(selector: string): Promise<void> {
    await eventually(async () => {
      const target = (await (await this.frame()).$(selector)) ?? assert.fail(`no ${selector}`);
      const seen = await target.evaluateHandle((node) => {
        const seen = { click: false };
        node.addEventListener("click", () => Object.assign(seen, { click: true }));
        return seen;
      });
      await target.click();
      assert.ok((await seen.jsonValue()).click, `${selector} was not clicked`);
    });
  }

  /** Types at the end of the source. */
  async append(text: string): Promise<void> {
    await this.click(`${SOURCE} .cm-line`);
    await this.page.keyboard.down(MOD);
    await this.page.keyboard.press("End");
    await this.page.keyboard.up(MOD);
    await this.page.keyboard.type(text);
  }
}
