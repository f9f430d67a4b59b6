// Talking to `lootsweep serve`: asking the engine, and following the game's files.
/* exported askEngine, download, showProgress, followFiles, pause, Asker, TYPING_PAUSE_MS */
/* global address, byId, element, readData, refusal, showNotice, showTrouble, withoutBackticks */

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

/** In the body, since a what-if can be longer than any address. @param {string} path @param {URLSearchParams} body @param {AbortSignal} [signal] @returns {Promise<Response>} */
async function post(path, body, signal) {
  const reply = await fetch(path, { method: "POST", body, signal }).catch(() => Promise.reject(new Error(UNREACHABLE)));
  if (reply.status === 503) return pause(GLANCE_MS).then(() => post(path, body, signal));
  if (!reply.ok) throw new Error(withoutBackticks((await reply.json()).error));
  return reply;
}

/**
 * Asks until the work is done, however long it takes, and passes on each report of it. It throws the server's own words.
 * @template Found
 * @param {string} path @param {URLSearchParams} query @param {AbortSignal} signal @param {(job: Job<Found>) => void} [onReport]
 * @returns {Promise<Found>}
 */
async function askEngine(path, query, signal, onReport) {
  for (;;) {
    /** @type {Job<Found>} */
    const job = await (await post(path, query, signal)).json();
    signal.throwIfAborted();
    if (job.failure) {
      const message = withoutBackticks(job.failure.error);
      if (job.failure.key) Object.assign(refusal, { key: job.failure.key, message });
      throw new Error(message);
    }
    onReport?.(job);
    if (job.isDone && job.found !== null) return job.found;
  }
}

/** Saves a sheet that the server writes for a what-if. @param {string} file @param {URLSearchParams} query */
async function download(file, query) {
  try {
    element("a", { href: URL.createObjectURL(await (await post(`/${file}`, query)).blob()), download: file }).click();
  } catch (error) {
    showNotice(`${file} was not saved: ${/** @type {Error} */ (error).message}`);
  }
}

/** Shows how far a job has come. A search that cannot tell leaves the bar moving. @param {string} id @param {Job<unknown>["progress"]} progress */
function showProgress(id, progress) {
  if (progress && progress[1] > 1) Object.assign(byId(id), { max: progress[1], value: progress[0] });
  else byId(id).removeAttribute("value");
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
        address.drop(/^/);
        address.write();
        return location.reload();
      }
      onChange(data, page);
    }
    await pause(GLANCE_MS);
  }
}
