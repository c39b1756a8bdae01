//! Stones that capture by enclosing, and may be put only where they then have a liberty, as in Go.
//!
//! One look at the groups settles every site where nothing is captured. The evaluator tries the few others.

use krida_board::{Direction, Site};
use smallvec::SmallVec;

use super::Way;
use crate::compile::{Node, Set, Test};
use crate::engine::{
    Bindings, Consequence, Found, GO_ON, HistoryFlags, Machine, MoveKind, OFF, Piece, Repetition,
    SiteSet,
};
use crate::ludemes::build::Rule;
use crate::ludemes::{Bool, GroupTest, HistoryTest, Logic, Moves, Recollection};

pub struct Stones {
    pub piece: Piece,
    ends: Node<Set>,
    way: Direction,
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
            return Some(Self {
                piece,
                ends,
                way,
                consequences: [outer, &[*capture]].concat(),
                may_pass,
                may_repeat,
            });
        }
        None
    }

    /// Where a stone may be put, unless this position is not of the usual kind.
    pub fn open_sites(&self, m: &mut Machine) -> Option<SiteSet> {
        let capture = self.consequences.last()?;
        let Moves::Enclose(enclose) = &*m.rules.consequences[capture.0 as usize] else {
            return None;
        };
        let (equipment, ends) = (m.equipment(), self.ends.eval(m, Bindings::NONE));
        let (mut fatal, mut safe) = (equipment.no_sites(), equipment.no_sites());
        self.for_each_group(enclose.prey_sites(m)?, m, |liberties| {
            if liberties.len() == 1 {
                fatal.add(liberties);
            }
        });
        self.for_each_group(m.state.sites_with(self.piece).to_owned(), m, |liberties| {
            if liberties.len() > 1 {
                safe.add(liberties);
            }
        });
        let mut open = equipment.no_sites();
        for site in ends.iter() {
            let is_empty = |&site: &Site| m.state.at(site).is_empty();
            if !is_empty(&site) || !equipment.on_board.contains(site) {
                return None;
            }
            let is_open = match fatal.contains(site) {
                true => is_legal(site, m),
                false => {
                    let neighbours = equipment.board.steps(site, self.way);
                    (safe.contains(site) || neighbours.iter().any(is_empty))
                        && (self.may_repeat || !m.would_repeat(self.piece, site)?)
                }
            };
            if is_open {
                open.insert(site);
            }
        }
        Some(open)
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

    /// Shows the liberties of each group among some stones.
    fn for_each_group(&self, mut stones: SiteSet, m: &Machine, mut show: impl FnMut(&SiteSet)) {
        let (equipment, empty) = (m.equipment(), m.state.sites_with(Piece::NONE));
        let mut waiting = SmallVec::<[Site; 32]>::new();
        while let Some(seed) = stones.first() {
            let mut liberties = equipment.no_sites();
            stones.remove(seed);
            waiting.push(seed);
            while let Some(stone) = waiting.pop() {
                for &neighbour in equipment.board.steps(stone, self.way) {
                    if stones.contains(neighbour) {
                        stones.remove(neighbour);
                        waiting.push(neighbour);
                    } else if empty.contains(neighbour) {
                        liberties.insert(neighbour);
                    }
                }
            }
            show(&liberties);
        }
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
