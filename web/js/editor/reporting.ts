// Tells the app what the user does in an editor.

import type { Extension } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { type Host, positionAt } from "./host";

/** Mirrors changes into the app's copy of the text, whose lines end in `lineBreak`. */
export function reportEdits(host: Host, key: number, lineBreak: string): Extension {
  return EditorView.updateListener.of(({ docChanged, changes, startState: { doc } }) => {
    if (!docChanged) return;
    const edits: unknown[] = [];
    changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
      const range = { start: positionAt(doc, from), end: positionAt(doc, to) };
      // Half a surrogate pair has no UTF-8 form. Its replacement is one column wide as well.
      const text = inserted.sliceString(0, inserted.length, lineBreak).replace(/\p{Surrogate}/gu, "\ufffd");
      edits.push({ range, text });
    });
    host.edited(key, JSON.stringify(edits.reverse()));
  });
}

export function reportPointing(host: Host): Extension {
  let hovered = 0;
  function hover(line: number): void {
    if (line !== hovered) host.hovered(line);
    hovered = line;
  }
  function lineAt(view: EditorView, { clientY }: MouseEvent): number {
    const height = clientY - view.documentTop;
    const block = view.lineBlockAtHeight(height);
    return height > block.bottom ? 0 : view.state.doc.lineAt(block.from).number;
  }
  function moved({ transactions, state: { doc, selection } }: ViewUpdate): void {
    if (!transactions.some((change) => change.isUserEvent("select"))) return;
    const { head, from, to, empty } = selection.main;
    const lineOf = (offset: number) => doc.lineAt(offset).number;
    host.moved(lineOf(head), empty ? 0 : lineOf(from), empty ? 0 : lineOf(to - 1));
  }
  function follow({ state }: EditorView): boolean {
    host.followed(state.doc.lineAt(state.selection.main.head).number);
    return true;
  }
  return [
    EditorView.updateListener.of(moved),
    keymap.of([{ key: "Mod-Enter", run: follow }]),
    EditorView.domEventObservers({
      mousemove: (event, view) => hover(lineAt(view, event)),
      mouseleave: () => hover(0),
      click: (event, view) => host.followed(lineAt(view, event)),
    }),
  ];
}
