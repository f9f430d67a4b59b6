//! Checking, comparing and tuning a whole game.

mod battle_advice;
mod designing;
mod patches;
