//! Levels, and any number as an axis.
