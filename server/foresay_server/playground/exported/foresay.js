// foresay for any web app, Web Worker or Node program. foresay.d.ts documents it.

import { startPython } from "./python.js";

/** @type {typeof import("./foresay.js").load} */
export async function load(url) {
  const python = await startPython(url);
  const predictor = python.pyimport("foresay").Predictor.load();
  /** @type {(...args: unknown[]) => [string, number]} */
  const suggest = python.runPython(`
from pyodide.ffi import to_js
lambda predictor: lambda *arguments: to_js(predictor.suggest(*arguments))`)(predictor);

  return {
    suggest(text, { threshold, after = "" } = {}) {
      requireString(text, "text");
      requireString(after, "after");
      if (
        threshold != null &&
        !(typeof threshold === "number" && threshold >= 0 && threshold <= 1)
      ) {
        throw new RangeError(`foresay: threshold must be a number from 0 to 1, not ${threshold}`);
      }
      const [ghost, confidence] = suggest(text, after, threshold ?? undefined);
      return { text: ghost, confidence };
    },
    learn(text) {
      requireString(text, "text");
      predictor.learn(text);
    },
  };
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function requireString(value, name) {
  if (typeof value !== "string") {
    throw new TypeError(`foresay: ${name} must be a string, not ${typeof value}`);
  }
}
