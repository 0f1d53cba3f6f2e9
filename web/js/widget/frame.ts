// The frame's end of the conversation with its `<spv-lab>` element. The app's end is web/app/src/embed/.

import type { SpvLabResult, Unit } from "../../npm/src/widget.js";
import { diagnosticOf, filesOf, settingsOf, type WireFinding, workspaceOf } from "../../npm/src/wire.js";
import { type Example, type FromFrame, GREETING, type ToFrame } from "./messages";

/** An example as web/app/src/embed/example.rs reads it. */
interface Opening {
  permalink?: string;
  /** The JSON of a workspace without its units. */
  settings?: string;
  files: { name: string; bytes: Uint8Array }[];
  edits: Opening["files"];
  flags: string;
  panes: string;
  readOnly: boolean;
}

function openingOf({ source, edits, ...attributes }: Example): Opening {
  const convert = (units: Unit[]) => filesOf(units).map(([name, bytes]) => ({ name, bytes }));
  const common = { ...attributes, files: [], edits: convert(edits) };
  if ("permalink" in source) return { ...common, ...source };
  if ("files" in source) return { ...common, files: convert(source.files) };
  const { workspace } = source;
  const flags = `${common.flags}\n${workspace.options?.flags ?? ""}`;
  return { ...common, flags, settings: settingsOf(workspace), files: convert(workspace.units) };
}

/** A listing opens with declarations, which would fill a widget's few lines. Edits show at its end. */
function scrollToFunctions(): void {
  for (const listing of document.querySelectorAll(".listing .cm-scroller")) {
    listing.scrollTop = listing.scrollHeight;
  }
}

export class HostPage {
  readonly #port: MessagePort;
  #undrawn?: SpvLabResult;
  #isFirstResult = true;

  /** `open` shows an example, or throws the reason why it cannot. */
  constructor(private readonly open: (opening: Opening) => void) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = ({ data }) => this.#receive(data);
    // Any page may embed the widget, and the greeting tells it nothing.
    parent.postMessage(GREETING, "*", [port2]);
    new ResizeObserver(() => this.#measure()).observe(document.body);
  }

  #send(message: FromFrame): void {
    this.#port.postMessage(message);
  }

  #receive(message: ToFrame): void {
    if ("looks" in message) {
      document.documentElement.dataset.theme = message.looks.theme;
      document.documentElement.classList.toggle("fits", message.looks.fits);
      return;
    }
    this.#isFirstResult = true;
    // A permalink's selection would take the focus, and so scroll the host to the widget.
    document.body.inert = !document.hasFocus();
    try {
      this.open(openingOf(message.example));
    } catch (error) {
      this.fail(`the example did not open: ${error instanceof Error ? error.message : error}`);
    }
  }

  #measure(): void {
    this.#send({ height: Math.ceil(document.body.getBoundingClientRect().height) });
  }

  showWorkspace(json: string): void {
    this.#send({ workspace: workspaceOf(json) });
  }

  /** Takes the JSON of the findings, and the two disassemblies. */
  showResult(findings: string, spirv?: string, linked?: string): void {
    const diagnostics = (JSON.parse(findings) as WireFinding[]).map(diagnosticOf);
    const ok = diagnostics.every(({ severity }) => severity !== "error");
    this.#undrawn = { ok, diagnostics, spirv, linked };
  }

  /**
   * The host hears of a result only once it is drawn, as it then shows the frame. `revealing` says that the
   * editors have a place of their own to scroll to.
   */
  drawn(revealing: boolean): void {
    const result = this.#undrawn;
    this.#undrawn = undefined;
    if (!result) return;
    // The editors draw in the same turn as the caller.
    setTimeout(() => {
      if (this.#isFirstResult && !revealing) requestAnimationFrame(scrollToFunctions);
      this.#isFirstResult = false;
      document.body.inert = false;
      // A frame that is out of view gets no calls from its ResizeObserver.
      this.#measure();
      this.#send({ result });
    });
  }

  fail(failure: string): void {
    this.#send({ failure });
  }

  reset(): void {
    this.#send({ reset: true });
  }
}
