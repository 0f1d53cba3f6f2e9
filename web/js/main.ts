// Starts the page.

import init, { start } from "spvlab-app";
import { loadFirst } from "./compiler/parts";
import { loadWasm } from "./wasm";
import { HostPage } from "./widget/frame";

const root = document.getElementById("app") as HTMLElement;
const embedded = new URLSearchParams(location.search).has("embed");

// The compiler downloads beside the app. Whoever first asks it something hears of a failure.
loadFirst().catch(() => {});
try {
  await init({ module_or_path: await loadWasm("app") });
  start(root, embedded);
} catch (error) {
  root.querySelector("p")?.replaceChildren(`spvlab could not start: ${error}. Reload the page to try again.`);
  if (embedded) new HostPage(() => {}).fail(`the app could not start: ${error}`);
}
