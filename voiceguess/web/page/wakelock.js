// A hands-free player touches nothing, and a tablet would lock itself in mid-game.

let request = null; // it gives the lock, or nothing if that was refused

export function keepScreenOn(on) {
  request?.then((lock) => lock?.release());
  request = on ? navigator.wakeLock?.request("screen").catch(() => {}) : null;
}

/** Safari grants a first lock only just after a tap or a key, so call this at each. */
export async function askAgain() {
  const lock = await request;
  if (request && (!lock || lock.released)) keepScreenOn(true);
}
