// CodeMirror, as the app sees it.

import {
  type Diagnostic,
  diagnosticCount,
  nextDiagnostic,
  previousDiagnostic,
  setDiagnostics,
} from "@codemirror/lint";
import {
  Compartment,
  EditorState,
  type Extension,
  Text,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import {
  EditorView,
  gutter,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { type Host, type Range, spanOf } from "./host";
import { insight } from "./insight";
import { type Language, languages } from "./languages";
import { type Commands, commandsArrival, loadCommands } from "./load-commands";
import { replacement } from "./replace";
import { reportEdits, reportPointing } from "./reporting";
import { shade, shading } from "./shading";

interface Underline {
  range: Range;
  severity: "error" | "warning" | "note";
  message: string;
}

const NO_COMMANDS =
  "Undo, search and the editors' other commands did not download. Each key or click tries again.";

const language = new Compartment();
const commands = new Compartment();
const keys = keymap.of([{ key: "F8", run: nextDiagnostic, shift: previousDiagnostic }]);

/** As in the compiler, a carriage return by itself ends no line. */
function toDoc(text: string): Text {
  return Text.of(text.includes("\r") ? text.split(/\r?\n/) : text.split("\n"));
}

export class Editor {
  readonly #view: EditorView;
  readonly #common: Extension;
  /** The documents that were shown before, each with its undo history and its place. */
  readonly #parked = new Map<number, [EditorState, ReturnType<EditorView["scrollSnapshot"]>]>();
  readonly #staged: Transaction[] = [];
  #key?: number;
  #commands?: Commands;

  /** Without a host, the editor only shows text. */
  constructor(
    parent: HTMLElement,
    label: string,
    private readonly host?: Host,
  ) {
    const needCommands = () => this.#needCommands();
    this.#common = [
      host ? [reportPointing(host), insight(host), shading, lineNumbers()] : [],
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      tooltips({ position: "fixed" }),
      // An empty gutter keeps the room for that of the folds.
      commands.of(host ? gutter({ class: "cm-foldGutter" }) : []),
      EditorView.domEventObservers({ keydown: needCommands, mousedown: needCommands }),
      keys,
      language.of([]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
    this.#view = new EditorView({ parent });
    void commandsArrival.then((arrived) => {
      this.#commands = arrived;
      this.#addCommands();
      this.draw();
    });
  }

  #needCommands(): void {
    loadCommands().catch(() => this.#view.dom.isConnected && this.host?.warn(NO_COMMANDS));
  }

  #addCommands(): void {
    const extension = this.#commands?.commands(this.host, this.#state.readOnly);
    if (extension) this.#stage({ effects: commands.reconfigure(extension) });
  }

  /** Shows a source, which the user may then edit. `text` is read only the first time for each key. */
  openSource(key: number, text: string): void {
    if (!this.host) throw new Error("edits need a host");
    this.#open(key, text, [
      reportEdits(this.host, key, text.includes("\r\n") ? "\r\n" : "\n"),
      placeholder("Paste LLVM IR, SPIR-V assembly or a hex dump"),
      // A dropped file becomes a unit of its own.
      EditorView.domEventHandlers({ drop: (event) => !!event.dataTransfer?.files.length }),
    ]);
  }

  /** Shows a text to read. A new text under the same key keeps the reader's place. */
  openOutput(key: number, text: string): void {
    const readOnly = [EditorState.readOnly.of(true), EditorView.contentAttributes.of({ inputmode: "none" })];
    if (this.#open(key, text, readOnly)) return;
    const { doc, selection } = this.#state;
    const after = toDoc(text);
    const cursorLine = Math.min(doc.lineAt(selection.main.head).number, after.lines);
    this.#stage({
      changes: replacement(doc, after, this.#view.viewport),
      selection: { anchor: after.line(cursorLine).from },
    });
  }

  /** Returns whether the document is new, and so has `text`. */
  #open(key: number, text: string, extensions: Extension): boolean {
    if (key === this.#key) return false;
    const view = this.#view;
    if (this.#key !== undefined) this.#parked.set(this.#key, [view.state, view.scrollSnapshot()]);
    this.#key = key;
    const [state, place] = this.#parked.get(key) ?? [];
    view.setState(state ?? EditorState.create({ doc: toDoc(text), extensions: [extensions, this.#common] }));
    this.#stage({ effects: place ?? EditorView.scrollIntoView(0) });
    this.#addCommands();
    return !state;
  }

  setLanguage(name: Language): void {
    this.#stage({ effects: language.reconfigure(languages[name]) });
  }

  /** Takes a shade for each line, in memory that is only lent. */
  setShades(shades: Uint8Array): void {
    this.#stage({ effects: shade.of({ shades: shades.slice(), lines: this.#state.doc.lines }) });
  }

  light(lines: Uint32Array): void {
    this.#stage({ effects: shade.of({ lit: new Set(lines) }) });
  }

  setUnderlines(json: string): void {
    const state = this.#state;
    if (json === "[]" && diagnosticCount(state) === 0) return;
    const diagnostics = (JSON.parse(json) as Underline[]).map(
      ({ range, severity, message }): Diagnostic => ({
        ...spanOf(state.doc, range),
        severity: severity === "note" ? "info" : severity,
        message,
      }),
    );
    this.#stage(setDiagnostics(state, diagnostics));
  }

  /** Draws, in one go, what the methods above were told. It must follow them before the user can act. */
  draw(): void {
    if (this.#staged.length > 0) this.#view.dispatch(this.#staged.splice(0));
  }

  get #state(): EditorState {
    return this.#staged.at(-1)?.state ?? this.#view.state;
  }

  #stage(change: TransactionSpec): void {
    this.#staged.push(this.#state.update(change));
  }

  /** Brings a line to the middle, unless it is in view. */
  scrollToLine(line: number): void {
    const { state, scrollDOM } = this.#view;
    const { from } = state.doc.line(Math.min(line, state.doc.lines));
    const { top, bottom } = this.#view.lineBlockAt(from);
    if (top >= scrollDOM.scrollTop && bottom <= scrollDOM.scrollTop + scrollDOM.clientHeight) return;
    this.#view.dispatch({ effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }

  select(json: string): void {
    const { from, to } = spanOf(this.#view.state.doc, JSON.parse(json));
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.#view.dispatch({ selection: { anchor: to, head: from }, effects });
    this.#view.focus();
  }

  search(): void {
    this.#needCommands();
    void commandsArrival.then(({ openSearchPanel }) => openSearchPanel(this.#view));
  }

  destroy(): void {
    this.#view.destroy();
    this.host?.free();
  }
}
