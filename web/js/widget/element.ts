// The `<spv-lab>` element. It shows its children until its frame has a result, and the frame from then on.

import type { SpvLabElement, Unit, Workspace } from "../../npm/src/widget.js";
import { ATTRIBUTES, unitsIn } from "./markup";
import { type Example, type FromFrame, GREETING, type ToFrame } from "./messages";
import { dequeue, enqueue } from "./queue";

export const TAG = "spv-lab";

// The frame's `color` is the host's, converted so that its lightness can be read. Its transition tells of
// every change of theme, however the host makes it.
const STYLES = `
:host { display: block }
:host([hidden]) { display: none }
div { height: 0; overflow: hidden; visibility: hidden }
iframe {
  display: block; width: 100%; box-sizing: border-box; border: 1px solid #8886; border-radius: 6px;
  color: color-mix(in oklab, currentColor, currentColor); transition: color 1ms
}
@media screen {
  .live { height: auto; margin-block: 1em; visibility: inherit }
  .live + slot { display: none }
}`;
/** Text of a greater lightness than this is taken to stand on a dark page. */
const LIGHT_TEXT = 0.62;
const BORDERS = 2;

let frameAddress: URL;
// A constructed sheet needs no leave from the host's Content-Security-Policy.
const sheet = new CSSStyleSheet();

async function fetchUnit(path: string): Promise<Unit> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  const name = new URL(path, document.baseURI).pathname.replace(/.*\//, "");
  return { name: decodeURIComponent(name), contents: new Uint8Array(await response.arrayBuffer()) };
}

class SpvLab extends HTMLElement implements SpvLabElement {
  static observedAttributes = ATTRIBUTES;

  readonly #box = document.createElement("div");
  readonly #frame = document.createElement("iframe");
  #port?: MessagePort;
  #assigned: Workspace | null = null;
  #shown: Workspace | null = null;
  #contentHeight = 0;
  /** Counts the examples that were asked for, so that a slow `src` cannot replace a later one. */
  #openings = 0;
  #endTurn?: () => void;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#box, document.createElement("slot"));
    this.#frame.src = frameAddress.href;
    this.#frame.ontransitionend = () => this.#updateLooks();
    // No transition runs while the host hides the widget, but its size changes when it comes back.
    new ResizeObserver(() => this.#updateLooks()).observe(this);
    // A script may have set the property before embed.js ran.
    if (Object.hasOwn(this, "workspace")) {
      this.#assigned = this.workspace;
      Reflect.deleteProperty(this, "workspace");
    }
  }

  get workspace(): Workspace | null {
    return this.#shown ?? this.#assigned;
  }

  set workspace(workspace: Workspace | null) {
    this.#assigned = structuredClone(workspace);
    this.#reset();
  }

  connectedCallback(): void {
    addEventListener("message", this.#greeted);
    enqueue(this, () => {
      this.#frame.title = this.title || "Live example in spvlab";
      this.#box.append(this.#frame);
      return new Promise((resolve) => {
        this.#endTurn = resolve;
      });
    });
  }

  /** Ends the frame and its worker. The reader's edits stay, in case the host puts the element back. */
  disconnectedCallback(): void {
    removeEventListener("message", this.#greeted);
    dequeue(this);
    this.#port?.close();
    this.#port = undefined;
    this.#frame.remove();
    this.#present(false);
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (name === "theme" || name === "height") this.#updateLooks();
    else if (name === "src" || name === "permalink") this.#reset();
    else this.#open();
  }

  readonly #greeted = ({ source, origin, data, ports: [port] }: MessageEvent): void => {
    if (source !== this.#frame.contentWindow || origin !== frameAddress.origin) return;
    if (data !== GREETING || !port) return;
    this.#port = port;
    port.onmessage = (event) => this.#receive(event.data);
    this.#updateLooks();
    this.#open();
  };

  #send(message: ToFrame): void {
    this.#port?.postMessage(message);
  }

  #receive(message: FromFrame): void {
    if ("height" in message) {
      this.#contentHeight = message.height;
      this.#updateLooks();
    } else if ("workspace" in message) {
      this.#shown = message.workspace;
    } else if ("result" in message) {
      this.#present(true);
      this.dispatchEvent(new CustomEvent("result", { detail: message.result, bubbles: true }));
    } else if ("failure" in message) {
      this.#fail(message.failure);
    } else {
      this.#reset();
    }
  }

  #present(live: boolean): void {
    this.#box.classList.toggle("live", live);
    this.#endTurn?.();
  }

  #fail(message: string): void {
    this.#present(false);
    console.error(`spvlab: ${message}`, this);
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }

  #reset(): void {
    this.#shown = null;
    this.#open();
  }

  async #open(): Promise<void> {
    if (!this.#port) return;
    const opening = ++this.#openings;
    try {
      const example: Example = {
        source: await this.#source(),
        edits: this.#shown?.units ?? [],
        flags: this.getAttribute("flags") ?? "",
        panes: this.getAttribute("panes") ?? "",
        readOnly: this.hasAttribute("readonly"),
      };
      if (opening === this.#openings) this.#send({ example });
    } catch (error) {
      if (opening === this.#openings) this.#fail(`the example did not load: ${error}`);
    }
  }

  async #source(): Promise<Example["source"]> {
    if (this.#assigned) return { workspace: this.#assigned };
    const permalink = this.getAttribute("permalink");
    if (permalink) return { permalink };
    const paths = this.getAttribute("src")?.match(/\S+/g);
    return { files: paths ? await Promise.all(paths.map(fetchUnit)) : unitsIn(this) };
  }

  #updateLooks(): void {
    if (!this.#port) return;
    const { style } = this.#frame;
    // An absent or invalid height leaves the style empty.
    style.height = "";
    style.height = this.getAttribute("height")?.replace(/^[\d.]+$/, "$&px") ?? "";
    const fits = !style.height;
    if (fits) style.height = `${this.#contentHeight + BORDERS}px`;

    const asked = this.getAttribute("theme");
    const lightness = Number(/[\d.]+/.exec(getComputedStyle(this.#frame).color));
    const dark = asked === "dark" || (asked !== "light" && lightness > LIGHT_TEXT);
    this.#send({ looks: { theme: dark ? "dark" : "light", fits } });
  }
}

/** `address` is that of the app as a widget. */
export function defineElement(address: URL): void {
  frameAddress = address;
  sheet.replaceSync(STYLES);
  customElements.define(TAG, SpvLab);
}
