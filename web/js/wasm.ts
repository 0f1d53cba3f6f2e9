// Loads the release's wasm modules, which are packed with xz.

import { XzReadableStream } from "xz-decompress";
import { asset } from "./browser";

const modules = new Map<string, Promise<WebAssembly.Module>>();

async function download(file: string, cache: RequestCache): Promise<WebAssembly.Module> {
  const response = await fetch(asset(file), { cache });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  // The library unpacks one stream at a time, so a slow download must not be its stream.
  const unpacked = new XzReadableStream((await response.blob()).stream());
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** Downloads and compiles a module once. After a failure, the next call tries again. */
export function loadWasm(name: string): Promise<WebAssembly.Module> {
  const file = `${name}.wasm.xz`;
  // A release's files never change, so a page of widgets downloads each once, whatever the server's headers.
  const module =
    modules.get(name) ??
    download(file, "force-cache")
      .catch(() => download(file, "reload"))
      .catch((cause) => {
        modules.delete(name);
        throw new Error(`${file} did not download (${cause.message})`, { cause });
      });
  modules.set(name, module);
  return module;
}
