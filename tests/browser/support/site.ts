// Serves dist/ on loopback as a careful host would: under a sub-path, with a strict Content-Security-Policy.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import type { TestContext } from "node:test";

const SUB_PATH = "/tools/spvlab/";
const POLICY =
  "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'";
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class Site {
  /** Every file that was sent, by its path under the site. */
  readonly served: { path: string; body: Buffer }[] = [];
  /** Stands in for the disk, so that a test can play another release or a failing server. */
  read: (path: string) => Promise<Buffer> = (path) => readFile(join("dist", path));
  /** Sent with every file. */
  headers: Record<string, string> = { "Content-Security-Policy": POLICY, "Cache-Control": "no-store" };
  readonly #server = createServer((request, response) => void this.#respond(request, response));
  url = "";

  static async start(test: TestContext): Promise<Site> {
    const site = new Site();
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    site.url = `http://127.0.0.1:${(site.#server.address() as AddressInfo).port}${SUB_PATH}`;
    test.after(() => site.stop());
    return site;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? "/", this.url);
    const path = (pathname.endsWith("/") ? `${pathname}index.html` : pathname).slice(SUB_PATH.length);
    const body = pathname.startsWith(SUB_PATH) && (await this.read(path).catch(() => undefined));
    if (!body) return void response.writeHead(404).end();
    this.served.push({ path, body });
    const type = MEDIA_TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, ...this.headers }).end(body);
  }
}
