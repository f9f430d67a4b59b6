//! The program, run as a user runs it. One test binary, so that it links once.

mod answers;
mod balance;
mod battles;
mod docs;
mod import;
mod interface;
mod pages;
mod sandbox;
mod sheets;
mod shell;
