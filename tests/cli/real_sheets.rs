//! Sheets as real games keep them.
