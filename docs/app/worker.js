// Keeps the pocket advisor on the phone, so that it opens with no network.
//
// A new version is fetched whole, in the background, and opens the next time. The evening is in the
// page's own storage, which this worker never touches.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// site.py fills in the version and the names of the files. One host may have several advisors, each
// in a folder of its own.
const CACHE_PREFIX = `scc-solve ${worker.registration.scope} `;
const CACHE_NAME = `${CACHE_PREFIX}90b843d32c77e995`;
const FILE_NAMES = "icon-192.png icon-512.png manifest.json index.html".split(" ");

/** @param {string} name */
async function storeFile(name) {
  const response = await fetch(name, { cache: "reload" });
  if (!response.ok) throw new Error(`${name} is missing`);
  const cache = await caches.open(CACHE_NAME);
  // A copy, because some hosts redirect index.html, and a browser opens no page from a redirect.
  await cache.put(name, new Response(await response.blob()));
}

async function storeFiles() {
  await Promise.all(FILE_NAMES.map(storeFile));
  await worker.skipWaiting();
}

async function dropOldVersions() {
  const names = await caches.keys();
  const old = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = new URL(request.url);
  if (address.pathname.endsWith("/")) address.pathname += "index.html";
  const stored = await caches.match(address, { cacheName: CACHE_NAME, ignoreSearch: true });
  return stored ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(storeFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
