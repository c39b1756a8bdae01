//! The legal moves of a position, for a caller who will play one and only count the others.

use krida_board::Site;
use krida_syntax::diagnostic::Diagnostic;

use super::{Draft, Found, GO_ON, Machine, MoveList, STOP, Sink};
use crate::lower::{Plan, outline_moves};
use crate::ludemes::moves::Ends;

/// Only the sites of each move, where those can be had without building it, or else the whole list.
/// Either way the moves are in the list's order.
#[derive(Default)]
pub struct Outline {
    source: Source,
    /// No two are alike. A pass is [`Ends::pass`].
    ends: Vec<Ends>,
    list: MoveList,
}

/// What has found the moves, and so can build one of them.
#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    #[default]
    List,
    Census,
    /// With the rank of the alternative that has them.
    Plan(usize),
}

impl Outline {
    /// The moves, unless it has only their sites.
    #[inline]
    pub fn whole(&self) -> Option<&MoveList> {
        (self.source == Source::List).then_some(&self.list)
    }

    /// Their sites, unless it has them whole.
    #[inline]
    pub fn ends(&self) -> &[Ends] {
        &self.ends
    }

    /// As `clone_from`, in the buffers that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.source = other.source;
        self.ends.clone_from(&other.ends);
        self.list.copy_from(&other.list);
    }

    /// How many moves it holds, and how many actions.
    #[inline]
    pub fn size(&self) -> [usize; 2] {
        match self.whole() {
            Some(list) => list.size(),
            None => [self.ends.len(), 0],
        }
    }

    /// Makes room for an outline of this size.
    pub fn reserve(&mut self, size: [usize; 2]) {
        self.ends.reserve(size[0].saturating_sub(self.ends.len()));
        self.list.reserve(size);
    }
}

impl<'g> Machine<'g> {
    /// Where there are secrets the moves are always whole, since players are shown more than their sites.
    pub fn outline(&mut self, outline: &mut Outline) -> Result<(), Diagnostic> {
        let ends = &mut outline.ends;
        ends.clear();
        let source = self.survey(|play, m| {
            if m.rules.has_secrets {
                return None;
            }
            if let Some(rank) = m.movers_plan().and_then(|plan| plan.outline(m, ends)) {
                return Some(Source::Plan(rank));
            }
            ends.clear();
            outline_moves(play, m, ends).map(|()| Source::Census)
        })?;
        outline.source = source.unwrap_or(Source::List);
        match source {
            Some(_) => Ok(()),
            None => self.list(&mut outline.list),
        }
    }

    /// Plays a move of an outline that was made in this position.
    #[inline]
    pub fn play_from(&mut self, outline: &Outline, index: usize) -> Result<(), Diagnostic> {
        if let Some(list) = outline.whole() {
            return self.play_listed(list.get(index));
        }
        let ends = outline.ends[index];
        self.actions.clear();
        let found = match (outline.source, self.movers_plan()) {
            (Source::Plan(rank), Some(plan)) => plan.find(rank, ends, self),
            _ => None,
        };
        let found = match found {
            Some(found) => found,
            None => Found::Drafted(self.move_between(ends)?),
        };
        if let Found::Drafted(draft) = found {
            self.settle(draft);
        }
        self.play_found(found)
    }

    #[inline]
    fn movers_plan(&self) -> Option<&'g Plan> {
        let mover = self.state.turn.mover;
        self.rules.phase_of(&self.state, mover).plan(mover)
    }

    /// Has the evaluator build the one move that joins two sites.
    fn move_between(&mut self, ends: Ends) -> Result<Draft, Diagnostic> {
        let (sites, mut found) = (self.equipment().capacity as u32, None);
        let mut look = |m: &mut Self, draft: Draft| {
            if Ends::of(&draft, sites) == ends {
                found = Some(draft);
                return STOP;
            }
            m.discard(draft);
            GO_ON
        };
        self.generate_play(&mut Sink::aimed(Some(Site(ends.to)), &mut look));
        let lost = || Diagnostic::error("no-move", "the rules no longer yield the same moves");
        self.finish(found)?.ok_or_else(lost)
    }
}
