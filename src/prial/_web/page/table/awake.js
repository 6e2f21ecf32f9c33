// Keeps the screen on. Browsers allow that only over HTTPS or on the server's own computer.

/** @param {AbortSignal} signal */
export function stayAwake(signal) {
  const ask = async () => {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else if (lock) signal.addEventListener("abort", () => lock.release());
  };
  // A lock lapses whenever the page is hidden.
  document.addEventListener("visibilitychange", ask, { signal });
  ask();
}
