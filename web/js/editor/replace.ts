// Replaces a long text at the cost of the lines in view.

import type { ChangeSpec, Text } from "@codemirror/state";

/**
 * The changes from `before` to `after`. Between the offsets of `viewport`, each line keeps its number and
 * only what differs is touched, so the reader's place stays and equal lines are not drawn again.
 */
export function replacement(before: Text, after: Text, viewport: { from: number; to: number }): ChangeSpec {
  const last = Math.min(before.lineAt(viewport.to).number, after.lines);
  const first = Math.min(before.lineAt(viewport.from).number, last);
  const changes = [{ from: 0, to: before.line(first).from, insert: after.slice(0, after.line(first).from) }];
  for (let number = first; number <= last; number++) {
    const [old, fresh] = [before.line(number), after.line(number)];
    if (old.text !== fresh.text)
      changes.push({ from: old.from, to: old.to, insert: after.slice(fresh.from, fresh.to) });
  }
  changes.push({ from: before.line(last).to, to: before.length, insert: after.slice(after.line(last).to) });
  return changes;
}
