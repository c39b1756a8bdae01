//! Counts the moves on a board of up to 64 sites, and builds only those that need a closer look.

use smallvec::SmallVec;

use super::{Atlas, Ward};
use crate::board::Site;
use crate::engine::{Bindings, Draft, Flow, GO_ON, Machine, STOP, Sink};
use crate::ludemes::{Bool, Moves};

struct Census<'g> {
    /// What has to hold after a move, and what is known of that in advance.
    test: Option<(&'g Bool, Option<Ward<'g>>)>,
    /// By the site that they start from: where the moves end.
    ends: [u64; 64],
    count: usize,
    are_distinct: bool,
}

/// How many moves a rule of play has. `None` if it has none, or two that may be the same.
pub fn count_moves<'g>(play: &'g Moves, m: &mut Machine<'g>) -> Option<usize> {
    let (atlas, at) = (m.rules.atlas.as_ref()?, Bindings::NONE);
    (m.equipment().board.len() <= 64).then_some(())?;
    let (moves, test) = match play {
        Moves::Then(moves, _) => return count_moves(moves, m),
        Moves::Afterwards(moves, test) => (&**moves, Some((&**test, Ward::of(test, m, at)))),
        _ => (play, None),
    };
    let mut census = Census {
        test,
        ends: [0; 64],
        count: 0,
        are_distinct: true,
    };
    _ = census.add(moves, atlas, m);
    Some(census.count).filter(|&count| count > 0 && census.are_distinct)
}

impl<'g> Census<'g> {
    fn add(&mut self, rule: &Moves, atlas: &Atlas, m: &mut Machine<'g>) -> Flow {
        let has_rests = atlas.own().owners_with_rests().contains(m.state.turn.mover);
        match rule {
            Moves::Any(rules) => rules.iter().try_for_each(|rule| self.add(rule, atlas, m)),
            Moves::EachPiece(each) if each.is_plain() && !has_rests => self.add_pieces(atlas, m),
            _ => {
                let mut examine = |m: &mut Machine<'g>, draft| self.examine(draft, m);
                rule.generate(m, Bindings::NONE, &mut Sink::new(&mut examine))
            }
        }
    }

    fn add_pieces(&mut self, atlas: &Atlas, m: &mut Machine<'g>) -> Flow {
        let (state, mut doubtful) = (&m.state, SmallVec::<[_; 32]>::new());
        let pieces = state.sites_of(state.turn.mover);
        pieces.for_each_in(&m.equipment().on_board, |from| {
            let row = atlas.own().row(state.at(from).piece, from);
            let is_free = self.passes(|ward| ward.lets_go(from, m));
            atlas.for_each_open(row, state, |path, strand| {
                let is_sure = is_free
                    && strand.is_certain
                    && strand.is_journey(state.at(path.end))
                    && self.passes(|ward| ward.lets_end(path.end, strand.consequences()));
                match is_sure {
                    true => self.note(from, path.end),
                    false => doubtful.push(path),
                }
            });
        });
        doubtful.iter().try_for_each(|path| {
            let found = atlas.follow(path, m, Bindings::NONE);
            let draft = found.map(|found| m.write_out(found));
            draft.map_or(GO_ON, |draft| self.examine(draft, m))
        })
    }

    /// Whether there is no test, or the ward says that it will hold.
    #[inline(always)]
    fn passes(&self, is_spared: impl FnOnce(&Ward) -> bool) -> bool {
        (self.test.as_ref()).is_none_or(|(_, ward)| ward.as_ref().is_some_and(is_spared))
    }

    fn examine(&mut self, draft: Draft, m: &mut Machine<'g>) -> Flow {
        if self.passes(|ward| ward.spares(draft, m))
            || (self.test.iter()).all(|(test, _)| test.holds_after(draft, m, Bindings::NONE))
        {
            self.note(Site(draft.from as u32), Site(draft.to as u32));
        }
        m.discard(draft);
        if self.are_distinct { GO_ON } else { STOP }
    }

    #[inline(always)]
    fn note(&mut self, from: Site, to: Site) {
        let (ends, end) = (&mut self.ends[from.index() % 64], 1 << (to.0 % 64));
        self.are_distinct &= *ends & end == 0;
        *ends |= end;
        self.count += 1;
    }
}
