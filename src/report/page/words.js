// Numbers and commands, as people read and type them.
/* exported grouped, percent, chanceInWords, plainNumber, commandLine */

/** Groups the digits as text, so that nothing is rounded. @param {string | number} number */
const grouped = (number) => String(number).replace(/^-?\d+(?=$|\.)/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

/** @param {string} part @param {string} whole */
function percent(part, whole) {
  const share = (100 * Number(part)) / Number(whole);
  if (part === "0") return "0%";
  if (part === whole) return "100%";
  if (share < 0.1) return "under 0.1%";
  return share >= 99.9 ? "over 99.9%" : `${share.toFixed(1)}%`;
}

/** With all of its six places. @param {string} chance */
const chanceInWords = (chance) => `${Number((100 * Number(chance)).toFixed(4))}%`;

/** `+007.50` as `7.5`, and `1,200` as `1200`. Anything else is only trimmed. @param {string} typed */
function plainNumber(typed) {
  const text = typed.trim();
  const ungrouped = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(",", "") : text;
  const parts = ungrouped.match(/^([+-]?)(?=\.?\d)0*(\d*)(?:\.(\d*?)0*)?$/);
  if (!parts) return text;
  const digits = (parts[2] || "0") + (parts[3] ? `.${parts[3]}` : "");
  return parts[1] === "-" && digits !== "0" ? `-${digits}` : digits;
}

/** A line that a shell takes as these words. @param {string[]} words @param {[string, string | null][]} flags */
function commandLine(words, flags) {
  /** @param {string} word */
  const quoted = (word) => (/^[\w.,:=+%/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  const written = flags.map(([name, value]) => {
    if (value === null) return `--${name}`;
    return `--${name}${value.startsWith("-") ? "=" : " "}${quoted(value)}`;
  });
  return ["lootsweep", ...words.map(quoted), ...written].join(" ");
}
