// Carrying the page over a save of the game: its parts, and the bosses that the address names.
/* exported swapParts, followBosses, noticeLostPick */
/* global address, all, byId, listInWords, showNotice */

/** The markup that each part had when it came, before scripts added to it. */
const partMarkup = new Map(all("[data-follows]").map((part) => [part.id, part.innerHTML]));

/** Takes the parts that differ. While the findings are worked out the old ones stay, dimmed. @param {Document} page */
function swapParts(page) {
  document.title = page.title;
  for (const fresh of all("[data-follows]", page)) {
    const [part, markup] = [byId(fresh.id), fresh.innerHTML];
    part.ariaBusy = fresh.ariaBusy;
    if (fresh.ariaBusy === "true" || partMarkup.get(fresh.id) === markup) continue;
    partMarkup.set(fresh.id, markup);
    const scrolls = all(".chart", part).map((chart) => chart.scrollTop);
    const focused = all(".chart, a", part).findIndex((inner) => inner === document.activeElement);
    part.replaceChildren(...fresh.childNodes);
    all(".chart", part).forEach((chart, index) => (chart.scrollTop = scrolls[index] ?? 0));
    all(".chart, a", part)[focused]?.focus({ preventScroll: true });
  }
}

/** The name that `Imp #2` shares with the first Imp. @param {Fight} fight */
const sharedName = ({ name }) => name.replace(/( #\d+)+$/, "");

/** A boss that is renamed, or renumbered by a namesake above it, takes the pick and its edits along. @param {Setup} old @param {Setup} fresh */
function followBosses(old, fresh) {
  const statsOf = (/** @type {Fight | undefined} */ fight) => String([fight?.boss, fight?.waves]);
  const picked = address.view.get("boss");
  const edits = [...address.view].flatMap(([key, value]) => {
    const [, start, name] = key.match(/^(set\.boss\.[^.]+\.)(.*)$/s) ?? [];
    return start ? [{ key, start, name, value }] : [];
  });
  /** @type {Map<string, string>} */
  const moves = new Map();
  const notices = [];
  for (const fight of old.roster.filter(({ name }) => name === picked || edits.some((edit) => edit.name === name))) {
    if (statsOf(fresh.roster.find(({ name }) => name === fight.name)) === statsOf(fight)) continue;
    const namesakes = (/** @type {Setup} */ { roster }) => roster.filter((other) => sharedName(other) === sharedName(fight)).length;
    const isNewThere = (/** @type {Fight} */ other) => statsOf(old.roster.find(({ name }) => name === other.name)) !== statsOf(other);
    const twins = fresh.roster.filter((other) => statsOf(other) === statsOf(fight) && isNewThere(other));
    if (twins.length === 1) moves.set(fight.name, twins[0].name);
    else if (namesakes(old) !== namesakes(fresh) && namesakes(fresh) > 0) {
      notices.push(`The number of bosses called “${sharedName(fight)}” changed, so “${fight.name}” may now be another one.`);
    }
  }
  const moved = edits.filter(({ name }) => moves.has(name));
  for (const { key } of moved) address.set(key);
  for (const { start, name, value } of moved) address.set(start + moves.get(name), value);
  if (picked !== null && moves.has(picked)) address.set("boss", moves.get(picked) ?? picked);
  if (moves.size > 0) notices.push(`${listInWords([...moves].map(([from, to]) => `“${from}” is now called “${to}”`))}, and the page has followed.`);
  if (notices.length > 0) showNotice(notices.join(" "));
}

/** @param {Setup} setup */
function noticeLostPick({ roster }) {
  const wanted = address.view.get("boss");
  if (!wanted || roster.some(({ name }) => name === wanted)) return;
  // As on the command line, a name that several share means the first.
  if (roster.some(({ name }) => name === `${wanted} #1`)) return address.set("boss", `${wanted} #1`);
  showNotice(`The roster has no “${wanted}”, so the page shows ${roster[0]?.name ?? "a boss from the ranges"}.`);
  address.set("boss", ...roster.slice(0, 1).map(({ name }) => name));
  for (const key of [...address.view.keys()]) if (/^(boss|player)\./.test(key)) address.set(key);
}
