// Keys saved against precision. Positions are percentages, so the chart fits any width.

import { byId, html, svg } from "./dom.js";
import { count } from "./format.js";

/** @typedef {import("./model.js").Curve} Curve */
/** @typedef {Curve["points"][number]} Point */

const SERIES = /** @type {const} */ ([
  ["precision_as_met", "as-met", "precision as met"],
  ["precision", "precision", "precision"],
]);

/**
 * @param {Curve | null} curve
 * @param {number} threshold The point that was measured nearest to it is marked.
 */
export function showCurve(curve, threshold) {
  if (!curve) {
    const command = html("code", {}, "foresay eval FILE --json");
    const option = html("code", {}, "--curve");
    const remedy = ["Run ", command, " on text it has not seen, and pass the result as ", option];
    byId("curve").replaceChildren(
      html("p", { class: "note" }, "This model has not been measured. ", ...remedy, "."),
    );
    return;
  }
  const distance = (/** @type {Point} */ point) => Math.abs(point.threshold - threshold);
  const chosen = curve.points.reduce((best, next) =>
    distance(next) < distance(best) ? next : best,
  );
  byId("curve").replaceChildren(
    html("div", { class: "plot" }, plot(curve.points, chosen)),
    html(
      "p",
      { class: "note" },
      `At threshold ${chosen.threshold.toFixed(2)}: ${chosen.saved.toFixed(1)}% saved`,
      ...SERIES.toReversed().flatMap(([field, style, name]) => [
        ", ",
        html("b", { class: style }, `${chosen[field].toFixed(1)}% ${name}`),
      ]),
      ". “As met” leaves out the places that Tab jumps over.",
    ),
    html("p", { class: "note" }, provenance(curve)),
  );
}

/** @param {Curve} curve */
function provenance({ texts, files, warm }) {
  const learning = warm ? "learning each once it was typed" : "learning nothing";
  return `Measured by typing ${count(texts)} texts from ${files.join(", ")}, ${learning}.`;
}

/**
 * @param {Point[]} points
 * @param {Point} chosen
 */
function plot(points, chosen) {
  const precisions = points.flatMap((point) => SERIES.map(([field]) => point[field]));
  const x = axis(Math.min(...precisions, 95), 100);
  const y = axis(0, Math.max(...points.map((point) => point.saved), 1));
  const across = (/** @type {number} */ value) => `${x.position(value)}%`;
  const up = (/** @type {number} */ value) => `${100 - y.position(value)}%`;

  const grid = [
    ...y.ticks.flatMap((tick) => [
      svg("line", { class: "grid", x1: 0, x2: "100%", y1: up(tick), y2: up(tick) }),
      svg("text", { x: -8, y: up(tick), dy: 4, "text-anchor": "end" }, `${tick}%`),
    ]),
    ...x.ticks.map((tick) =>
      svg("text", { x: across(tick), y: "100%", dy: 18, "text-anchor": "middle" }, `${tick}%`),
    ),
    svg("text", { x: "100%", y: "100%", dy: -6, "text-anchor": "end" }, "precision →"),
  ];
  const series = SERIES.map(([field, style, name]) => {
    const segments = points.map((point, at) => {
      const next = points[at + 1] ?? point;
      const [x1, x2] = [across(point[field]), across(next[field])];
      return svg("line", { x1, x2, y1: up(point.saved), y2: up(next.saved) });
    });
    const dots = points.map((point) => {
      const look = point === chosen ? { r: 5, class: "chosen" } : { r: 2.5, class: "" };
      const title = `threshold ${point.threshold}: ${point.saved.toFixed(1)}% saved, ${point[field].toFixed(1)}% ${name}`;
      const centre = { cx: across(point[field]), cy: up(point.saved) };
      return svg("circle", { ...centre, ...look }, svg("title", {}, title));
    });
    return svg("g", { class: style }, ...segments, ...dots);
  });
  const label = { role: "img", "aria-label": "Keys saved against precision" };
  return svg("svg", label, ...grid, ...series);
}

/**
 * Round ticks that take in two percentages.
 *
 * @param {number} low
 * @param {number} high
 */
function axis(low, high) {
  const step = [1, 2, 5, 10].find((size) => high - low <= 5 * size) ?? 20;
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step),
    position: (/** @type {number} */ value) => (100 * (value / step - first)) / (last - first),
  };
}
