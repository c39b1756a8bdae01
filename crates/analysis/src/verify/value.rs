//! Claims about the result of best play.

use krida_core::engine::{GO_ON, Outcome, Player, STOP};
use krida_core::ludemes::build::Located;
use krida_render::numbers::{counted, grouped};
use krida_syntax::diagnostic::Result;

use super::Effort;
use super::finding::{Finding, Verdict};
use super::stage::Stage;
use crate::evidence::Solved;
use crate::line::Path;
use crate::progress::go_on;
use crate::solve::{
    Aim, SHARED_RESULT, Valuation, Value, check_solvable, solve_certain, solve_chances,
};
use crate::store::Budget;
use crate::watch::Watch;

pub fn judge(claimed: &Located<Solved>, stage: &Stage, effort: Effort) -> Result<Finding> {
    let refusal = match check_solvable(stage.position.game()) {
        Ok(()) => match by_solving(&claimed.value, stage, effort) {
            Err(error) if error.first().code() == SHARED_RESULT => error.into_first(),
            finding => return finding,
        },
        Err(refusal) => refusal,
    };
    Ok(Finding::inapplicable(refusal.at(&claimed.origin)))
}

fn by_solving(claimed: &Solved, stage: &Stage, effort: Effort) -> Result<Finding> {
    let budget = Budget {
        positions: effort.positions.try_into().unwrap_or(usize::MAX),
        memory: effort.memory,
    };
    let report = |_| if (effort.stop)() { STOP } else { GO_ON };
    let (start, watch) = (&stage.position, &mut Watch::new(&report));
    if start.game().rules().has_chance() {
        let solution = solve_chances(start, stage.is_settled(), budget, watch)?;
        go_on(effort.stop)?;
        return Ok(by_chances(&solution, claimed).over(solution.states as u64));
    }
    let solution = solve_certain(start.game(), start.state(), Aim::Value, budget, watch)?;
    go_on(effort.stop)?;
    let positions = solution.states as u64;
    let outcome = match (solution.value, claimed.player == Player::FIRST) {
        (Value::Chance | Value::Unknown, _) => None,
        (Value::Draw, _) => Some(Outcome::Draw),
        (Value::Win, true) | (Value::Loss, false) => Some(Outcome::Win),
        (Value::Win, false) | (Value::Loss, true) => Some(Outcome::Loss),
    };
    let finding = Finding::new(
        verdict(outcome, &solution, claimed),
        reason(outcome, &solution, claimed.player),
    );
    Ok(match outcome {
        Some(_) => {
            finding.with_exhibit(stage.clone().along(&Path::without_throws(&solution.line))?)
        }
        None => finding,
    }
    .over(positions))
}

/// In a game of chance, a result counts as the value only if it is certain.
fn by_chances(solution: &Valuation, claimed: &Solved) -> Finding {
    let Some(mut chances) = solution.chances else {
        let seen = counted(solution.states, "position");
        return Finding::new(Verdict::Open, format!("{seen} were not the whole game"));
    };
    chances.rotate_left(claimed.player.index() - 1);
    let [own, other] = chances;
    let is_claimed = |outcome| claimed.values.contains(&outcome);
    let is_so = match [Outcome::Win, Outcome::Draw, Outcome::Loss].map(is_claimed) {
        [true, true, true] => Some(true),
        [true, true, false] => Some(other.is_impossible()),
        [false, true, true] => Some(own.is_impossible()),
        [true, false, false] => Some(own.is_certain()),
        [false, true, false] => Some(own.is_impossible() && other.is_impossible()),
        [false, false, true] => Some(other.is_certain()),
        [true, false, true] if own.is_certain() || other.is_certain() => Some(true),
        // Whether the two chances add up to 1 is no question about the graph.
        [true, false, true] if !(own.is_impossible() && other.is_impossible()) => None,
        _ => Some(false),
    };
    let verdict = match (is_so, claimed.within) {
        (Some(true), None) => Verdict::Proved,
        (Some(false), _) => Verdict::Refuted,
        _ => Verdict::Open,
    };
    let player = claimed.player.0;
    Finding::new(
        verdict,
        format!("with best play, player {player} wins with a chance of {own}"),
    )
}

fn verdict(outcome: Option<Outcome>, solution: &Valuation, claimed: &Solved) -> Verdict {
    let within = claimed.within.map(|plies| plies as usize);
    let is_too_slow = within.is_some_and(|within| solution.ruled_out >= within);
    let settled = |holds| {
        if holds {
            Verdict::Proved
        } else {
            Verdict::Refuted
        }
    };
    match (outcome, within) {
        (None, _) if is_too_slow && !claimed.values.contains(&Outcome::Draw) => Verdict::Refuted,
        (None, _) => Verdict::Open,
        (Some(outcome), _) if !claimed.values.contains(&outcome) => Verdict::Refuted,
        (Some(_), None) => Verdict::Proved,
        (Some(Outcome::Draw), Some(within)) => {
            settled(solution.plies.is_some_and(|plies| plies <= within))
        }
        (Some(_), Some(within)) if solution.line.len() <= within => Verdict::Proved,
        (Some(_), Some(_)) if is_too_slow => Verdict::Refuted,
        (Some(_), Some(_)) => Verdict::Open,
    }
}

fn reason(outcome: Option<Outcome>, solution: &Valuation, player: Player) -> String {
    let plies = |count: usize| match count {
        1 => "1 ply".to_owned(),
        _ => format!("{} plies", grouped(count as u64)),
    };
    let Some(outcome) = outcome else {
        let (depth, seen) = (
            plies(solution.ruled_out),
            counted(solution.states, "position"),
        );
        return format!("nobody can force a win in {depth}, and {seen} did not settle the rest");
    };
    let length = match (solution.plies, outcome) {
        (Some(count), _) => format!("in {}", plies(count)),
        (None, Outcome::Draw) => "by endless play".to_owned(),
        (None, _) => format!("in {} or fewer", plies(solution.line.len())),
    };
    format!(
        "with best play it is {} for player {}, {length}",
        in_words(outcome),
        player.0
    )
}

pub fn in_words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "a win",
        Outcome::Loss => "a loss",
        Outcome::Draw => "a draw",
    }
}
