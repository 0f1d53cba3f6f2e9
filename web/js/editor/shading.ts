// Shades the lines that belong together. The app says which; only the visible ones are drawn.

import { type Range, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

/** A line's shade is its colour, or 0 for none, with this bit set if nobody wrote the line. */
const ADDED = 0x80;

interface Shading {
  shades: Uint8Array;
  /** The length of the text when it was shaded. Once that changes, shades would land on the wrong lines. */
  lines: number;
  lit: ReadonlySet<number>;
}

export const shade = StateEffect.define<Partial<Shading>>();

const current = StateField.define<Shading>({
  create: () => ({ shades: new Uint8Array(), lines: 0, lit: new Set() }),
  update: (value, { effects }) =>
    Object.assign({ ...value }, ...effects.flatMap((effect) => (effect.is(shade) ? [effect.value] : []))),
});

function draw({ state, viewportLineBlocks }: EditorView): DecorationSet {
  const { shades, lines, lit } = state.field(current);
  if (lines !== state.doc.lines) return Decoration.none;
  const decorations: Range<Decoration>[] = [];
  for (const { from } of viewportLineBlocks) {
    const line = state.doc.lineAt(from).number;
    const value = shades[line - 1] ?? 0;
    const colour = value & ~ADDED;
    const classes = [colour && `shade shade-${colour}`, value & ADDED && "added", lit.has(line) && "lit"];
    if (value) decorations.push(Decoration.line({ class: classes.filter(Boolean).join(" ") }).range(from));
  }
  return Decoration.set(decorations);
}

export const shading = [
  current,
  ViewPlugin.define(
    (view) => ({
      lines: draw(view),
      update(update: ViewUpdate) {
        if (update.transactions.length > 0 || update.viewportChanged) this.lines = draw(update.view);
      },
    }),
    { decorations: (plugin) => plugin.lines },
  ),
];
