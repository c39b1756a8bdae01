//! Stones that capture by enclosing, and may be put only where they then have a liberty, as in Go.
//!
//! One look at the groups settles nearly every site. The evaluator tries any others.

use krida_board::Site;

use super::Way;
use super::groups::{Bits, Neighbours};
use crate::compile::{Node, Set, Test};
use crate::engine::{
    Bindings, Consequence, Found, HistoryFlags, Machine, MoveKind, OFF, Piece, Repetition, SiteSet,
};
use crate::ludemes::build::Rule;
use crate::ludemes::{Bool, GroupTest, HistoryTest, Logic, Moves, Recollection};

/// For boards of up to 11 by 11, and of up to 19 by 19.
enum Layout {
    Small(Neighbours<2>),
    Large(Neighbours<6>),
}

pub struct Stones {
    piece: Piece,
    /// With its tests, for the sites that are left to the evaluator.
    rule: Rule<Moves>,
    ends: Node<Set>,
    layout: Layout,
    prey: Vec<Piece>,
    /// Whether a capture is sure to leave a liberty, and to change nothing else.
    only_removes: bool,
    /// Those of the rules round it, outermost first, and then the capture.
    consequences: Vec<Consequence>,
    pub may_pass: bool,
    may_repeat: bool,
}

impl Stones {
    pub fn of(whole: &Rule<Moves>, outer: &[Consequence], m: &mut Machine) -> Option<Self> {
        let (rule, may_repeat) = match &**whole {
            Moves::Afterwards(moves, test) if bans_repeats(test) => (moves, false),
            _ => (whole, true),
        };
        let (rule, may_pass) = match &**rule {
            Moves::Any(rules) => match &rules[..] {
                [placing, pass] | [pass, placing] if matches!(**pass, Moves::Pass) => {
                    (placing, true)
                }
                _ => return None,
            },
            _ => (rule, false),
        };
        let rules = m.rules;
        if let Moves::Afterwards(moves, test) = &**rule
            && let Some(Test::Call(test)) = test.code()
            && let Bool::Group(test) = &**test
            && let GroupTest::Breathes(group) = &**test
            && let Some(way) = group.way_from_last_move()
            && let Moves::Then(add, capture) = &**moves
            && let Moves::Enclose(enclose) = &**rules.consequences.get(capture.0 as usize)?
            && enclose.way_from_last_move() == Some(way)
            && let Some(Way::Add(piece, ends)) = Way::of(add, &[], m)
            && !(rules.is_intricate || rules.equipment.has_large_pieces())
            && !rules.history_flags.contains(HistoryFlags::REMOVALS)
        {
            let (board, prey) = (&rules.equipment.board, enclose.prey_pieces(m)?);
            let small = Neighbours::of(board, way).map(Layout::Small);
            return Some(Self {
                piece,
                rule: whole.clone(),
                ends,
                layout: small.or_else(|| Neighbours::of(board, way).map(Layout::Large))?,
                only_removes: enclose.only_removes() && !prey.contains(&piece),
                prey,
                consequences: [outer, &[*capture]].concat(),
                may_pass,
                may_repeat,
            });
        }
        None
    }

    /// Where a stone may be put, unless this position is not of the usual kind.
    pub fn open_sites(&self, m: &mut Machine) -> Option<SiteSet> {
        match &self.layout {
            Layout::Small(neighbours) => self.open_among(neighbours, m),
            Layout::Large(neighbours) => self.open_among(neighbours, m),
        }
    }

    fn open_among<const WORDS: usize>(
        &self,
        neighbours: &Neighbours<WORDS>,
        m: &mut Machine,
    ) -> Option<SiteSet> {
        let (on_board, mut sites) = (&m.equipment().on_board, self.ends.eval(m, Bindings::NONE));
        let with = |piece| Bits::of(m.state.sites_with(piece).words()) & Bits::of(on_board.words());
        let (empty, own) = (with(Piece::NONE), with(self.piece));
        let prey = (self.prey.iter()).fold(Bits::NONE, |all, &piece| all | with(piece));
        let ends = Bits::of(sites.words());
        (sites.words().len() <= WORDS && ends & !empty == Bits::NONE).then_some(())?;

        // Only where a stone has stood before can a position come again.
        let may_recur = match self.may_repeat {
            true => Bits::NONE,
            false => ends & !Bits::of(m.state.unused_sites()),
        };
        let airy = neighbours.around(empty);
        let closed = ends & !airy;
        let at_stake = if self.only_removes {
            closed | may_recur
        } else {
            ends
        };
        let [breathing, _] = neighbours.by_liberties(own, closed, empty);
        let [_, doomed] = neighbours.by_liberties(prey, at_stake, empty);
        let mut open = ends & (airy | breathing.around | doomed.around);
        let mut doubtful = match self.only_removes {
            true => open & may_recur,
            false => open & (may_recur | doomed.around),
        };
        let test = (doubtful != Bits::NONE).then(|| m.repetition_test());
        while let Some(site) = doubtful.pop() {
            let [_, taken] = neighbours.by_liberties(doomed.stones, Bits::only(site), empty);
            let is_known = self.only_removes || taken.stones == Bits::NONE;
            let is_open = match test.flatten().filter(|_| is_known) {
                Some(test) => !test.would_repeat(self.piece, site, &taken.stones.0, m),
                None => self.rule.has_move(Some(site), m, Bindings::NONE),
            };
            if !is_open {
                open = open & !Bits::only(site);
            }
        }
        sites.keep(&SiteSet::borrowed(&open.0));
        Some(sites)
    }

    /// The move to a site, or else the pass.
    pub fn find<'g>(&'g self, to: Option<Site>, m: &mut Machine<'g>) -> Found<'g> {
        if let Some(to) = to {
            return Found::Placement(self.piece, to, &self.consequences);
        }
        let (pass, outer) = (
            m.draft(m.actions.len(), MoveKind::Pass, OFF, OFF),
            self.consequences.len() - 1,
        );
        Found::Drafted(m.followed_by_all(pass, &self.consequences[..outer]))
    }
}

/// Whether it is what `(no Repeat)` asks of each move.
fn bans_repeats(test: &Bool) -> bool {
    if let Bool::Logic(Logic::Any(parts)) = written(test)
        && let [was_pass, is_new] = &parts[..]
        && let Bool::History(HistoryTest::WasPass) = written(was_pass)
        && let Bool::Logic(Logic::Not(is_repeat)) = written(is_new)
        && let Bool::Recollection(Recollection::Repeat(kind)) = written(is_repeat)
    {
        return *kind == Repetition::default();
    }
    false
}

fn written(test: &Bool) -> &Bool {
    match test {
        Bool::Compiled(compiled) => &compiled.written,
        _ => test,
    }
}
