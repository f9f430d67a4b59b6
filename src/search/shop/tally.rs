//! What is kept about a set of loadouts: how many, the cheapest and the dearest.

use crate::search::Pick;

pub const NODE_BITS: u32 = 26;
const NODE: u64 = (1 << NODE_BITS) - 1;
const ITEMS: u64 = u64::MAX << (2 * NODE_BITS);

/// One purchase, ordered by the tie rule: the lowest cost, the fewest items, the earliest in the shop.
///
/// Its items are two nodes, a head and a tail, numbered so that higher means earlier in the shop.
/// A *settled* member has only a tail.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Member {
    /// In millionths; negated in a dearest member, so that the least is always the one to keep.
    cost: i64,
    /// The number of items, then the complements of the head and the tail.
    tie: u64,
}

impl Member {
    const NONE: Self = Self { cost: i64::MAX, tie: u64::MAX };

    /// Its head is the gear and its tail the potions, or it is settled and has only gear.
    #[inline]
    pub fn pick(self, has_potions: bool, is_dearest: bool) -> Pick {
        let parts = if has_potions { [!self.head(), 0, !self.tail()] } else { [!self.tail(), 0, 0] };
        Pick { cost: self.cost, items: (self.tie >> (2 * NODE_BITS)) as u32, parts, is_dearest, find: None }
    }

    /// As `min`, but one wide comparison takes half the instructions of two narrow ones.
    #[inline]
    fn earlier(self, other: Self) -> Self {
        let key = |member: Self| i128::from(member.cost) << 64 | i128::from(member.tie);
        let key = key(self).min(key(other));
        Self { cost: (key >> 64) as i64, tie: key as u64 }
    }

    /// Two single items, in whichever order the shop has them.
    pub fn pair(self, other: Self) -> Self {
        if self.tail() > other.tail() { self.join(other) } else { other.join(self) }
    }

    pub fn head(self) -> u32 {
        (!self.tie >> NODE_BITS & NODE) as u32
    }

    pub fn tail(self) -> u32 {
        (!self.tie & NODE) as u32
    }

    pub fn settle(&mut self, node: u32) {
        self.tie = (self.tie & ITEMS) + (!ITEMS - u64::from(node));
    }

    /// Both must be settled.
    pub fn join(self, back: Self) -> Self {
        let head = (self.tie & NODE) << NODE_BITS;
        Self { cost: self.cost + back.cost, tie: (self.tie & ITEMS) + head + (back.tie & (ITEMS + NODE)) }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Tally {
    /// No count overflows, because the whole shop's was checked first.
    pub count: u128,
    pub cheapest: Member,
    pub dearest: Member,
}

impl Tally {
    /// The cheapest and the dearest, of a tally that has only gear, or only potions.
    #[inline]
    pub fn picks(&self) -> [Pick; 2] {
        [self.cheapest.pick(false, false), self.dearest.pick(false, true)]
    }

    /// No purchases at all. It may be merged, but not joined.
    pub const NONE: Self = Self { count: 0, cheapest: Member::NONE, dearest: Member::NONE };

    pub fn single(cost: i64, items: u32, node: u32) -> Self {
        let mut cheapest = Member { cost, tie: u64::from(items) << (2 * NODE_BITS) };
        cheapest.settle(node);
        Self { count: 1, cheapest, dearest: Member { cost: -cost, ..cheapest } }
    }

    /// Every purchase of `self` together with every one of `back`, whose items come later in the shop.
    #[inline]
    pub fn join(&self, back: &Self) -> Self {
        Self {
            count: self.count * back.count,
            cheapest: self.cheapest.join(back.cheapest),
            dearest: self.dearest.join(back.dearest),
        }
    }

    /// The purchases of either set.
    #[inline]
    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.cheapest = self.cheapest.earlier(other.cheapest);
        self.dearest = self.dearest.earlier(other.dearest);
    }
}
