// What stands behind the guess: the model's counts, and each source's part in each step.

import { bar, byId, html } from "./dom.js";
import { count, percent, visible } from "./format.js";

/** @param {import("./session.js").Order[]} orders */
export function showOrders(orders) {
  const rows = orders.map(({ order, context, total, words }) => {
    const tokens = order - 1;
    const length = `${tokens} token${tokens === 1 ? "" : "s"} · seen ${count(total)} times`;
    const items = words.map(({ text, seen, share }) =>
      bar("li", share, html("code", {}, text), note(count(seen))),
    );
    return row(
      tokens ? html("code", {}, `${visible(context.trim())} …`) : note("No context"),
      tokens ? length : `${count(total)} tokens`,
      items.length ? html("ol", {}, ...items) : note("No word that fits was seen here."),
    );
  });
  byId("contexts").replaceChildren(...rows);
}

/** @param {import("./session.js").Explanation} explanation */
export function showExplanation({ pieces }) {
  const rows = pieces.map(({ text, probability, chance, sources }) => {
    // A space is in every other step, and its counts say little.
    const supports = sources.filter((support) => support.seen && text.trim());
    return row(
      html("code", {}, html("b", {}, visible(text))),
      `${percent(probability)} in the mixture, ${percent(chance)} once calibrated`,
      html("dl", {}, ...supports.flatMap(describe)),
    );
  });
  byId("explanation").replaceChildren(...rows);
}

/** @param {import("./session.js").Support} support */
function describe({ source, share, context, seen, total }) {
  const where = context ? `times after “${visible(context.trim())}”` : "tokens, in any context";
  return [
    bar("dt", share, html("span", {}, source), note(percent(share))),
    html("dd", { class: "note" }, `${count(seen)} of ${count(total)} ${where}`),
  ];
}

/** @type {(title: Node, aside: string, body: Node) => HTMLElement} */
const row = (title, aside, body) =>
  html("div", { class: "row" }, html("p", {}, title, note(aside)), body);

/** @param {string} text */
const note = (text) => html("span", { class: "note" }, text);
