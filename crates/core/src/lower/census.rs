//! Counts the moves on a board of up to 64 sites, and builds only those that need a closer look.

use krida_board::Site;

use super::beams::{Beams, Terrain};
use super::pairs::Pairs;
use super::{MoveTable, PinMask};
use crate::engine::{Bindings, Draft, Flow, GO_ON, Machine, Sink, ones};
use crate::ludemes::moves::Ends;
use crate::ludemes::{Bool, Moves};

/// A rule of play in one position, with what is known of it in advance.
struct Survey<'g> {
    moves: &'g Moves,
    move_table: &'g MoveTable,
    beams: &'g Beams,
    /// What has to hold after a move.
    test: Option<(&'g Bool, Option<PinMask<'g>>)>,
    /// The sites from and to which a journey has to be tried, to know that.
    exposed: u64,
}

struct Census<'g> {
    survey: Survey<'g>,
    pairs: Pairs,
    count: u32,
    all_have_sites: bool,
}

/// How many moves a rule of play has. `None` if it has none, or two that may be the same.
pub fn count_moves<'g>(play: &'g Moves, m: &mut Machine<'g>) -> Option<usize> {
    Census::new(Survey::of(play, m)?).take(m)
}

/// Appends the sites of its moves in order. It has none where [`count_moves`] gives `None`, if some
/// move has no sites, or if all would have to be built anyway.
#[inline]
pub fn outline_moves<'g>(play: &'g Moves, m: &mut Machine<'g>, ends: &mut Vec<Ends>) -> Option<()> {
    let survey = Survey::of(play, m).filter(|it| is_of_pieces(it.moves))?;
    let mut census = Census::new(survey);
    census.take(m).filter(|_| census.all_have_sites)?;
    census.pairs.append_to(ends);
    Some(())
}

fn is_of_pieces(rule: &Moves) -> bool {
    match rule {
        Moves::Any(rules) => rules.iter().any(|rule| is_of_pieces(rule)),
        _ => matches!(rule, Moves::EachPiece(each) if each.is_plain()),
    }
}

/// A quick test of a rule of play, which leaves any doubt to the evaluator.
pub fn surely_has_move<'g>(play: &'g Moves, m: &mut Machine<'g>) -> bool {
    Survey::of(play, m).is_some_and(|survey| survey.has_sure_move(survey.moves, m))
}

impl<'g> Survey<'g> {
    #[inline(always)]
    fn of(mut play: &'g Moves, m: &mut Machine<'g>) -> Option<Self> {
        let move_table = m
            .rules
            .move_table
            .as_ref()
            .filter(|it| it.applies(m, Bindings::NONE))?;
        let beams = move_table.beams.as_ref()?;
        loop {
            play = match play {
                Moves::Then(moves, _) => moves,
                Moves::If(test, yes, no) if test.is_pure() => {
                    if test.holds(m, Bindings::NONE) {
                        yes
                    } else {
                        no
                    }
                }
                _ => break,
            };
        }
        let (moves, test) = match play {
            Moves::Afterwards(moves, test) => (
                &**moves,
                Some((&**test, PinMask::of(test, m, Bindings::NONE))),
            ),
            _ => (play, None),
        };
        let exposed = match &test {
            None => 0,
            Some((_, Some(pin_mask))) => pin_mask.exposed(m),
            Some((_, None)) => !0,
        };
        Some(Self {
            moves,
            move_table,
            beams,
            test,
            exposed,
        })
    }

    /// Where a piece surely has a legal journey, and where else it may have a move.
    #[inline(always)]
    fn ends(&self, from: Site, terrain: &Terrain, m: &Machine) -> Option<[u64; 2]> {
        let [sure, doubtful] = self.beams.ends(m.state.at(from).piece, from, terrain)?;
        let exposed = self.exposed | (self.exposed >> from.0 & 1).wrapping_neg();
        Some([sure & !exposed, doubtful | sure & exposed])
    }

    fn has_sure_move(&self, rule: &Moves, m: &Machine) -> bool {
        match rule {
            Moves::Any(rules) => rules.iter().any(|rule| self.has_sure_move(rule, m)),
            Moves::EachPiece(each) if each.is_plain() => {
                let terrain = Terrain::of(&m.state, m.equipment());
                let mut ends = ones(terrain.friends).map(|it| self.ends(Site(it), &terrain, m));
                ends.any(|ends| ends.is_some_and(|[sure, _]| sure != 0))
            }
            _ => false,
        }
    }
}

impl<'g> Census<'g> {
    #[inline(always)]
    fn new(survey: Survey<'g>) -> Self {
        Self {
            survey,
            pairs: Pairs::default(),
            count: 0,
            all_have_sites: true,
        }
    }

    #[inline(always)]
    fn take(&mut self, m: &mut Machine<'g>) -> Option<usize> {
        self.add(self.survey.moves, m).continue_value()?;
        (self.count > 0).then_some(self.count as usize)
    }

    fn add(&mut self, rule: &Moves, m: &mut Machine<'g>) -> Flow {
        match rule {
            Moves::Any(rules) => rules.iter().try_for_each(|rule| self.add(rule, m)),
            Moves::EachPiece(each) if each.is_plain() && self.has_every_piece(m) => {
                self.add_pieces(m)
            }
            _ => {
                let mut examine = |m: &mut Machine<'g>, draft| self.examine(draft, m);
                rule.generate(m, Bindings::NONE, &mut Sink::new(&mut examine))
            }
        }
    }

    fn has_every_piece(&self, m: &Machine) -> bool {
        let owners = self.survey.move_table.own().owners_with_rests();
        !owners.contains(m.state.turn.mover)
    }

    #[inline(never)]
    fn add_pieces(&mut self, m: &mut Machine<'g>) -> Flow {
        let terrain = Terrain::of(&m.state, m.equipment());
        for from in ones(terrain.friends).map(Site) {
            let Some([sure, doubtful]) = self.survey.ends(from, &terrain, m) else {
                self.examine_piece(from, None, m)?;
                continue;
            };
            self.note(from, sure)?;
            ones(doubtful).try_for_each(|to| self.examine_piece(from, Some(Site(to)), m))?;
        }
        GO_ON
    }

    #[inline(never)]
    fn examine_piece(&mut self, from: Site, to: Option<Site>, m: &mut Machine<'g>) -> Flow {
        let move_table = self.survey.move_table;
        let row = move_table.own().row(m.state.at(from).piece, from);
        let mut examine = |m: &mut Machine<'g>, draft| self.examine(draft, m);
        move_table.generate(row, m, Bindings::NONE, &mut Sink::aimed(to, &mut examine))
    }

    fn examine(&mut self, draft: Draft, m: &mut Machine<'g>) -> Flow {
        let is_legal = self.survey.test.as_ref().is_none_or(|(test, pin_mask)| {
            pin_mask
                .as_ref()
                .is_some_and(|pin_mask| pin_mask.spares(draft, m))
                || test.holds_after(draft, m, Bindings::NONE)
        });
        m.discard(draft);
        self.all_have_sites &= draft.from >= 0 && draft.to >= 0;
        self.note(
            Site(draft.from as u32),
            u64::from(is_legal).rotate_left(draft.to as u32),
        )
    }

    /// Stops if one of these moves may have been counted already.
    #[inline(always)]
    fn note(&mut self, from: Site, ends: u64) -> Flow {
        self.count += ends.count_ones();
        self.pairs.add(from, ends)
    }
}
