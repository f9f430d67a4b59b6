//! The part-loadouts of some slots.

/// Ordered by the tie rule. The rank orders a half's item lists by the earliest item that only one has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tie {
    pub cost: i64,
    pub items: u32,
    pub rank: u32,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Point {
    pub tie: Tie,
    /// The number of its set of groups.
    pub held: u32,
    /// Its last link in [`Half::links`], counting from 1.
    pub link: u32,
}

/// Some copies of one item, in a chain of those that a point holds.
#[derive(Clone, Copy)]
pub struct Link {
    pub position: u32,
    pub copies: u32,
    /// As [`Point::link`].
    pub before: u32,
}

pub struct Half {
    /// The schema's digits, and then the items taken from a slot that is not complete.
    pub width: usize,
    /// In order of rank.
    pub points: Vec<Point>,
    pub totals: Vec<i64>,
    pub links: Vec<Link>,
}

impl Half {
    /// One point, with no items that are a choice.
    pub fn new(mut totals: Vec<i64>, cost: i64) -> Self {
        totals.push(0);
        let point = Point { tie: Tie { cost, ..Tie::default() }, ..Point::default() };
        Self { width: totals.len(), points: vec![point], totals, links: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    #[inline]
    pub fn totals_of(&self, point: usize) -> &[i64] {
        &self.totals[point * self.width..][..self.width]
    }

    pub fn positions(&self, point: usize, out: &mut Vec<usize>) {
        let mut link = self.points[point].link;
        while let Some(index) = link.checked_sub(1) {
            let Link { position, copies, before } = self.links[index as usize];
            out.extend(std::iter::repeat_n(position as usize, copies as usize));
            link = before;
        }
    }

    pub fn retain(&mut self, is_kept: &[bool]) {
        let mut kept = 0;
        for index in (0..self.len()).filter(|&index| is_kept[index]) {
            self.totals.copy_within(index * self.width..(index + 1) * self.width, kept * self.width);
            self.points[kept] = self.points[index];
            self.points[kept].tie.rank = kept as u32;
            kept += 1;
        }
        self.points.truncate(kept);
        self.totals.truncate(kept * self.width);
    }
}
