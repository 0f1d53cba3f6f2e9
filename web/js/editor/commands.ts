// Undo, search, folds, completions and the usual keys. No result needs them, so they are a later download.

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { foldGutter, foldKeymap, foldService } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { ask, type Host, spanOf } from "./host";

export { openSearchPanel } from "@codemirror/search";

/** Folds from a line that matches `opening` to the next that matches `closing`. */
function folds(opening: RegExp, closing: RegExp): Extension {
  return foldService.of(({ doc }, start, from) => {
    const first = doc.lineAt(start);
    if (!opening.test(first.text)) return null;
    let to = from;
    for (const text of doc.iterLines(first.number + 1)) {
      to += text.length + 1;
      if (closing.test(text)) return { from, to };
    }
    return null;
  });
}

function completion(host: Host): Extension {
  async function complete(context: CompletionContext) {
    const { doc } = context.state;
    if (!context.explicit && !context.matchBefore(/[%@][\w.$]*|\b[a-z][\w.]+/i)) return null;
    const found = await ask(host, "completions", doc, context.pos);
    if (!found) return null;
    const { from } = spanOf(doc, found.range);
    const unfinished = found.items.filter(({ label }) => label !== doc.sliceString(from, context.pos));
    return { from, options: unfinished.map(({ label, detail }) => ({ label, detail })) };
  }
  // Nothing is preselected, so Enter at the end of a line never takes a suggestion by accident.
  return autocompletion({ override: [complete], icons: false, selectOnOpen: false });
}

const reading = [
  search({ top: true }),
  keymap.of([...searchKeymap, ...historyKeymap, ...foldKeymap, ...defaultKeymap]),
];
const folding = [
  foldGutter(),
  folds(/^\s*define\b/, /^\s*\}/),
  folds(/=\s*OpFunction\s/, /^\s*OpFunctionEnd/),
];

export function commands(host: Host | undefined, readOnly: boolean): Extension {
  return [host ? [folding, readOnly ? [] : [history(), completion(host)]] : [], reading];
}
