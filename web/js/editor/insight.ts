// What the compiler knows about the word at a position: hovers, uses and definitions.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { activateHover, Decoration, EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { type Answers, ask, type Host, spanOf } from "./host";

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function describe({ code, facts, why, link }: Answers["hover"]): HTMLElement {
  const card = element("div", "hover");
  if (code) card.append(element("pre", "", code));
  const rows = facts.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]);
  if (rows.length > 0) card.append(element("dl", "", ...rows));
  if (why) {
    const [reason = "", cause = ""] = why.split("\n");
    card.append(
      element("p", "why", element("b", "", "Why is this here? "), reason, element("span", "code", cause)),
    );
  }
  if (link) {
    const attributes = { href: link, target: "_blank", rel: "noreferrer" };
    card.append(Object.assign(element("a", "", "Specification"), attributes));
  }
  return card;
}

function hovers(host: Host): Extension {
  const tooltip = hoverTooltip(
    async ({ state: { doc } }, offset, side) => {
      const hover = await ask(host, "hover", doc, Math.max(0, side < 0 ? offset - 1 : offset));
      if (!hover) return null;
      const { from, to } = spanOf(doc, hover.range);
      return { pos: from, end: to, create: () => ({ dom: describe(hover) }) };
    },
    { hideOnChange: true },
  );
  const run = (view: EditorView) => {
    activateHover(view, view.state.selection.main.head, 1, { until: (change) => !!change.selection });
    return true;
  };
  return [tooltip, keymap.of([{ key: "Mod-i", run }])];
}

const markUses = StateEffect.define<{ from: number; to: number }[]>();
const use = Decoration.mark({ class: "use" });
const uses = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const spans = effects.find((effect) => effect.is(markUses))?.value.filter(({ from, to }) => from < to);
    if (!spans) return docChanged ? Decoration.none : marks;
    return Decoration.set(
      spans.map(({ from, to }) => use.range(from, to)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

function references(host: Host): Extension {
  async function withAnswer(view: EditorView, offset: number, act: (found?: Answers["references"]) => void) {
    const { doc } = view.state;
    const found = await ask(host, "references", doc, offset);
    if (view.state.doc === doc) act(found);
  }
  function goToDefinition(view: EditorView, offset: number): boolean {
    void withAnswer(view, offset, (found) => {
      if (!found?.definition) return;
      const { from } = spanOf(view.state.doc, found.definition);
      const effects = EditorView.scrollIntoView(from, { y: "center" });
      view.dispatch({ selection: { anchor: from }, effects, userEvent: "select" });
      view.focus();
    });
    return true;
  }
  return [
    uses,
    EditorView.updateListener.of(({ view, state, selectionSet, docChanged }) => {
      if (!selectionSet || docChanged) return;
      void withAnswer(view, state.selection.main.head, (found) => {
        const ranges = found ? [...found.uses, ...(found.definition ? [found.definition] : [])] : [];
        view.dispatch({ effects: markUses.of(ranges.map((range) => spanOf(state.doc, range))) });
      });
    }),
    keymap.of([{ key: "Mod-b", run: (view) => goToDefinition(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) && goToDefinition(view, view.posAtCoords(event, false)),
    }),
  ];
}

export function insight(host: Host): Extension {
  return [hovers(host), references(host)];
}
