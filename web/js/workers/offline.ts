// The service worker: keeps one whole release, for use without a network.
//
// The page itself comes from the network when it can, and names the folder of its own release. A new
// service worker takes over, and drops the old files, only when no tab of the old release is left.

declare const self: ServiceWorkerGlobalScope;
/** The release's folder, and the files in it, from web/bundle.mjs. */
declare const RELEASE: string;
declare const FILES: string[];

const site = self.registration.scope;
// Sites under other paths of this origin share the list of caches.
const cachePrefix = `spvlab ${site} `;
const cacheName = cachePrefix + RELEASE;

async function keepRelease(): Promise<void> {
  const page = await fetch(site, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("the server has another release now");
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES.map((file) => `${RELEASE}/${file}`));
  await cache.put(site, page);
}

async function takeOver(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all([...older.map((name) => caches.delete(name)), self.clients.claim()]);
}

async function newestPage(request: Request): Promise<Response> {
  // An older page in the HTTP cache would name files that the server no longer has.
  const fresh = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  const unreachable = fresh.type === "error" || fresh.status >= 500;
  return (unreachable && (await caches.match(site, { cacheName }))) || fresh;
}

async function releaseFile(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepRelease()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = (origin + pathname).slice(site.length);
  if (!event.request.url.startsWith(site)) return;
  if (path === "" || path === "index.html") {
    event.respondWith(newestPage(event.request));
  } else if (path.startsWith(RELEASE)) {
    event.respondWith(releaseFile(event.request));
  }
});

export {};
