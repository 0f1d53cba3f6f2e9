// The types of the `<spv-lab>` element, which embed.js defines.

import type { Diagnostic, Unit, Workspace } from "./types.js";

export type { Unit, Workspace };

export interface SpvLabResult {
  /** Whether there is no error. */
  ok: boolean;
  /** Those of every unit and of the link. Errors come first. */
  diagnostics: Diagnostic[];
  /** The disassembly of the unit in view, unless errors left it without a module. */
  spirv?: string;
  /** The disassembly of the linked module, if there is one and the Linker pane is open. */
  linked?: string;
}

export interface SpvLabEventMap extends HTMLElementEventMap {
  result: CustomEvent<SpvLabResult>;
}

export interface SpvLabElement extends HTMLElement {
  /**
   * What the widget shows, with the reader's edits, or `null` before it has loaded. Setting it replaces the
   * example, and setting `null` brings back that of the markup.
   */
  workspace: Workspace | null;
  addEventListener<Name extends keyof SpvLabEventMap>(
    type: Name,
    listener: (this: SpvLabElement, event: SpvLabEventMap[Name]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...parameters: Parameters<EventTarget["addEventListener"]>): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "spv-lab": SpvLabElement;
  }
}
