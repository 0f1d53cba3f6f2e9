// What an editor needs from the app, and the positions in which they speak.

import type { Text } from "@codemirror/state";

/** Lines and columns count from 1, as in `spvlab_model::Position`. */
export interface Position {
  line: number;
  column: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** The answers of `spvlab_model::protocol` that an editor draws by itself. */
export interface Answers {
  hover: { range: Range; code: string; facts: [string, string][]; why: string | null; link: string | null };
  references: { definition: Range | null; uses: Range[] };
  completions: { range: Range; items: { label: string; detail: string }[] };
}

/** Implemented in web/app/src/editor/host.rs. */
export interface Host {
  /** Takes the JSON of text edits, each placed in the text that the one before it left. */
  edited(key: number, edits: string): void;
  /** The pointer is on a line, or with 0 on none. */
  hovered(line: number): void;
  /** The cursor is on `line`. Without a selection, `first` and `last` are 0. */
  moved(line: number, first: number, last: number): void;
  /** The user wants to see what belongs with a line. */
  followed(line: number): void;
  /** Gives the JSON of the worker's replies, of which the last is the answer. */
  ask(question: keyof Answers, line: number, column: number): Promise<string>;
  warn(message: string): void;
  free(): void;
}

export function positionAt(doc: Text, offset: number): Position {
  const line = doc.lineAt(offset);
  return { line: line.number, column: offset - line.from + 1 };
}

/** A position past the end of its line, or of the text, is that end. */
function offsetAt(doc: Text, { line, column }: Position): number {
  if (line > doc.lines) return doc.length;
  const { from, to } = doc.line(Math.max(line, 1));
  return Math.min(from + Math.max(column, 1) - 1, to);
}

export function spanOf(doc: Text, { start, end }: Range): { from: number; to: number } {
  return { from: offsetAt(doc, start), to: offsetAt(doc, end) };
}

export async function ask<Question extends keyof Answers>(
  host: Host,
  question: Question,
  doc: Text,
  offset: number,
): Promise<Answers[Question] | undefined> {
  const { line, column } = positionAt(doc, offset);
  const replies: Partial<Answers>[] = JSON.parse(await host.ask(question, line, column));
  return replies.at(-1)?.[question];
}
