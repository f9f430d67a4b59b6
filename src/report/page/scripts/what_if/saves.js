// Carrying the page over a save of the game: its parts, and the names and values that the address holds.
/* exported swapParts, followRenames, followEarlierRenames, dropTakenEdits, noticeLostPick */
/* global address, all, byId, fieldOf, listInWords, named, readField, ruleFields, showNotice */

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

/** @typedef {{name: string, traits: string[]}} Traced What is known of a thing besides its name. */
/** @typedef {Record<"boss" | "item" | "member" | "pick", Map<string, string>>} Renames New names by old ones: in edits of each kind, and for the picked boss. */

/** Back may return to an address from before any of these. @type {{at: number, renames: Renames}[]} */
const pastRenames = [];

/** The name that `Imp #2` shares with the first Imp. @param {string} name */
const sharedName = (name) => name.replace(/( #\d+)+$/, "");

/**
 * A thing that is renamed, or renumbered by a namesake above it, is the one that has all its traits. Failing that, one
 * whose name is gone is the newcomer that has most of them, or that stands in its place in a list that is as long.
 * @param {Traced[]} old @param {Traced[]} fresh
 */
function renamesAmong(old, fresh) {
  /** @param {Traced[]} things @param {Traced[]} others */
  const unmatched = (things, others) => things.filter(({ name, traits }) => String(named(others, name)?.traits) !== String(traits));
  /** @type {Map<string, string>} */
  const renames = new Map();
  let comers = unmatched(fresh, old);
  /** @param {Traced} thing @param {Traced[]} fits */
  const take = (thing, fits) => {
    if (fits.length !== 1 || renames.has(thing.name)) return;
    renames.set(thing.name, fits[0].name);
    comers = comers.filter((other) => other !== fits[0]);
  };
  const leavers = unmatched(old, fresh);
  for (const thing of leavers) take(thing, comers.filter(({ traits }) => String(traits) === String(thing.traits)));
  for (const thing of leavers.filter(({ name }) => !named(fresh, name))) {
    const newcomers = comers.filter(({ name }) => !named(old, name));
    take(thing, newcomers.filter(({ traits }) => 2 * traits.filter((trait, index) => trait === thing.traits[index]).length > traits.length));
    take(thing, newcomers.filter((other) => old.length === fresh.length && other === fresh[old.indexOf(thing)]));
  }
  return renames;
}

/** Returns those that the address held. @param {Renames} renames */
function applyRenames(renames) {
  /** @type {Map<string, string>} */
  const followed = new Map();
  /** @param {Map<string, string>} names @param {string} name */
  const renamed = (names, name) => (names.has(name) ? (followed.set(name, names.get(name) ?? name).get(name) ?? name) : name);
  const entries = address.view.entries().map(([key, value]) => {
    const [, kind, field, name] = key.match(/^set\.(boss|item|member)\.([^.]+)\.(.*)$/s) ?? [];
    // A player's stat is changed for a row of the roster, and any other for a foe.
    if (kind) return [`set.${kind}.${field}.${renamed(renames[kind === "item" || kind === "member" ? kind : field.startsWith("player_") ? "pick" : "boss"], name)}`, value];
    return [key, key === "boss" ? renamed(renames.pick, value) : key === "ban" || key === "require" ? renamed(renames.item, value) : value];
  });
  if (followed.size > 0) {
    address.drop(/^/);
    for (const [key, value] of entries) address.set(key, ...address.view.getAll(key), value);
  }
  return followed;
}

/** A boss, a foe, a member or an item that is renamed takes the pick and its edits along. @param {Setup} old @param {Setup} fresh */
function followRenames(old, fresh) {
  /** @param {(setup: Setup) => Fight[]} list */
  const amongFights = (list) => {
    const traced = (/** @type {Setup} */ setup) => list(setup).map(({ name, boss, waves }) => ({ name, traits: [...boss, ...(waves?.flat() ?? [])] }));
    return renamesAmong(traced(old), traced(fresh));
  };
  const [oldItems, freshItems] = [old, fresh].map(({ items }) => items.map(({ name, slot, cost, stats }) => ({ name, traits: [slot, cost, ...stats] })));
  const [oldParty, freshParty] = [old, fresh].map(({ party }) => party.map(({ name, stats, byLevel }) => ({ name, traits: [...stats, JSON.stringify(byLevel)] })));
  const pick = amongFights(({ roster }) => roster);
  const renames = { pick, boss: old.foes.length > 0 ? amongFights(({ foes }) => foes) : pick, item: renamesAmong(oldItems, freshItems), member: renamesAmong(oldParty, freshParty) };
  pastRenames.push({ at: Date.now(), renames });

  const picked = address.view.get("boss");
  const notices = [];
  const followed = [...applyRenames(renames)].map(([from, to]) => `“${from}” is now called “${to}”`);
  if (followed.length > 0) notices.push(`${listInWords(followed)}, and the page has followed.`);
  const [before, after] = [old, fresh].map(({ roster }) => roster.filter(({ name }) => sharedName(name) === sharedName(picked ?? "")).length);
  if (picked && !pick.has(picked) && before !== after && after > 0) {
    notices.push(`The number of bosses called “${sharedName(picked)}” changed, so “${picked}” may now be another one.`);
  }
  if (notices.length > 0) showNotice(notices.join(" "));
}

/** For an address that Back or Forward has brought. */
function followEarlierRenames() {
  const writtenAt = history.state?.writtenAt ?? Infinity;
  for (const { at, renames } of pastRenames) if (at > writtenAt) applyRenames(renames);
}

/** An edit that the files now have is no edit, and must not come back when they change again. @param {Setup} setup */
function dropTakenEdits(setup) {
  const fields = [...address.view.keys().filter((key) => key.startsWith("set.")).map((key) => fieldOf(setup, key)), ...ruleFields(setup)];
  for (const field of fields) if (field && address.view.has(field.key) && readField(field) === field.saved) address.set(field.key);
}

/** @param {Setup} setup */
function noticeLostPick({ roster }) {
  const wanted = address.view.get("boss");
  if (!wanted || named(roster, wanted)) return;
  // As on the command line, a name that several share means the first.
  if (named(roster, `${wanted} #1`)) return address.set("boss", `${wanted} #1`);
  showNotice(`The roster has no “${wanted}”, so the page shows ${roster[0]?.name ?? "a boss from the ranges"}.`);
  address.set("boss", ...roster.slice(0, 1).map(({ name }) => name));
  address.drop(/^(boss|player)\./);
}
