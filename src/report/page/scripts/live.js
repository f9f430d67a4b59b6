// Talking to `lootsweep serve`: asking the engine, and following the game's files.
/* exported askEngine, followJob, followFiles, pause, Asker, TYPING_PAUSE_MS */
/* global address, readData, refusal, showTrouble, withoutBackticks */

const GLANCE_MS = 400;
/** Typing the next digit within this time saves the engine a question. */
const TYPING_PAUSE_MS = 60;
const UNREACHABLE = "The server does not answer. Start it again, and this page will follow.";

/** @param {number} ms */
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** Asks one question at a time: a new one stops the last, and the same one is not asked twice. */
class Asker {
  asked = "";
  stopper = new AbortController();

  /** Returns whether `question` is new. @param {string} question @param {(signal: AbortSignal) => void} [ask] */
  turnTo(question, ask) {
    if (question === this.asked) return false;
    this.stopper.abort();
    [this.asked, this.stopper] = [question, new AbortController()];
    ask?.(this.stopper.signal);
    return true;
  }
}

/**
 * The reply's JSON. It throws the server's own words if there is no answer.
 * @param {string} path @param {URLSearchParams} query @param {AbortSignal} signal @returns {Promise<any>}
 */
async function askEngine(path, query, signal) {
  const reply = await fetch(`${path}?${query}`, { signal }).catch(() => Promise.reject(new Error(UNREACHABLE)));
  const body = await reply.json();
  signal.throwIfAborted();
  if (reply.ok) return body;
  if (reply.status === 503) return pause(GLANCE_MS).then(() => askEngine(path, query, signal));
  const message = withoutBackticks(body.error);
  if (body.key) Object.assign(refusal, { key: body.key, message });
  throw new Error(message);
}

/**
 * Asks for long work until it is done, and passes on each report of it. The server drops work that nobody asks after.
 * @template Found
 * @param {string} path @param {URLSearchParams} query @param {AbortSignal} signal @param {(job: Job<Found>) => void} onReport
 */
async function followJob(path, query, signal, onReport) {
  for (;;) {
    /** @type {Job<Found>} */
    const job = await askEngine(path, query, signal);
    onReport(job);
    if (job.failure) throw new Error(withoutBackticks(job.failure));
    if (job.isDone) return;
  }
}

/** Calls `onChange` with each new edition of the page. @param {Data} first @param {(data: Data, page: Document) => void} onChange */
async function followFiles({ edition, setup: { identity } }, onChange) {
  for (;;) {
    let trouble = UNREACHABLE;
    let page = null;
    try {
      const state = await (await fetch("/state")).json();
      if (state.error) throw new Error(state.error);
      if (state.edition !== edition) page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
      trouble = state.broken ? `Your last save has an error, so this is the game before it. ${withoutBackticks(state.broken)}` : "";
    } catch {
      // The banner says so, and the next glance tries again.
    }
    showTrouble(trouble);
    if (page) {
      const data = readData(page);
      edition = data.edition;
      if (data.setup.identity !== identity) {
        address.view = new URLSearchParams();
        address.write();
        return location.reload();
      }
      onChange(data, page);
    }
    await pause(GLANCE_MS);
  }
}
