// The requests that session.py answers.

import { exchange } from "./engine.js";

/**
 * @typedef {object} Support
 * @property {string} source
 * @property {number} share
 * @property {string} context
 * @property {number} seen
 * @property {number} total
 *
 * @typedef {{text: string, probability: number, chance: number, sources: Support[]}} Piece
 * @typedef {{guess: string, confidence: number, reason: string, pieces: Piece[]}} Explanation
 *
 * @typedef {{text: string, seen: number, share: number}} Word
 * @typedef {{order: number, context: string, total: number, words: Word[]}} Order
 *
 * @typedef {{before: string, after: string, threshold: number}} Question
 *
 * @typedef {object} Methods Each with its request and its reply.
 * @property {[Question, {text: string, milliseconds: number}]} suggest
 * @property {[Question, {explanation: Explanation, orders: Order[]}]} inspect
 * @property {[{text: string}, {learned: boolean}]} learn
 */

/**
 * @template {keyof Methods} Method
 * @param {Method} method
 * @param {Methods[Method][0]} request
 * @returns {Promise<Methods[Method][1]>}
 */
export async function ask(method, request) {
  const reply = JSON.parse(await exchange(JSON.stringify({ method, ...request })));
  if (reply.error) throw new Error(reply.error);
  return reply;
}
