//! `--set`, `--patch`, `tune` and `check`.
