// Wires the prompt box and the slider to the engine, and the engine's answers to the panels.

import { showCurve } from "./curve.js";
import { byId } from "./dom.js";
import { PLACE } from "./engine.js";
import { showExplanation, showOrders } from "./evidence.js";
import { count } from "./format.js";
import { recordKey, showReading } from "./gauges.js";
import { fetchOverview, showSummary } from "./model.js";
import { Prompt } from "./prompt.js";
import { ask } from "./session.js";

const slider = /** @type {HTMLInputElement} */ (byId("threshold"));
const tally = { saved: 0, learned: 0 };
let outdated = false; // something has changed since the last question
let keyed = false; // and a key changed it

// The engine gets one request at a time, in order. Keys typed meanwhile share the next one.
let queue = Promise.resolve();
let waiting = 0;

/** @param {() => Promise<void>} job */
function enqueue(job) {
  waiting += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(job)
    .catch((error) => {
      byId("problem").textContent = error.message;
    })
    .then(() => {
      waiting -= 1;
      document.body.ariaBusy = `${waiting > 0}`;
    });
}

function refreshSoon(typed = false) {
  keyed ||= typed;
  if (!outdated) enqueue(refresh);
  outdated = true;
}

async function refresh() {
  outdated = false;
  const question = { ...prompt.cursor, threshold: slider.valueAsNumber };
  const start = performance.now();
  const ghost = await ask("suggest", question);
  const roundTrip = performance.now() - start;
  if (outdated) return;
  prompt.show(ghost.text);

  // Asked apart, so that the ghost does not wait for it.
  const { explanation, orders } = await ask("inspect", question);
  const reading = {
    ...explanation,
    shown: Boolean(ghost.text) && !prompt.hush,
    reason: prompt.hush || explanation.reason,
    latency: ghost.milliseconds,
    roundTrip,
  };
  if (keyed && question.before) recordKey(reading);
  keyed &&= outdated;
  showReading(reading, question.threshold);
  showOrders(orders);
  showExplanation(explanation);
  byId("problem").textContent = "";
}

function showTally() {
  const { saved, learned } = tally;
  byId("tally").textContent = `Keys saved: ${count(saved)} · Prompts learned: ${count(learned)}`;
}

async function open() {
  byId("status").textContent = "Loading the engine…";
  const { threshold, stored_prompts: stored, summary, curve } = await fetchOverview();
  const followSlider = () => {
    byId("threshold-value").textContent = slider.valueAsNumber.toFixed(2);
    showCurve(curve, slider.valueAsNumber);
    refreshSoon();
  };
  slider.valueAsNumber = threshold;
  slider.disabled = false;
  slider.addEventListener("input", followSlider);
  followSlider();
  showSummary(summary);
  showTally();

  byId("status").textContent = await ask("suggest", { before: "", after: "", threshold }).then(
    () => {
      const history = stored ? `, with your ${count(stored)} stored prompts` : "";
      return `Running ${PLACE}${history}. Nothing you type is stored.`;
    },
    () => "The engine did not start.",
  );
}

enqueue(open);

const prompt = new Prompt({
  changed: refreshSoon,
  accepted(text) {
    tally.saved += [...text].length - 1; // Tab is a key too
    showTally();
  },
  sent(text) {
    enqueue(async () => {
      const { learned } = await ask("learn", { text }).catch((error) => {
        const { before, after } = prompt.cursor;
        prompt.write(`${text}\n${before}${after}`.trim()); // so that it is not lost
        throw error;
      });
      if (learned) tally.learned += 1;
      showTally();
      refreshSoon();
    });
  },
});

for (const example of byId("examples").querySelectorAll("button")) {
  example.addEventListener("click", () => prompt.write(example.textContent));
}
byId("prompt").focus();
