//! Recognises a game in which the players only fill the board.

use super::{Cells, Filling, Links, Rows, Spans, Watch};
use crate::compile::{Compiler, Node, Number, Set, Test};
use crate::engine::{HistoryFlags, Machine, Phase, Piece};
use crate::lower::Routine;
use crate::lower::alarms::watch_end;
use crate::lower::plan::{Leaf, Plan, Way};
use crate::ludemes::build::Rule;
use crate::ludemes::{Bool, Comparison, LookAhead, Role};

/// The tables of rows grow with the cells, and with the length of a line.
const MOST_CELLS: usize = 1 << 14;

impl Filling {
    /// It comes with the routine of each mover.
    pub fn of(phase: &Phase, m: &mut Machine) -> Option<(Self, Vec<Routine>)> {
        let (rules, equipment) = (m.rules, m.equipment());

        let fits = (HistoryFlags::SWAPS | HistoryFlags::CHANCE).contains(rules.history_flags)
            && !(rules.has_laps || rules.has_secrets || equipment.has_large_pieces());
        if !fits {
            return None;
        }
        let (mut pieces, mut shapes) = (vec![Piece::NONE], Vec::new());
        let (mut routines, mut lines) = (vec![Routine::default()], Vec::new());
        let mut links: Option<(Rule<Bool>, Links)> = None;
        for player in equipment.all_players() {
            m.state.turn.mover = player;
            let routine = routines.push_mut(Routine::default());
            let (piece, ends) = addition(phase.plan(player)?, routine, m)?;
            (!pieces.contains(&piece)).then(|| pieces.push(piece))?;
            let cells = *shapes.push_mut(Cells::of(ends, m)?);
            let is_stacked = cells.are_stacked();
            let totals = equipment.all_owners().map(|it| rules.start.total(it));
            let most = totals.max()? + cells.len() as i64;
            watch_end(phase, routine, m, &mut |test, _, m| match &**test {
                Test::Compare(..) => is_out_of_reach(test, most).then_some(()),
                Test::Not(any) if !is_stacked => {
                    (**any == Test::Some(Compiler(m).vacancies())).then_some(())
                }
                Test::Call(rule) => match &**rule {
                    Bool::LookAhead(LookAhead::NoMoves(Role::Next)) => Some(()),
                    Bool::Windows(it) => it.row(is_stacked).map(|row| lines.push(row)),
                    _ if rules.has_stacks || equipment[piece].owner != player => None,
                    _ if let Some((known, _)) = &links => (known == rule).then_some(()),
                    _ => Links::of(rule, m).map(|it| links = Some((rule.clone(), it))),
                },
                _ => None,
            })?;
        }
        shapes.dedup();
        let [cells] = shapes[..] else {
            return None;
        };
        let are_own = (pieces.iter().zip(0..)).all(|(&it, player)| equipment[it].owner.0 == player);
        (cells.len() <= MOST_CELLS
            && (are_own || links.is_none())
            && (rules.stacks_plainly() || !cells.are_stacked()))
        .then_some(())?;
        (lines.is_empty() || links.is_none()).then_some(())?;
        // A row has shorter ones within it.
        lines.sort_by_cached_key(|&(_, length)| length);
        lines.dedup_by_key(|&mut (direction, _)| direction);
        let filling = Self {
            pieces,
            cells,
            all_open: cells.lowest().collect(),
            watch: match links {
                None => Watch::Rows(Rows::new(&lines, cells, equipment)?),
                Some((_, links)) => Spans::of(&links).map_or(Watch::Links(links), Watch::Spans),
            },
        };
        Some((filling, routines))
    }
}

/// The piece that a plan usually adds, and where.
fn addition<'p>(
    plan: &'p Plan,
    routine: &mut Routine,
    m: &mut Machine,
) -> Option<(Piece, &'p Node<Set>)> {
    let adds = |plan: &Plan| {
        matches!(
            plan,
            Plan::Leaf(Leaf {
                way: Way::Add(..),
                ..
            })
        )
    };
    match routine.follow(plan, &adds)? {
        Plan::Leaf(Leaf {
            way: Way::Add(piece, ends),
            consequences,
            ..
        }) => routine
            .keep_books(consequences, m)
            .is_empty()
            .then_some((*piece, ends)),
        _ => None,
    }
}

/// Whether it asks for more pieces than any owner can come to have.
fn is_out_of_reach(test: &Test, most: i64) -> bool {
    matches!(test, Test::Compare(a, Comparison::AtLeast | Comparison::Equal, b)
        if matches!((&**a, &**b), (Number::Total(_), &Number::Const(bound)) if i64::from(bound) > most))
}
