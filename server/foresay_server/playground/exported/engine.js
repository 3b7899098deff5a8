// The page's way to the engine in an exported folder: a worker, so that loading blocks nothing.

export const PLACE = "in this tab, under Pyodide";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** @type {Promise<never>} */
const broken = new Promise((_, reject) => {
  worker.onerror = () => reject(new Error("The engine's worker could not start."));
});

/** @type {typeof import("../page/engine.js").exchange} */
export function exchange(request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  /** @type {Promise<string>} */
  const reply = new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
  });
  return Promise.race([reply, broken]);
}
