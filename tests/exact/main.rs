//! The library's answers, held against an oracle that shares no code with it.

mod balance;
mod battles;
mod chance;
mod edges;
mod library;
mod long_fights;
mod oracle;
mod parties;
mod pruning;
mod repeats;
mod tables;
mod threads;
