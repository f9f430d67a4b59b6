//! Every public item of version 0.1, with the signature and the traits that it had. Never edit a line to make it pass.

use lootsweep::{Attack, Boss, Bosses, Decimal, Error, Fight, Format, Game, GameFile};
use lootsweep::{Inventories, Outcome, Plan, Potions, Query, Solver};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

type Result<T> = std::result::Result<T, Error>;

#[test]
fn signatures() {
    let _: fn() -> ExitCode = lootsweep::run_command_line;
    let _: fn(&Error) -> bool = Error::is_closed_pipe;
    let _: fn(Decimal) -> f64 = Decimal::to_f64;
    let _: fn(i64, i64, i64) -> Result<Boss> = Boss::new;
    let _: fn(&str, &str, &str) -> Result<Bosses> = Bosses::grid;
    let _: fn(Bosses, &str) -> Result<Bosses> = Bosses::with_player_hp;
    let _: fn() -> Game = Game::classic;
    let _: fn(Game, i64, i64, i64) -> Result<Game> = Game::with_player;
    let _: fn(Game, &str) -> Result<Game> = Game::with_hit;
    let _: fn(&'static str) -> Result<GameFile> = GameFile::open;
    let _: fn(&mut GameFile) -> Result<Game> = GameFile::game;
    let _: fn(&mut GameFile) -> Result<Bosses> = GameFile::bosses;
    let _: fn(&GameFile) -> &[String] = GameFile::notes;
    let _: fn(&Game) -> Result<Solver> = Solver::new;
    let _: fn(&Solver, Boss) -> Result<Outcome> = Solver::fight;
    let _: [fn(&Outcome) -> Option<u128>; 2] = [Outcome::wins, Outcome::losses];
    let _: [fn(&Outcome) -> Option<&Fight>; 2] = [Outcome::cheapest_win, Outcome::dearest_loss];
    let _: fn(&Fight) -> Decimal = Fight::cost;
    let _: fn(&Fight) -> &str = Fight::loadout;
    let _: [fn(&Fight) -> i64; 2] = [Fight::turns, Fight::hp_left];
    let _: fn() -> Potions = Potions::classic;
    let _: fn(Vec<String>, Vec<Decimal>) -> Result<Potions> = Potions::new;
    let _: fn(Potions) -> Potions = Potions::minimizing;
    let _: fn(&Potions, &[u32]) -> Result<Plan> = Potions::plan;
    let _: [fn(&Plan) -> Decimal; 2] = [Plan::total, Plan::greedy_total];
    let _: fn(&Plan) -> &[Attack] = Plan::attacks;
    let _: fn(&Attack) -> u32 = Attack::times;
    let _: fn(&Attack) -> &[String] = Attack::colors;
    let _: fn(&Attack) -> Decimal = Attack::damage;
    let _: fn(u32) -> Inventories = Inventories::up_to;
    let _: fn(Inventories, u32) -> Inventories = Inventories::max_total;
    let _: fn(Inventories) -> Inventories = Inventories::sorted;
}

#[test]
fn traits() {
    fn shared<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn cloned<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn plain<T: Copy + Eq>() {}
    fn copied<T: Copy>() {}
    fn defaulted<T: Default>() {}
    fn number<T: Ord + Hash + Display + From<u32> + FromStr<Err = Error>>() {}
    fn error<T: std::error::Error + 'static>() {}

    let _ = [shared::<Solver>, shared::<GameFile>];
    let _ = [cloned::<Attack>, cloned::<Boss>, cloned::<Bosses>, cloned::<Decimal>, cloned::<Error>];
    let _ = [cloned::<Fight>, cloned::<Format>, cloned::<Game>, cloned::<Inventories>, cloned::<Outcome>];
    let _ = [cloned::<Plan>, cloned::<Potions>, cloned::<Query>];
    let _ = [plain::<Boss>, plain::<Decimal>, plain::<Format>, copied::<Inventories>];
    let _ =
        [defaulted::<Bosses>, defaulted::<Decimal>, defaulted::<GameFile>, number::<Decimal>, error::<Error>];
}

#[test]
fn queries_keep_their_columns_and_formats() -> Result<()> {
    let (game, potions, bosses) =
        (Game::classic(), Potions::classic(), Bosses::grid("100..103:3", "9", "2")?);
    let (solver, weaker) = (Solver::new(&game)?, Solver::new(&game.clone().with_player(50, 0, 0)?)?);
    let answers = "wins,losses,min_win_cost,min_win_loadout,max_loss_cost,max_loss_loadout";
    let sides = "old_min_win_cost,old_min_win_loadout,old_max_loss_cost,old_max_loss_loadout,\
        new_min_win_cost,new_min_win_loadout,new_max_loss_cost,new_max_loss_loadout";
    let attacks = "attacks_of_1,attacks_of_2,attacks_of_3,attacks_of_4,attacks_of_5";
    let cases: [(Query, String); 7] = [
        (Query::bosses(&solver, &bosses), format!("player_hp,boss_armor,boss_damage,boss_hp,{answers}")),
        (
            Query::compact_bosses(&solver, &bosses),
            format!("player_hp,boss_armor,boss_damage,boss_hp_from,boss_hp_to,{answers}"),
        ),
        (
            Query::potions(&potions, Inventories::up_to(1)),
            format!("red,blue,green,yellow,gray,potions,damage,greedy_damage,{attacks},plan"),
        ),
        (Query::loadouts(&game), "cost,damage,armor,hp,loadout".into()),
        (
            Query::frontier(&solver, Boss::new(100, 8, 2)?),
            "cost,turns,hp_left,damage,armor,hp,loadout".into(),
        ),
        (
            Query::items(&solver, &bosses),
            "slot,item,cost,best_for,needed_for,only_way_for,break_even_cost,dominated_by,verdict,doubt"
                .into(),
        ),
        (Query::diff(&solver, &weaker, &bosses), format!("boss_armor,boss_damage,boss_hp,change,{sides}")),
    ];
    for (query, header) in cases {
        let mut csv = Vec::new();
        query.write(Format::Csv, &mut csv)?;
        let (csv, rows): (String, u128) = (String::from_utf8(csv).unwrap(), query.count_rows()?);
        assert_eq!((csv.lines().next(), csv.lines().count() as u128), (Some(&*header), rows + 1));
    }
    let query = Query::bosses(&solver, &bosses).columns(["min_win_cost"]);
    for (format, opening) in [
        (Format::Text, "min_win_cost\n         111\n"),
        (Format::Csv, "min_win_cost\n111\n121\n"),
        (Format::Tsv, "min_win_cost\n111\n121\n"),
        (Format::Json, "["),
        (Format::JsonLines, "{\"min_win_cost\":111}\n"),
        (Format::Xlsx, "PK"),
        (Format::Parquet, "PAR1"),
    ] {
        let mut bytes = Vec::new();
        query.write(format, &mut bytes)?;
        assert!(bytes.starts_with(opening.as_bytes()), "{format:?}");
    }
    Ok(())
}
