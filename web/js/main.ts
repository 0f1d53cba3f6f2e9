// Starts the page.

import init, { start } from "spvlab-app";
import { fetchWasm } from "./browser";
import { HostPage } from "./widget/frame";
import { compile } from "./worker-client";

const root = document.getElementById("app") as HTMLElement;
const embedded = new URLSearchParams(location.search).has("embed");

// The compiler downloads beside the app. Whoever first asks it something hears of a failure.
compile("spvlab-worker").catch(() => {});
try {
  await init({ module_or_path: await fetchWasm("spvlab-app") });
  start(root, embedded);
} catch (error) {
  root.querySelector("p")?.replaceChildren(`spvlab could not start: ${error}. Reload the page to try again.`);
  if (embedded) new HostPage(() => {}).fail(`the app could not start: ${error}`);
}
