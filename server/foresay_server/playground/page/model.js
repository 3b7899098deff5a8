// The summary of the model, from the overview.json that overview.py writes.

import { bar, byId, html } from "./dom.js";
import { count } from "./format.js";

/**
 * @typedef {object} Summary
 * @property {number} bytes
 * @property {number} order
 * @property {number} words
 * @property {{name: string, tokens: number, ngrams: number[]}[]} tables The general one first.
 * @property {{characters: number}[]} sources
 * @property {{text: string, count: number}[][]} commonest For each length from 1.
 *
 * @typedef {object} Curve
 * @property {string[]} files
 * @property {number} texts
 * @property {boolean} warm
 * @property {Record<"threshold" | "saved" | "precision" | "precision_as_met", number>[]} points
 *
 * @typedef {{threshold: number, stored_prompts: number, summary: Summary, curve: Curve | null}} Overview
 */

/** @returns {Promise<Overview>} */
export async function fetchOverview() {
  const response = await fetch("overview.json");
  if (!response.ok) throw new Error(`Cannot load overview.json: HTTP ${response.status}.`);
  return response.json();
}

/** @param {Summary} summary */
export function showSummary({ bytes, order, words, tables, sources, commonest: [top = []] }) {
  const facts = {
    words: count(words),
    "n-grams": count(sum(tables.flatMap((table) => table.ngrams))),
    "longest n-gram": `${order} token${order === 1 ? "" : "s"}`,
    "characters of text": count(sum(sources.map((source) => source.characters))),
    "on disk": bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`,
  };
  byId("facts").replaceChildren(
    ...Object.entries(facts).map(([name, value]) =>
      html("div", {}, html("dt", { class: "note" }, name), html("dd", {}, value)),
    ),
  );
  const most = Math.max(...top.map((word) => word.count));
  byId("commonest").replaceChildren(
    ...top.map((word) =>
      html(
        "li",
        {},
        html("code", {}, word.text),
        bar("span", word.count / most),
        html("span", { class: "note" }, count(word.count)),
      ),
    ),
  );
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
