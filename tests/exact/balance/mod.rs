//! The questions about a whole game, held against exact sweeps.
