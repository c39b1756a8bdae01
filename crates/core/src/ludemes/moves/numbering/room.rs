//! How many moves there may be at once between each two sites.

use krida_board::Site;

use crate::engine::Draft;

/// No pair gets more numbers than this, and all pairs alike no more than the other.
const MOST_FOR_ONE: u32 = 1024;
const MOST_FOR_ALL: u32 = 16;

/// The sites of a move. Two numbers past the last site stand for none, and for a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ends {
    pub from: u32,
    pub to: u32,
}

impl Ends {
    #[inline]
    pub fn between(from: Site, to: Site) -> Self {
        Self {
            from: from.0,
            to: to.0,
        }
    }

    pub fn nowhere(sites: u32) -> Self {
        Self { from: sites, to: 0 }
    }

    pub fn pass(sites: u32) -> Self {
        Self::nowhere(sites + 1)
    }

    #[inline]
    pub fn of(draft: &Draft, sites: u32) -> Self {
        let (from, to) = (draft.from as u32, draft.to as u32);
        if draft.is_pass() {
            Self::pass(sites)
        } else if from < sites && to < sites {
            Self { from, to }
        } else {
            Self::nowhere(sites)
        }
    }
}

#[derive(Clone, Default)]
pub struct Room {
    /// For every pair of sites.
    pub anywhere: u32,
    /// For some pairs besides, in order.
    pub extra: Vec<(Ends, u32)>,
}

impl Room {
    pub const ANYWHERE: Self = Self {
        anywhere: 1,
        extra: Vec::new(),
    };

    /// For one move on each of these.
    pub fn of(ends: impl IntoIterator<Item = Ends>) -> Self {
        let mut extra = Vec::from_iter(ends.into_iter().map(|ends| (ends, 1)));
        extra.sort_unstable();
        extra.dedup();
        Self { anywhere: 0, extra }
    }

    pub fn times(mut self, factor: usize) -> Self {
        let factor = factor.clamp(1, MOST_FOR_ONE as usize) as u32;
        self.anywhere = (self.anywhere * factor).min(MOST_FOR_ALL);
        for (_, count) in &mut self.extra {
            *count = (*count * factor).min(MOST_FOR_ONE);
        }
        self
    }

    /// For the moves of both together.
    pub fn and(self, other: Self) -> Self {
        Self {
            anywhere: (self.anywhere + other.anywhere).min(MOST_FOR_ALL),
            extra: merged(self.extra, other.extra, |a, b| (a + b).min(MOST_FOR_ONE)),
        }
    }

    /// For those of either one.
    pub fn or(self, other: Self) -> Self {
        Self {
            anywhere: self.anywhere.max(other.anywhere),
            extra: merged(self.extra, other.extra, u32::max),
        }
    }
}

fn merged(
    mut all: Vec<(Ends, u32)>,
    more: Vec<(Ends, u32)>,
    join: fn(u32, u32) -> u32,
) -> Vec<(Ends, u32)> {
    all.extend(more);
    // This sort finds the two runs, and only merges them.
    all.sort();
    all.dedup_by(|later, kept| {
        let is_same = later.0 == kept.0;
        if is_same {
            kept.1 = join(kept.1, later.1);
        }
        is_same
    });
    all
}
