//! A solution in a sentence or two.

use krida_render::numbers::grouped;

use super::{Solution, Value};

impl Solution {
    /// Who wins with best play, or whether a puzzle has a solution, in words.
    pub fn verdict(&self) -> String {
        match self.end.game().is_puzzle() {
            true => of_puzzle(self).to_owned(),
            false => of_contest(self),
        }
    }
}

fn of_puzzle(solution: &Solution) -> &'static str {
    match (solution.value, solution.unique) {
        (Value::Win, Some(true)) => "It has exactly one solution.",
        (Value::Win, Some(false)) => "It has more than one solution.",
        (Value::Win, None) => "It has a solution, and may have others.",
        (Value::Loss, _) => "It has no solution.",
        _ => "No solution was found.",
    }
}

fn of_contest(solution: &Solution) -> String {
    if let Some([first, second]) = solution.chances {
        let doubt = match first.is_tight() && second.is_tight() {
            true => "",
            false => {
                " The ranges are left open by play that never ends, or by a search that was cut short."
            }
        };
        return format!(
            "With best play, player 1 wins with a chance of {first}, and player 2 with {second}.{doubt}"
        );
    }
    let winner = match (solution.value, solution.plies) {
        (Value::Win, _) => 1,
        (Value::Loss, _) => 2,
        (Value::Draw, Some(0)) => return "The game is already drawn.".to_owned(),
        (Value::Draw, Some(plies)) => {
            return format!(
                "With best play it is a draw, which can be over in {}.",
                in_plies(plies)
            );
        }
        (Value::Draw, None) => {
            return "With best play it is a draw: the game goes on for ever.".to_owned();
        }
        (Value::Unknown, _) if solution.ruled_out == 0 => {
            return "The value is unknown.".to_owned();
        }
        _ => {
            let depth = in_plies(solution.ruled_out);
            return format!("The value is unknown. Neither player can force a win within {depth}.");
        }
    };
    match solution.plies {
        Some(0) => format!("Player {winner} has already won."),
        Some(plies) => format!(
            "With best play, player {winner} wins in {}.",
            in_plies(plies)
        ),
        None => format!(
            "With best play, player {winner} wins. It takes from {} to {}.",
            solution.ruled_out + 1,
            in_plies(solution.line.len())
        ),
    }
}

fn in_plies(plies: usize) -> String {
    match plies {
        1 => "1 ply".to_owned(),
        _ => format!("{} plies", grouped(plies as u64)),
    }
}
