mod duel;
mod error;
mod game;
mod input;
mod limits;
mod loadout;
mod potion;
mod words;
