//! Solutions in words, one at a time or as a table.

use krida::analysis::{MoveChances, Solution, Value};
use krida::text::{counted, grouped, hanging, heading, printable, wrapped};

use super::{Row, Skipped, Table};
use crate::cli::search::{Budget, stopped};
use crate::cli::table;

pub fn one(solution: &Solution, budget: Budget) -> String {
    let Solution {
        options,
        line,
        choices,
        end,
        ..
    } = solution;
    let mut title = heading(end.game().name());
    if !options.is_empty() {
        title += &format!("\n{}", wrapped(&options.join(", ")));
    }
    if end.game().is_puzzle() {
        return format!("{title}\n\n{}", puzzle(solution, budget));
    }
    let mut blocks = vec![title, wrapped(&solution.verdict())];
    if !line.is_empty() {
        let lead = match (solution.plies, solution.value) {
            (Some(_), _) => "Best play: ",
            (None, Value::Draw) => "Best play, until a position repeats: ",
            (None, _) => "One way: ",
        };
        blocks.push(hanging(lead, &line.join(" ")));
        blocks.push(end.diagram());
    }
    if !choices.is_empty() {
        let row = |MoveChances { text, chances, .. }: &MoveChances| {
            [
                printable(text),
                chances[0].to_string(),
                chances[1].to_string(),
            ]
        };
        let header = ["Move", "Player 1 wins", "Player 2 wins"];
        blocks.push(table::table(header, choices.iter().map(row), 1..3));
    }
    blocks.push(wrapped(&census(solution, budget)));
    blocks.join("\n\n")
}

fn puzzle(solution: &Solution, budget: Budget) -> String {
    let mut blocks = vec![solution.verdict()];
    if solution.value == Value::Win {
        blocks.push(match solution.plies {
            Some(0) => "It is already solved.".to_owned(),
            Some(_) => hanging("Moves: ", &solution.line.join(" ")),
            None => "No order of moves was found that enters it, and ends the game.".to_owned(),
        });
        blocks.push(solution.end.diagram());
    }
    if !solution.other.is_empty() {
        blocks.push(hanging("Another has instead: ", &solution.other.join(" ")));
    }
    blocks.extend(solution.shortfall.map(|it| wrapped(&stopped(it, budget))));
    blocks.join("\n\n")
}

fn census(solution: &Solution, budget: Budget) -> String {
    let positions = counted(solution.states, "position");
    let reach = match solution.shortfall {
        Some(shortfall) => format!(
            "At least {positions} can be reached. {}",
            stopped(shortfall, budget)
        ),
        None => format!("{positions} can be reached."),
    };
    let ending = match solution.can_end {
        Some(true) => "",
        Some(false) => " The game cannot end, however it is played.",
        None => " No way for the game to end was found.",
    };
    format!("{reach}{ending}")
}

pub fn table(Table { readings, skipped }: &Table, by_ruleset: bool, budget: Budget) -> String {
    let row = |Row { ruleset, solved }: &Row| {
        // An option that is the same throughout tells no readings apart.
        let varies = |choice: &&String| {
            readings
                .iter()
                .any(|row| !row.solved.options.contains(choice))
        };
        let choices = Vec::from_iter(
            solved
                .options
                .iter()
                .filter(varies)
                .map(|choice| printable(choice)),
        );
        let name = match (ruleset.as_deref().filter(|_| by_ruleset), &choices[..]) {
            (Some(ruleset), _) => printable(ruleset),
            (None, []) => printable(solved.end.game().name()),
            (None, _) => choices.join(", "),
        };
        std::iter::once(name).chain(cells(solved))
    };
    let header = [
        if by_ruleset { "Ruleset" } else { "Reading" },
        "Best play",
        "Plies",
        "Positions",
        "Can end",
    ];
    let mut lines = vec![
        table::table(header, readings.iter().map(row), 2..4),
        String::new(),
    ];
    for shortfall in readings.iter().filter_map(|row| row.solved.shortfall) {
        let sentence = stopped(shortfall, budget);
        if !lines.contains(&sentence) {
            lines.push(sentence);
        }
    }
    lines.extend(skipped.iter().map(
        |Skipped {
             ruleset,
             options,
             reason,
         }| {
            let name = Vec::from_iter(ruleset.iter().chain(options).cloned()).join(", ");
            hanging("Skipped ", &format!("{name}: {reason}"))
        },
    ));
    lines.join("\n")
}

fn cells(solution: &Solution) -> [String; 4] {
    let is_puzzle = solution.end.game().is_puzzle();
    let value = match solution.value {
        Value::Win if solution.unique == Some(true) => "one solution",
        Value::Win if solution.unique == Some(false) => "several solutions",
        Value::Win if is_puzzle => "a solution",
        Value::Loss if is_puzzle => "no solution",
        Value::Win => "player 1 wins",
        Value::Loss => "player 2 wins",
        Value::Draw => "draw",
        _ => "unknown",
    };
    let by_chance = |[first, _]: [_; 2]| format!("player 1 wins {first}");
    let value = solution.chances.map_or(value.to_owned(), by_chance);
    let plies = match (solution.plies, solution.value) {
        (Some(plies), _) => grouped(plies as u64),
        (None, Value::Draw) => "endless".to_owned(),
        (None, value) if is_puzzle || value == Value::Chance => String::new(),
        (None, _) => format!("over {}", solution.ruled_out),
    };
    let at_least = if solution.complete { "" } else { "at least " };
    let can_end = match solution.can_end {
        Some(true) => "yes",
        Some(false) => "no",
        None => "unknown",
    };
    let states = format!("{at_least}{}", grouped(solution.states as u64));
    [value, plies, states, can_end.to_owned()]
}
