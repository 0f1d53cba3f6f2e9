// What passes between a `<spv-lab>` element and its frame.
//
// The frame opens with one message to its parent window, which holds nothing but a port. All else goes
// through that port, where no other script can speak.

import type { SpvLabResult, Unit, Workspace } from "../../npm/src/widget.js";

export const GREETING = "spvlab";

/** What an element has to show. */
export interface Example {
  /** A permalink, or a workspace that a script has set, takes the place of `files`. */
  source: { files: Unit[] } | { permalink: string } | { workspace: Workspace };
  /** The reader's versions of the units. Empty if the example starts afresh. */
  edits: Unit[];
  flags: string;
  panes: string;
  readOnly: boolean;
}

export interface Looks {
  theme: "light" | "dark";
  /** Whether the frame takes the height of its content. Otherwise the content fills the frame. */
  fits: boolean;
}

export type ToFrame = { example: Example } | { looks: Looks };

export type FromFrame =
  | { height: number }
  | { workspace: Workspace }
  | { result: SpvLabResult }
  | { failure: string }
  | { reset: true };
