// Answers the page's requests with the Python that `foresay playground` runs.

import { startPython } from "./python.js";

const session = startPython().then((python) => python.pyimport("session").Session());

addEventListener("message", async ({ data, ports: [port] }) => {
  try {
    port?.postMessage((await session).answer(data));
  } catch (error) {
    port?.postMessage(JSON.stringify({ error: error instanceof Error ? error.message : error }));
  }
});
