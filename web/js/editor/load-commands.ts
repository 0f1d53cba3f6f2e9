// Downloads commands.ts, which web/bundle.mjs makes a file of its own.

import { asset } from "../browser";

export type Commands = typeof import("./commands");

let arrive: (commands: Commands) => void;
let loading: Promise<void> | undefined;
let attempts = 0;

/** Never rejects: it outlasts any failed attempts. */
export const commandsArrival = new Promise<Commands>((resolve) => {
  arrive = resolve;
});

/** After a failure, the next call tries again. */
export function loadCommands(): Promise<void> {
  // A browser may remember that the import of an address failed, so each attempt has its own.
  loading ??= import(asset(`commands.js?${attempts++}`).href).then(arrive, (error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
