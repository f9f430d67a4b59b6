// Talking to `lootsweep serve`: asking the engine, and following the game's files.
/* exported askEngine, followFiles */
/* global all, byId, readData, show */

const GLANCE_MS = 400;
const UNREACHABLE = "The server does not answer. Start `lootsweep serve` again, and this page will follow.";

/**
 * The reply's JSON. It throws the server's own words if there is no answer.
 * @param {string} path @param {Setup} setup @param {Question} question @param {AbortSignal} signal
 */
async function askEngine(path, setup, { boss, player, changes }, signal) {
  const query = new URLSearchParams(changes);
  setup.bossStats.forEach((stat, index) => boss[index] !== "" && query.append(`boss.${stat}`, boss[index]));
  setup.playerStats.forEach((stat, index) => query.append(`player.${stat}`, player[index]));
  const reply = await fetch(`${path}?${query}`, { signal }).catch(() => Promise.reject(new Error(UNREACHABLE)));
  const body = await reply.json();
  if (!reply.ok) throw new Error(body.error);
  return body;
}

/** Swaps in each new edition of the page, and then calls `onChange`. @param {string | null} edition @param {(data: Data) => void} onChange */
async function followFiles(edition, onChange) {
  for (;;) {
    let trouble = UNREACHABLE;
    let fresh = null;
    try {
      const state = await (await fetch("/state")).json();
      if (state.error) throw new Error(state.error);
      if (state.edition !== edition) {
        const page = new DOMParser().parseFromString(await (await fetch("/")).text(), "text/html");
        fresh = { page, data: readData(page) };
      }
      trouble = state.broken ? `This is the last game that loaded. The saved one has an error: ${state.broken}` : "";
    } catch {
      // The banner says so, and the next glance tries again.
    }
    if (byId("trouble").textContent !== trouble) show("trouble", trouble);
    if (fresh) {
      for (const part of all("[data-follows]", fresh.page)) byId(part.id).replaceWith(part);
      edition = fresh.data.edition;
      onChange(fresh.data);
    }
    await new Promise((resume) => setTimeout(resume, GLANCE_MS));
  }
}
