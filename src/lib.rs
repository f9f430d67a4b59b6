mod duel;
mod error;
mod game;
mod limits;
mod loadout;
mod potion;
mod words;
