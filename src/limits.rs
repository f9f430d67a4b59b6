//! Every limit on input. `docs/limits.md` states them for users.

/// The size of one stat of an item or the player, and of a boss's damage or armor.
pub const STAT: i64 = 1_000_000_000;
/// The size of a loadout's summed bonuses to one stat.
pub const BONUS_TOTAL: i64 = 2_000_000_000;
pub const BOSS_HP: i64 = 1_000_000_000_000_000;
/// Stats that a game's formulas read.
pub const STATS: usize = 64;
/// In a battle, where most are counters that any one boss leaves alone.
pub const BATTLE_STATS: usize = 1_024;
/// The damage of one turn.
pub const HIT: i64 = 1_000_000_000_000_000_000;
/// A reach before potions, which may stretch it a hundred million times.
pub const REACH: i128 = 10_i128.pow(30);
/// A cost, a table value, or a total of them: its millionths must fit `i64`.
pub const AMOUNT: i64 = 9_000_000_000_000;

/// A budget, a score or a mean number of turns: with six places it must fit a column of 18 digits.
pub const FIGURE: u64 = 1_000_000_000_000;

pub const FORMULA_LENGTH: usize = 10_000;
pub const FORMULA_DEPTH: usize = 50;
pub const FORMULA_STEPS: usize = 200;
pub const EXPONENT: u64 = 10_000;
/// The numerator or the denominator of any value in a formula.
pub const NUMBER_BITS: u64 = 16_384;
/// The values that a roll, or any part of a formula, can have.
pub const OUTCOMES: usize = 1_000_000;
/// Pairs of values that one use of a formula may weigh: a fraction of a second.
pub const ROLL_PAIRS: usize = 4_000_000;
/// Turns that are worked out one by one in a fight with chance.
pub const TURNS: usize = 100_000;
/// How many totals of damage a fight with chance may have to tell apart after one number of turns.
pub const DAMAGE_TOTALS: usize = 1 << 23;

/// A plan names the player's move in a byte.
pub const MOVES: usize = 250;
/// An imported game lists the moves of every enemy.
pub const BOSS_MOVES: usize = 5_000;

/// Members in one fight, and in a party from which each fight names its own.
pub const MEMBERS: usize = 8;
pub const ROSTERED_MEMBERS: usize = 64;
/// Runs of one move's effect on one target.
pub const TIMES: u32 = 100;
/// Rows of tactics.
pub const TACTICS: usize = 1_000;
/// Moves in one turn, past which an `again` is taken never to stop.
pub const MOVES_IN_TURN: u32 = 1_000;
/// A simulated fight that is still going after this many rounds is a loss.
pub const ROUNDS: u32 = 1_000;

/// The work that one boss may take at an effort of 1, in terms that a value table adds up: about ten seconds of one core.
pub const BOSS_TERMS: u64 = 30_000_000_000;

/// Foes in one encounter.
pub const FOES: usize = 32;
/// States of one battle with chance: both sides' hp, times the places and counters that it can come to.
pub const BATTLE_STATES: u64 = 1_000_000_000;
/// Those places and counters alone.
pub const BATTLE_NODES: u64 = 300_000;
/// Outcomes of all its states, to add up: about half a minute's work.
pub const BATTLE_TERMS: u64 = 100_000_000_000;
/// Outcomes that lead round in cycles, at up to 32 bytes each.
pub const BATTLE_LINKS: u64 = 25_000_000;
/// The chances that are held at once.
pub const BATTLE_BYTES: u64 = 1_400 << 20;
/// Outcomes that are weighed in exact numbers, for one turn and for a whole battle: a few seconds.
pub const BATTLE_TURN_OUTCOMES: u64 = 2_000_000;
pub const BATTLE_OUTCOMES: u64 = 6_000_000;
/// States of a fight that is solved state by state, at about 120 bytes each.
pub const GRAPH_NODES: usize = 4_000_000;
/// Classes that are listed for a battle. A larger shop needs directions.
pub const BATTLE_CLASSES: usize = 200_000;

pub const SHOP_ITEMS: usize = 100_000;
pub const SLOTS: usize = 1_000;
/// Items and potions in one loadout: the tie-break key has 12 bits for the number.
pub const LOADOUT_ITEMS: usize = 4_000;
/// At 64 bytes each, two generations of classes fit under 2 GiB.
pub const CLASSES: usize = 12_000_000;
/// Pairs of classes that one step of a fold may combine: about half a minute's work.
pub const FOLD_PAIRS: u64 = 4_000_000_000;
/// The totals of all stats that items change, packed side by side.
pub const KEY_BITS: u32 = 750;
/// Part-loadouts that the pruned search weighs in one step of building a half, and in the last.
pub const HALF_CANDIDATES: [usize; 2] = [12_000_000, 18_000_000];
/// Pairs of nodes that one pruned search may look at: a few seconds.
pub const SEARCH_PAIRS: u64 = 20_000_000;
/// Part-loadouts in each half of a bounded search's sample, and boxes of totals that it looks at for a floor.
pub const SAMPLE_POINTS: usize = 1_500;
pub const FLOOR_BOXES: u64 = 1_000_000;
/// Rows of `best`.
pub const TOP: usize = 1_000;
/// Distinct stages at which items go on sale.
pub const STAGES: usize = 1_000;

/// An attack's colours are the bits of a `u64`.
pub const COLORS: usize = 64;
/// Potions of one colour in a plan.
pub const PLAN_POTIONS: u32 = 1_000_000_000;
/// Steps of the search for one plan: about two seconds' work. Most plans take under a thousand.
pub const PLAN_STEPS: usize = 500_000;
/// A plan of no more potions than this has so few states that it may take any number of steps.
pub const SMALL_PLAN_POTIONS: u64 = 20_000;
/// Potions of one colour in a sweep.
pub const SWEEP_POTIONS: u32 = 1_000_000;
pub const LATTICE_BYTES: u128 = 1 << 30;
/// Sorted inventories that a potion shop may offer.
pub const STOCK_SHAPES: u128 = 500_000;

/// Inventories for sale, where loadouts are ranked.
pub const RANKED_INVENTORIES: u128 = 2_000_000;

pub const SWEEP_ROWS: u128 = 1_000_000_000_000_000_000;
pub const RANGE_PARTS: usize = 10_000;
/// Values that must be listed one by one where stepped ranges overlap.
pub const RANGE_OVERLAP: usize = 1_000_000;
pub const THREADS: usize = 1_024;

pub const FILE_BYTES: u64 = 32 << 20;
/// Parsed TOML takes many times its size in memory.
pub const GAME_FILE_BYTES: u64 = 8 << 20;
pub const UNPACKED_BYTES: u64 = 128 << 20;
pub const SHEET_CELLS: usize = 5_000_000;
/// Far past any spreadsheet's last column.
pub const WORKBOOK_COLUMNS: u32 = 1 << 20;
pub const JSON_COLUMNS: u32 = 16_384;
/// A dotted column's name. It bounds the nesting too, each level of which is parsed again.
pub const JSON_NAME_BYTES: usize = 200;

/// Aligned text is held in memory until the widths are known.
pub const TEXT_ROWS: u128 = 1_000_000;
pub const TEXT_BYTES: usize = 256 << 20;
/// A worksheet's rows, less the header.
pub const XLSX_ROWS: u128 = 1_048_575;
pub const XLSX_CELL_CHARS: usize = 32_767;

/// A report's `bosses.csv`: about 2 GB. A larger sweep is a job for `sweep bosses`.
pub const REPORT_BOSS_ROWS: u128 = 20_000_000;
/// A report's table that nobody asked for by its size stays small enough for a spreadsheet.
pub const REPORT_UNASKED_ROWS: u128 = 1_000_000;
/// Bosses, and items, that a page lists.
pub const PAGE_ROWS: usize = 5_000;
/// Answers that a page holds for its ranges, and for hp values near those of its roster, at about 30 bytes each.
pub const PAGE_GRID_ANSWERS: u64 = 30_000;
pub const PAGE_ROSTER_ANSWERS: u64 = 16_000;
/// Values of one stat, other than hp, in a page's ranges.
pub const PAGE_STAT_VALUES: u64 = 200;
/// Bosses of a roster for which a written page holds chance against cost.
pub const PAGE_CURVES: usize = 300;

/// A request to `serve`, with its headers. It has no body.
pub const REQUEST_BYTES: usize = 32 << 10;
/// The body of a POST to `serve`: a what-if that changes several values of every listed boss.
pub const REQUEST_BODY_BYTES: usize = 8 << 20;
/// For a request to arrive, and for its reply to be taken.
pub const REQUEST_SECONDS: u64 = 10;
pub const CONNECTIONS: usize = 64;
/// Questions that `serve` works on at once.
pub const QUESTIONS: usize = 8;
