// The best guess, and the confidence and latency at each key.

import { byId, svg } from "./dom.js";
import { milliseconds, percent, visible } from "./format.js";

const KEYS_CHARTED = 40;
const PITCH = 100 / KEYS_CHARTED;

/**
 * @typedef {object} Reading
 * @property {string} guess The ghost if there is one, or else the best guess.
 * @property {number} confidence
 * @property {boolean} shown
 * @property {string} reason Why it is shown, or is not.
 * @property {number} latency Milliseconds in the engine.
 * @property {number} roundTrip Milliseconds from the page to the engine and back.
 */

/** @type {Reading[]} */
const keys = [];

/** @param {Reading} reading */
export function recordKey(reading) {
  keys.push(reading);
  if (keys.length > KEYS_CHARTED) keys.shift();
  byId("latency").textContent = milliseconds(reading.latency);
  byId("round-trip").textContent = `In the engine; ${milliseconds(reading.roundTrip)} round trip.`;
  const slowest = Math.max(1, ...keys.map((key) => key.latency));
  byId("latency-chart").replaceChildren(
    ...keys.map((key, at) => column(at, key.latency / slowest, milliseconds(key.latency))),
  );
}

/**
 * @param {Reading} reading
 * @param {number} threshold
 */
export function showReading(reading, threshold) {
  const { guess, confidence, shown, reason } = reading;
  byId("guess").textContent = visible(guess) || "–";
  byId("confidence").textContent = guess ? percent(confidence) : "–";
  byId("state").textContent = shown ? "shown" : "quiet";
  byId("state").className = shown ? "shown" : "";
  byId("verdict").textContent = reason;
  const level = `${100 * (1 - threshold)}%`;
  byId("confidence-chart").replaceChildren(
    ...keys.map((key, at) => column(at, key.confidence, percent(key.confidence), key.shown)),
    svg("line", { x1: 0, x2: "100%", y1: level, y2: level }),
  );
}

/** @type {(at: number, share: number, title: string, shown?: boolean) => SVGElement} */
function column(at, share, title, shown = false) {
  const height = Math.max(100 * share, 2);
  const box = { x: `${at * PITCH}%`, width: `${0.7 * PITCH}%`, height: `${height}%`, rx: 1 };
  return svg(
    "rect",
    { ...box, y: `${100 - height}%`, class: shown ? "shown" : "" },
    svg("title", {}, title),
  );
}
