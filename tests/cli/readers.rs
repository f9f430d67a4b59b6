//! Outputs as other programs read them.
