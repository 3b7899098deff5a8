// The one part of the page that differs: served/ and exported/ each hold an engine.js.

/** Where the engine runs, to finish the sentence "Running …". */
export const PLACE: string;

/** Takes one JSON request to `Session.answer`, and brings back its JSON reply. */
export function exchange(request: string): Promise<string>;
