export interface Suggestion {
  /** What to show after the cursor. Empty when foresay is quiet. */
  text: string;
  /** The chance, from 0 to 1, that all of `text` is right. */
  confidence: number;
}

export interface SuggestOptions {
  /** The least confidence worth showing, from 0 to 1. The default is the library's. */
  threshold?: number;
  /** The text after the cursor, so that the ghost does not repeat it. */
  after?: string;
}

export interface Predictor {
  /** The ghost for a cursor at the end of `text`. */
  suggest(text: string, options?: SuggestOptions): Suggestion;
  /** Adds a finished text to the history, in memory and without its secret lines. */
  learn(text: string): void;
}

/**
 * Starts the engine, with an empty history.
 *
 * @param url The exported folder: a URL or, in Node, also a path. The default is this module's.
 */
export function load(url?: string | URL): Promise<Predictor>;
