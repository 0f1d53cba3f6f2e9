// The host's code blocks: finding the marked ones, and reading their text.

import type { Unit } from "../../npm/src/widget.js";

export const ATTRIBUTES = ["src", "permalink", "flags", "panes", "readonly", "theme", "height"] as const;

/** What highlighters put in or beside a block that is not its code. */
const ORNAMENTS = ".linenos, .lineno, button, [aria-hidden=true]";

/** Calls `then` once the parser has seen the whole page, and so the whole of every block. */
export function whenParsed(then: () => void): void {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", then);
  else then();
}

function textOf(block: Element): string {
  const copy = (block.querySelector("code") ?? block).cloneNode(true) as Element;
  for (const ornament of copy.querySelectorAll(ORNAMENTS)) ornament.remove();
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return copy.textContent ?? "";
}

/** A unit for each code block in the widget. Without any, the widget's own text is the one unit. */
export function unitsIn(widget: HTMLElement): Unit[] {
  const blocks = [...widget.querySelectorAll("pre")].filter(
    (pre) => !widget.contains(pre.closest(".linenos")),
  );
  return (blocks.length ? blocks : [widget]).map((block, index) => {
    const named = block.closest<HTMLElement>("[data-name]");
    const usualName = blocks.length > 1 ? `unit${index + 1}.ll` : "example.ll";
    return { name: (widget.contains(named) && named?.dataset.name) || usualName, contents: textOf(block) };
  });
}

/** Puts a widget around each match of `selector`, now and whenever the host adds one. */
export function wrapMarkedBlocks(tag: string, selector: string): void {
  const wrapAll = () => {
    for (const marked of document.querySelectorAll<HTMLElement>(selector)) {
      if (marked.closest(tag)) continue;
      const widget = document.createElement(tag);
      for (const name of ATTRIBUTES) {
        const value = marked.dataset[name];
        if (value !== undefined) widget.setAttribute(name, value);
      }
      const block = marked.closest("pre") ?? marked;
      block.replaceWith(widget);
      widget.append(block);
    }
  };
  whenParsed(() => {
    wrapAll();
    new MutationObserver(wrapAll).observe(document, { childList: true, subtree: true });
  });
}
