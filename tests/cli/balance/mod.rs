//! Checking, comparing and tuning a whole game.

mod battle_advice;
mod campaign;
mod designing;
mod inexact;
mod moves;
mod patches;
mod tuning;
