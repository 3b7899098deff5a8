// Starts Pyodide from an exported folder, with the engine and its model installed.

// Node's own modules are named at run time, so that bundlers for the browser leave them alone.
const IN_NODE = typeof process === "object" && process.versions?.node !== undefined;
/** @param {string} name */
const fromNode = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ `node:${name}`);

/**
 * @param {string | URL} [url]
 * @returns {Promise<import("pyodide").PyodideInterface>}
 */
export async function startPython(url = new URL(".", String(import.meta.url))) {
  const folder = await locate(url);
  const runtime = new URL("pyodide/", folder);
  // If one of these is missing, Pyodide only logs it and then waits for ever.
  await Promise.all(
    ["pyodide.asm.wasm", "python_stdlib.zip"].map((name) => read(new URL(name, runtime), "HEAD")),
  );
  const [engine, python] = await Promise.all([read(new URL("engine.zip", folder)), boot(runtime)]);
  python.unpackArchive(engine, "zip");
  return python;
}

/** @param {string | URL} url */
async function locate(url) {
  let folder;
  if (IN_NODE) {
    const isUrl = /^\w+:\/\//.test(String(url));
    folder = isUrl ? new URL(url) : (await fromNode("url")).pathToFileURL(url);
    if (folder.protocol !== "file:") {
      throw new Error(`foresay: in Node the exported folder must be on disk, not at ${url}`);
    }
  } else {
    folder = new URL(url, globalThis.document?.baseURI ?? location.href);
  }
  if (!folder.pathname.endsWith("/")) folder.pathname += "/";
  return folder;
}

/** @param {URL} runtime */
async function boot(runtime) {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(
    /* webpackIgnore: true */ /* @vite-ignore */ `${runtime}pyodide.mjs`
  );
  const indexURL = IN_NODE ? (await fromNode("url")).fileURLToPath(runtime) : runtime.href;
  return loadPyodide({ indexURL });
}

/**
 * @param {URL} url
 * @param {"GET" | "HEAD"} method HEAD only checks that the file is there.
 */
async function read(url, method = "GET") {
  try {
    if (IN_NODE) {
      const files = await fromNode("fs/promises");
      return new Uint8Array(await (method === "GET" ? files.readFile(url) : files.access(url)));
    }
    const response = await fetch(url, { method });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`foresay: cannot load ${url} (${cause})`, { cause });
  }
}
