//! The pairs that a walk has yet to look at.

use std::collections::BinaryHeap;

pub enum Waiting<P> {
    /// The greatest comes first.
    ByPromise(BinaryHeap<P>),
    /// The latest comes first. Few wait, and each is much like the last, so what its bound needs is still in the cache.
    DepthFirst(Vec<P>),
}

impl<P: Ord> Waiting<P> {
    pub fn new(is_depth_first: bool) -> Self {
        if is_depth_first { Self::DepthFirst(Vec::new()) } else { Self::ByPromise(BinaryHeap::new()) }
    }

    #[inline]
    pub fn push(&mut self, pair: P) {
        match self {
            Self::ByPromise(heap) => heap.push(pair),
            Self::DepthFirst(stack) => stack.push(pair),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<P> {
        match self {
            Self::ByPromise(heap) => heap.pop(),
            Self::DepthFirst(stack) => stack.pop(),
        }
    }

    /// Whether `pair`, if it were pushed, would have to wait for another.
    #[inline]
    pub fn has_one_before(&self, pair: &P) -> bool {
        matches!(self, Self::ByPromise(heap) if heap.peek().is_some_and(|other| other > pair))
    }
}
