// Keeps the pocket advisor on the phone, so that it opens with no network.
//
// A file is answered from the cache, and fetched again in the background for the next time. So a
// cache that was cleared fills again, and a stale file that a host once served does not stay. The
// evening is in the page's own storage, which this worker never touches.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// site.py fills in the version and the names of the files. One host may have several advisors, each
// in a folder of its own.
const CACHE_PREFIX = `scc-solve ${worker.registration.scope} `;
const CACHE_NAME = `${CACHE_PREFIX}e1a64b3317bc794c`;
const FILE_NAMES = "icon-192.png icon-512.png manifest.json index.html".split(" ");

/** Stores a file as the host has it now, and gives it too.
 * @param {string} name */
async function storeFile(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} is missing`);
  // A copy, because some hosts redirect index.html, and a browser opens no page from a redirect.
  const content = await response.blob();
  await (await caches.open(CACHE_NAME)).put(name, new Response(content));
  return new Response(content);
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

/** @type {(event: FetchEvent, name: string) => Promise<Response>} */
async function answer(event, name) {
  const stored = await caches.match(name, { cacheName: CACHE_NAME });
  const fresh = storeFile(name);
  event.waitUntil(fresh.catch(() => undefined));
  return stored ?? fresh.catch(() => fetch(event.request));
}

worker.addEventListener("install", (event) => event.waitUntil(storeFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const name = url.split(/[?#]/)[0].replace(worker.registration.scope, "") || "index.html";
  if (method === "GET" && FILE_NAMES.includes(name)) event.respondWith(answer(event, name));
});
