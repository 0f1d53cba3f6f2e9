// Small services of the browser that are shorter to say here than through web-sys.

/** The address of one of this release's files. */
export function asset(name: string): URL {
  return new URL(name, import.meta.url);
}

export async function fetchAsset(name: string): Promise<string> {
  const response = await fetch(asset(name));
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response.text();
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads the blob some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyText(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

/** Browsers offer no service worker on plain HTTP or with storage blocked. The page then needs its server. */
export async function keepForOffline(): Promise<void> {
  await navigator.serviceWorker?.register("offline.js").catch(console.info);
}

/** Puts an open menu under its button, and inside the window. */
export function placeMenu(menu: HTMLElement): void {
  const margin = 8;
  const button = (menu.previousElementSibling as Element).getBoundingClientRect();
  const inside = (start: number, size: number, room: number) =>
    `${Math.max(margin, Math.min(start, room - size - margin))}px`;
  menu.style.left = inside(button.left, menu.offsetWidth, innerWidth);
  menu.style.top = inside(button.bottom + margin / 2, menu.offsetHeight, innerHeight);
}

/** Moves the focus to the next visible pane, or with a `step` of -1 to the one before. */
export function focusPane(step: number): void {
  const panes = [...document.querySelectorAll<HTMLElement>(".pane")].filter((pane) => pane.offsetParent);
  const current = panes.findIndex((pane) => pane.contains(document.activeElement));
  const pane = panes.at((current < 0 ? 0 : current + step) % panes.length);
  (pane?.querySelector<HTMLElement>(".cm-content") ?? pane)?.focus();
}
