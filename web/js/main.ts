// Starts the page.

import init, { start } from "spvlab-app";
import { asset } from "./browser";
import { compile } from "./worker-client";

const root = document.getElementById("app") as HTMLElement;

// The compiler downloads beside the app. Whoever first asks it something hears of a failure.
compile("spvlab-worker").catch(() => {});
try {
  await init({ module_or_path: asset("spvlab-app.wasm") });
  start(root, new URLSearchParams(location.search).has("embed"));
} catch (error) {
  root.querySelector("p")?.replaceChildren(`spvlab could not start: ${error}. Reload the page to try again.`);
}
