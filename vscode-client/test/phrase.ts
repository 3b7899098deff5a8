// A phrase that only history can know, so that no test depends on the shipped model. Its last word
// varies, which makes the ghost stop at a trailing space.

import type { Machine } from "./machine";

export const TYPED = "rotate the amber lant";
export const GHOST = "ern very gently ";

/** Low enough for the whole ghost, and high enough for no ending, however the model is tuned. */
export const THRESHOLD = { "foresay.threshold": 0.5 };

const ENDINGS = `today before after while until because again once when near past over under beside
  during since without toward around behind across inside outside through`.split(/\s+/);
export const PROMPTS = ENDINGS.map((ending) => `${TYPED}${GHOST}${ending} sunrise`);

/** Stores the phrase, and turns learning off so that the test's own typing cannot dilute it. */
export function teach(machine: Machine, settings: object = {}): void {
  machine.foresay("learn", machine.write("prompts.txt", PROMPTS.join("\n\n")));
  machine.setSettings({ "foresay.learn": false, ...THRESHOLD, ...settings });
}
