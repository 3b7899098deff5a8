// The prompt box: a plain textarea, over a mirror of its text that draws the ghost.

import { byId } from "./dom.js";

/** @typedef {{before: string, after: string}} Cursor */

export class Prompt {
  #box = /** @type {HTMLTextAreaElement} */ (byId("prompt"));
  #accept = /** @type {HTMLButtonElement} */ (byId("accept"));
  #send = /** @type {HTMLButtonElement} */ (byId("send"));
  #ghost = "";
  #composing = false;
  #listener;

  /** @type {Cursor} */
  cursor = { before: "", after: "" };

  /** Why no ghost may show until the next key, or "". */
  hush = "";

  /**
   * @param {object} listener
   * @param {(typed: boolean) => void} listener.changed The text, the cursor or the hush has changed.
   * @param {(text: string) => void} listener.accepted
   * @param {(text: string) => void} listener.sent
   */
  constructor(listener) {
    this.#listener = listener;
    const box = this.#box;
    box.addEventListener("keydown", (event) => this.#press(event));
    box.addEventListener("input", (event) => {
      const erased = event instanceof InputEvent && /^(delete|history)/.test(event.inputType);
      this.#sync(erased ? "Quiet: no ghost follows a deletion." : "", true);
    });
    box.addEventListener("compositionstart", () => {
      this.#composing = true;
    });
    box.addEventListener("compositionend", () => {
      this.#composing = false;
      this.#sync("", true);
    });
    document.addEventListener("selectionchange", () => this.#followCursor());
    this.#accept.addEventListener("click", () => this.#take(this.#ghost));
    this.#send.addEventListener("click", () => this.#finish());
    for (const button of [this.#accept, this.#send]) {
      // Keeps the focus in the box, and so keeps a phone's keyboard up.
      button.addEventListener("pointerdown", (event) => event.preventDefault());
    }
  }

  /** @param {string} text Replaces what the box holds. */
  write(text) {
    this.#box.value = text;
    this.#box.focus();
    this.#sync("", true);
  }

  /** @param {string} ghost */
  show(ghost) {
    const { before, after } = this.cursor;
    this.#ghost = this.hush ? "" : ghost;
    byId("before").textContent = before;
    byId("ghost").textContent = this.#ghost;
    byId("after").textContent = after;
    // Text after a ghost has to make room for it, which only the mirror's copy can do.
    byId("editor").classList.toggle("mirrored", Boolean(this.#ghost && after));
    this.#accept.disabled = !this.#ghost;
    this.#send.disabled = !this.#box.value.trim();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing || event.shiftKey) return;
    this.#followCursor(); // selectionchange can come after the next key
    const modified = event.ctrlKey || event.altKey || event.metaKey;
    if (event.key === "Enter") this.#finish();
    else if (!this.#ghost) return;
    else if (event.key === "Tab" && !modified) this.#take(this.#ghost);
    else if (event.key === "ArrowRight" && modified) this.#take(firstWord(this.#ghost));
    else if (event.key === "Escape") this.#sync("Quiet: dismissed until the next key.", false);
    else return;
    event.preventDefault();
  }

  /** @param {string} text */
  #take(text) {
    const box = this.#box;
    box.focus();
    // Setting the selection ends the run of typing, so that undo takes back only this.
    box.setSelectionRange(box.selectionStart, box.selectionStart);
    // Deprecated, but no other edit keeps a textarea's undo history.
    document.execCommand("insertText", false, text);
    this.#listener.accepted(text);
  }

  #finish() {
    const text = this.#box.value.trim();
    if (!text) return;
    this.#listener.sent(text);
    this.write("");
  }

  #followCursor() {
    const { selectionStart, selectionEnd } = this.#box;
    const selected = selectionStart !== selectionEnd;
    if (selectionStart !== this.cursor.before.length || selected !== (this.hush === SELECTED)) {
      this.#sync("", false);
    }
  }

  /**
   * @param {string} hush
   * @param {boolean} typed
   */
  #sync(hush, typed) {
    const { value, selectionStart, selectionEnd } = this.#box;
    const before = value.slice(0, selectionStart);
    const shown = this.cursor.before + this.#ghost;
    // What is left of a ghost that is being typed stays up until the next answer comes.
    const along = typed && before.startsWith(this.cursor.before) && shown.startsWith(before);
    this.cursor = { before, after: value.slice(selectionStart) };
    this.hush = hush;
    if (this.#composing) this.hush = "Quiet: the input method has not finished.";
    if (selectionStart !== selectionEnd) this.hush = SELECTED;
    this.show(along ? shown.slice(before.length) : "");
    this.#listener.changed(typed);
  }
}

const SELECTED = "Quiet: text is selected.";

/** @param {string} ghost */
const firstWord = (ghost) => ghost.match(/^\s*\S+/)?.[0] ?? ghost;
