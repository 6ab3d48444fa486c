// What makes the page an app on a phone. A browser may lack or refuse any of it, and the page then
// works as before.

const carryOnWithout = () => undefined;

/**
 * Call once at the start. On a site, this stores the page for use with no network, and asks the
 * browser not to clear the evening. The single file has no manifest, and needs neither.
 */
export function installSite() {
  if (!document.querySelector("link[rel=manifest]")) return;
  navigator.serviceWorker?.register("worker.js").catch(carryOnWithout);
  navigator.storage?.persist?.().catch(carryOnWithout);
}

const AWAKE_MILLISECONDS = 15 * 60 * 1000;

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let screenLock;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let screenTimer;

/**
 * Call with true after each tap during play, and with false when play ends. The screen stays on
 * for a quarter of an hour after the last tap, so a phone that is forgotten still goes to sleep.
 * @param {boolean} isPlaying
 */
export function keepScreenAwake(isPlaying) {
  clearTimeout(screenTimer);
  if (isPlaying) screenTimer = setTimeout(() => keepScreenAwake(false), AWAKE_MILLISECONDS);
  // The browser lets go of the lock whenever the page is hidden.
  screenLock = Promise.resolve(screenLock)
    .then(async (lock) => {
      if (!isPlaying) return lock?.release().then(carryOnWithout);
      return lock && !lock.released ? lock : navigator.wakeLock?.request("screen");
    })
    .catch(carryOnWithout);
}
