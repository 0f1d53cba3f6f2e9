// embed.js, the one script that a host page loads. It is a classic script, as documentation tools add no
// other kind, and it finds the playground beside itself.

import { defineElement, TAG } from "./element";
import { wrapMarkedBlocks } from "./markup";

const script = document.currentScript;
if (!(script instanceof HTMLScriptElement && script.src)) {
  throw new Error(
    'spvlab: load embed.js with a plain <script src="…">, not as a module or through a bundler',
  );
}

// Hosts that swap pages may run their scripts again.
if (!customElements.get(TAG)) {
  defineElement(new URL("./?embed", script.src));
  wrapMarkedBlocks(TAG, script.dataset.blocks ?? `.${TAG}`);
}
