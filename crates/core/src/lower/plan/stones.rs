//! Stones that capture by enclosing, and may be put only where they then have a liberty, as in Go.
//!
//! One look at the groups settles nearly every site. The evaluator tries any others.

use krida_board::Site;

use super::Way;
use super::groups::{Bits, Neighbours};
use crate::compile::{Node, Set, Test};
use crate::engine::{
    Bindings, Consequence, Found, GO_ON, HistoryFlags, Machine, MoveKind, OFF, Piece, Repetition,
    SiteSet,
};
use crate::ludemes::build::Rule;
use crate::ludemes::{Bool, GroupTest, HistoryTest, Logic, Moves, Recollection};

/// For boards of up to 11 by 11, and of up to 19 by 19.
enum Layout {
    Small(Neighbours<2>),
    Large(Neighbours<6>),
}

pub struct Stones {
    pub piece: Piece,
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
    pub fn of(rule: &Rule<Moves>, outer: &[Consequence], m: &mut Machine) -> Option<Self> {
        let (rule, may_repeat) = match &**rule {
            Moves::Afterwards(moves, test) if bans_repeats(test) => (moves, false),
            _ => (rule, true),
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

        let unused = match self.may_repeat {
            true => ends,
            false => Bits::of(m.state.unused_sites()),
        };
        // A stone that has a liberty of its own needs no group, unless it may be a repetition.
        let airy = neighbours.around(empty);
        let is_settled = airy & unused;
        let near_doubt = neighbours.around(ends & !is_settled);
        let (mut safe, mut fatal, mut doomed) = (airy, Bits::NONE, Bits::NONE);
        let (mut own_left, mut prey_left) = (own, prey);
        let near_closed = neighbours.around(ends & !airy);
        while let Some([_, around]) = neighbours.take_group(near_closed, &mut own_left) {
            if (around & empty).has_several() {
                safe = safe | around;
            }
        }
        let at_stake = if self.only_removes { near_doubt } else { prey };
        while let Some([group, around]) = neighbours.take_group(at_stake, &mut prey_left) {
            if !(around & empty).has_several() {
                (fatal, doomed) = (fatal | around, doomed | group);
            }
        }

        let mut open = ends & (safe | fatal);
        let mut doubtful = open
            & if self.only_removes {
                !unused
            } else {
                !unused | fatal
            };
        let test = (doubtful != Bits::NONE)
            .then(|| m.repetition_test())
            .flatten();
        while let Some(site) = doubtful.pop() {
            let (mut left, mut taken) = (doomed, Bits::NONE);
            let next_to_it = neighbours.around(Bits::only(site));
            while let Some([group, _]) = neighbours.take_group(next_to_it, &mut left) {
                taken = taken | group;
            }
            let is_open = match test.filter(|_| self.only_removes || taken == Bits::NONE) {
                Some(test) => !test.would_repeat(self.piece, site, &taken.0, m),
                None => is_legal(site, m),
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

fn is_legal(site: Site, m: &mut Machine) -> bool {
    let found = m.first_move(Some(site), |m, sink| {
        m.generate_play(sink);
        GO_ON
    });
    found.inspect(|&draft| m.discard(draft)).is_some()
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
