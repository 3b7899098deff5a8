// The page's way to the engine under `foresay playground`.

export const PLACE = "on this machine";

// What one visit teaches is its own, and ends with it.
const url = `sessions/${crypto.randomUUID()}`;

/** @type {typeof import("../page/engine.js").exchange} */
export async function exchange(request) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: request }).catch(() => {
    throw new Error("The server has stopped. Start it again with `foresay playground`.");
  });
  return response.text();
}
