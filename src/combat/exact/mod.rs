//! Exact chances under the best play: [`one_on_one`] by value tables where the rules allow, and otherwise by [`states`].

mod components;
pub mod one_on_one;
pub mod states;
