// Colours. No token of these languages spans lines, so only the visible lines are ever read.

import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** Each key is a class in editor.css. The first pattern to match wins. */
function colours(tokens: Record<string, RegExp>): Extension {
  const marks = Object.keys(tokens).map((name) => Decoration.mark({ class: `token-${name}` }));
  const groups = Object.values(tokens).map((pattern) => `(${pattern.source})`);
  const decorator = new MatchDecorator({
    regexp: new RegExp(groups.join("|"), "g"),
    decoration: (match) => marks[match.slice(1).findIndex((group) => group !== undefined)] ?? null,
  });
  return ViewPlugin.define(
    (view) => ({
      marks: decorator.createDeco(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.marks = decorator.createDeco(update.view);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

const comment = /;.*/;
const number = /[+-](?:inf|[qs]?nan)\b|-?\b(?:f?0x[\w.]+(?:[+-]\d+)?|\d+(?:\.\d*)?(?:e[+-]?\d+)?)\b/;
const syntax = EditorState.languageData.of(() => [{ commentTokens: { line: ";" }, wordChars: "%@.$" }]);

export const languages = {
  llvm: [
    syntax,
    colours({
      comment,
      label: /^\s*(?:[-\w.$]+|"[^"]*"):/,
      value: /%(?:[-\w.$]+|"[^"]*")/,
      global: /[@$](?:[-\w.$]+|"[^"]*")/,
      metadata: /[!#][-\w.$]+/,
      string: /c?"[^"]*"?/,
      type: /\b(?:[ib]\d+|void|half|bfloat|float|double|fp128|ptr|label|metadata|token|opaque|target(?=\())\b/,
      number: new RegExp(`${number.source}|\\b(?:true|false|null|undef|poison|zeroinitializer)\\b`),
      // An instruction's name opens its line, or follows the name of its result.
      keyword: /(?:(?<=^\s*|^\s*%\S+ = |tail )[a-z_]+|\b(?:global|constant))\b/,
    }),
  ],
  spirv: [
    syntax,
    colours({
      comment,
      indent: /^ +/,
      string: /"(?:[^"\\]|\\.)*"?/,
      global: /%\S+(?= = OpFunction\s)/,
      label: /%\S+(?= = OpLabel)/,
      value: /%[^\s;]+/,
      keyword: /\bOp[A-Z]\w*/,
      type: /\b(?:[A-Z]|\dD)\w*/,
      number,
    }),
  ],
  diff: [colours({ inserted: /^\+.*/, deleted: /^-.*/, hunk: /^@@.*/ })],
} satisfies Record<string, Extension>;

export type Language = keyof typeof languages;
