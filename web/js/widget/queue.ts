// Starts widgets as they near the viewport, one at a time: the first fills the browser's cache for the
// rest, and the host never has to share its thread with several that are starting.

import { whenParsed } from "./markup";

/** Resolves once the widget has its first result or has failed. */
type Start = () => Promise<void>;

/** In milliseconds. A widget that takes longer goes on loading, but no longer holds up the others. */
const LONGEST_TURN = 10_000;

const waiting = new Map<Element, Start>();
/** Those that the reader has scrolled past leave this again, so they never delay the ones in view. */
const near = new Set<Element>();
let busy = true;

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting && waiting.has(target)) near.add(target);
      else near.delete(target);
    }
    advance();
  },
  // Some hosts scroll an element of their own instead of the window.
  { rootMargin: "600px", scrollMargin: "600px" },
);

async function advance(): Promise<void> {
  const [widget] = near;
  const start = widget && waiting.get(widget);
  if (busy || !start) return;
  busy = true;
  dequeue(widget);
  await Promise.race([start(), new Promise((resolve) => setTimeout(resolve, LONGEST_TURN))]);
  resume();
}

function resume(): void {
  busy = false;
  advance();
}

export function enqueue(widget: Element, start: Start): void {
  waiting.set(widget, start);
  observer.observe(widget);
}

export function dequeue(widget: Element): void {
  waiting.delete(widget);
  near.delete(widget);
  observer.unobserve(widget);
}

whenParsed(resume);
