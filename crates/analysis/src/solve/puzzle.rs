//! The solutions of a deduction puzzle, from a SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, Var, lbool};
use krida_board::Site;
use krida_core::engine::{Action, Machine, MoveKind, Piece, Puzzle};
use krida_core::ludemes::{Constraints, Formula, Literal};
use krida_game::{Move, Position};
use krida_syntax::diagnostic::Result;

use crate::store::{Budget, Shortfall};
use crate::watch::Watch;

/// About what the formula and the solver hold for each literal.
const BYTES_PER_LITERAL: usize = 40;

/// The value that each undecided site is given.
pub type Entries = Vec<(Site, Piece)>;

#[derive(Default)]
pub struct Deduction {
    /// Two at most. Unless there is a shortfall, fewer are all that there are.
    pub solutions: Vec<Entries>,
    pub shortfall: Option<Shortfall>,
    /// How many dead ends the search met.
    pub dead_ends: usize,
}

/// Counts dead ends against the budget.
struct Overseer<'w, 'a> {
    watch: &'w mut Watch<'a>,
    dead_ends: usize,
    most: usize,
}

impl Overseer<'_, '_> {
    fn count(&mut self) {
        self.dead_ends += 1;
        self.watch.count(1);
    }

    fn shortfall(&self) -> Option<Shortfall> {
        match self.watch.is_interrupted() {
            true => Some(Shortfall::Interrupted),
            false => (self.dead_ends >= self.most).then_some(Shortfall::Positions),
        }
    }
}

impl Callbacks for Overseer<'_, '_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.count();
        }
    }

    fn stop(&self) -> bool {
        self.shortfall().is_some()
    }
}

/// The first two ways to complete a position. What has been entered stands.
pub fn deduce(
    (puzzle, constraints): (&Puzzle, &Constraints),
    start: &Position,
    budget: Budget,
    watch: &mut Watch,
) -> Result<Deduction> {
    let (mut m, mut found) = (start.machine(), Deduction::default());
    let formula = Formula::of(constraints, budget.memory / BYTES_PER_LITERAL, &mut m);
    let Some(Formula { clauses, unknowns }) = m.finish(formula)? else {
        found.shortfall = Some(Shortfall::Memory);
        return Ok(found);
    };
    let overseer = Overseer {
        watch,
        dead_ends: 0,
        most: budget.positions,
    };
    let mut solver = Solver::new(Default::default(), overseer);
    let variables: Vec<Var> = (0..clauses.variables())
        .map(|_| solver.new_var_default())
        .collect();
    let lit = |it: &Literal| Lit::new(variables[it.variable as usize], it.is_positive);
    for clause in clauses.iter() {
        solver.add_clause_reuse(&mut clause.iter().map(lit).collect());
    }
    while found.solutions.len() < 2 {
        let outcome = match solver.cb().stop() {
            true => lbool::UNDEF,
            false => solver.solve_limited(&[]),
        };
        if outcome != lbool::TRUE {
            found.shortfall = solver.cb().shortfall().filter(|_| outcome != lbool::FALSE);
            break;
        }
        let (mut entries, mut otherwise) = (Entries::new(), Vec::new());
        for (site, cases) in &unknowns {
            for (value, is) in cases
                .iter()
                .filter(|(_, is)| solver.value_lit(lit(is)) == lbool::TRUE)
            {
                entries.push((*site, puzzle.piece(*value)));
                otherwise.push(!lit(is));
            }
        }
        solver.add_clause_reuse(&mut otherwise);
        let mut m = completed(start, &entries);
        let holds = constraints.hold(&mut m);
        match m.finish(holds)? {
            true => found.solutions.push(entries),
            false => solver.cb_mut().count(),
        }
    }
    found.dead_ends = solver.cb().dead_ends;
    Ok(found)
}

pub fn completed<'p>(start: &'p Position, entries: &Entries) -> Machine<'p> {
    let mut m = start.machine();
    for &(site, piece) in entries {
        m.act(Action::Promote(site, piece));
    }
    m
}

/// The moves that make some entries, and where they lead. It stops when the game is over, or if
/// none of the rest is legal: a constraint may hold of a solution and not of its parts.
pub fn play(start: &Position, mut entries: Entries) -> Result<(Vec<String>, Position)> {
    let (equipment, mut end) = (&start.game().rules().equipment, start.clone());
    // A puzzle may be solved before any 0 is entered.
    entries.sort_by_cached_key(|&(_, piece)| !equipment.is_player(equipment[piece].owner));
    let mut line = Vec::new();
    loop {
        let is_entry = |legal: &Move, &(site, piece): &(Site, Piece)| {
            (legal.draft.to, legal.draft.kind) == (site.into(), MoveKind::Add(piece))
        };
        let next = entries.iter().enumerate().find_map(|(index, entry)| {
            Some((
                index,
                end.moves().iter().find(|it| is_entry(it, entry))?.clone(),
            ))
        });
        let Some((index, legal)) = next else {
            return Ok((line, end));
        };
        entries.remove(index);
        line.push(legal.to_string());
        end.play(&legal)?;
    }
}
