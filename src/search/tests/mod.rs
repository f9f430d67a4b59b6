//! The strategies against each other and against plain lists, on the tiny halves and caches of a test build.

mod chance;
mod shapes;
