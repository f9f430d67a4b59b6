//! The course of a playthrough.

/// One stretch of a route.
#[derive(Debug, Clone, Default)]
pub struct Area {}

/// The areas of a game, in the order played.
#[derive(Debug, Clone, Default)]
pub struct Route {}
