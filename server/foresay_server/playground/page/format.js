// Numbers and tokens, as the page writes them.

/** @param {number} number */
export const count = (number) => number.toLocaleString("en");

/** @param {number} share From 0 to 1. Rounding never claims that it is either. */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  if (share >= 0.995 && share < 1) return ">99%";
  return `${Math.round(100 * share)}%`;
}

/** @param {number} time A browser's clock ticks in tenths of a millisecond, so this may be 0. */
export const milliseconds = (time) => (time ? `${time.toFixed(time < 1 ? 2 : 1)} ms` : "<0.1 ms");

/** @param {string} text Spaces at its ends, and line breaks, are given a shape. */
export const visible = (text) => text.replace(/^ | $/g, "␣").replaceAll("\n", "↵");
