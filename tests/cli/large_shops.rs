//! Shops of ordinary size with chance, and the bounded search.
