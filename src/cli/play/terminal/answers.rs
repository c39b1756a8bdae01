//! What happens to each line that a human types.

use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

use krida::agents::Advice;
use krida::session::Seat;
use krida::text::{counted, listed, sentence};
use krida::{Error, Move, Result};

use super::{Absence, Next, Terminal, thinking};
use crate::cli::about;
use crate::cli::interrupt::is_interrupted;
use crate::cli::output::Outcome;
use crate::cli::play::command::{self, Command};
use crate::cli::table::table;
use crate::cli::why::explanation;

/// How many moves a hint rates, and how many replies it shows to each.
const HINTS: usize = 3;
const REPLIES: usize = 5;

impl Terminal<'_> {
    pub(super) fn answer(&mut self, line: &str) -> Outcome<Next> {
        match Command::parse(line) {
            None if line.is_empty() => {}
            None => self.try_move(line)?,
            Some(Command::Moves(None)) => self.list_moves(),
            Some(Command::Moves(Some(word))) => self.show_targets(word)?,
            Some(Command::Why(text)) => self.why(text),
            Some(Command::Hint) => self.hint()?,
            Some(Command::Undo) => self.undo()?,
            Some(Command::Auto) => self.auto(),
            Some(Command::Board) => self.draw(&[])?,
            Some(Command::Rules) => self.console.show(about::rules(self.session.game())),
            Some(Command::Save(file)) => self.save(file.map(PathBuf::from)),
            Some(Command::Help) => self.help(),
            Some(Command::Quit) => return Ok(Break(())),
        }
        Ok(Continue(()))
    }

    /// Where several moves have the sites that are typed, it takes a `#` to say which.
    fn try_move(&mut self, line: &str) -> Outcome {
        let position = self.session.position();
        match position.find_move(line.strip_suffix("#1").unwrap_or(line)) {
            Ok(chosen)
                if !line.contains('#')
                    && let Some(rivals) = self.seen().rivals(&chosen) =>
            {
                self.console.show(format_args!("Which of these?\n{rivals}"));
            }
            Ok(chosen) => self.play(chosen)?,
            Err(error) => self.refuse(line, &error),
        }
        Ok(())
    }

    fn refuse(&self, line: &str, error: &Error) {
        let illegal = error.first();
        let word = line.split_whitespace().next().unwrap_or(line);
        let is_about_a_move =
            !word.chars().all(char::is_alphabetic) || self.seen().prospects(word).is_some();
        let text = match command::suggestion(word).filter(|_| !is_about_a_move) {
            Some(suggestion) => format!("There is no command `{line}`; {suggestion}"),
            None => {
                let advice = sentence(illegal.help().unwrap_or_default());
                let help = if is_about_a_move {
                    ""
                } else {
                    " `help` lists the commands."
                };
                format!("{illegal}. {advice}{help}")
            }
        };
        self.console.say(text);
    }

    fn list_moves(&self) {
        let count = counted(self.session.position().moves().len(), "legal move");
        let moves = self.seen().legal_moves().unwrap_or_default();
        self.console.show(format_args!("{count}:\n{moves}"));
    }

    fn show_targets(&mut self, word: &str) -> Result<()> {
        let Some(prospects) = self.seen().prospects(word.trim_end_matches('@')) else {
            (self.console).say(format!("There is no site or piece called `{word}`."));
            return Ok(());
        };
        if !prospects.targets.is_empty() {
            self.draw(&prospects.targets)?;
        }
        self.console.say(prospects.text);
        Ok(())
    }

    /// A failure here is no reason to leave the game.
    fn why(&self, text: Option<&str>) {
        let why = match text {
            Some(text) => self.seen().why(text).map(Some),
            None => self.seen().why_last(),
        };
        match why {
            Ok(None) => (self.console).say(format!("Name a move, as in `why {}`.", self.example())),
            Ok(Some(why)) => self.console.show(format_args!("\n{}\n", explanation(&why))),
            Err(error) => {
                let first = error.first();
                let clauses = [first.message()].into_iter().chain(first.help());
                self.console
                    .say(Vec::from_iter(clauses.map(sentence)).join(" "));
            }
        }
    }

    fn hint(&mut self) -> Result<()> {
        let advise = || self.session.advise(&Seat::Computer, HINTS, &is_interrupted);
        let Some(advice) = thinking(advise)? else {
            return Ok(());
        };
        (self.console).say(format!("The computer would play {}.", advice[0].chosen));
        let row = |advice: &Advice| {
            let outlook = match advice.value? {
                1.0 => "wins".to_owned(),
                0.0 => "loses".to_owned(),
                value => format!("{:.0}%", (100.0 * value).clamp(1.0, 99.0)),
            };
            let replies = advice
                .line
                .iter()
                .skip(1)
                .take(REPLIES)
                .map(Move::to_string);
            Some([
                advice.chosen.to_string(),
                outlook,
                Vec::from_iter(replies).join(" "),
            ])
        };
        let rows = Vec::from_iter(advice.iter().filter_map(row));
        if !rows.is_empty() {
            self.console
                .show(table(["Move", "Outlook", "Then perhaps"], rows, 1..2));
        }
        Ok(())
    }

    /// Goes back to the last time that a human had to decide.
    fn undo(&mut self) -> Outcome {
        let Some(index) = self.session.last_move_of(&self.session.humans(), true) else {
            self.console.say("There is no move of yours to take back.");
            return Ok(());
        };
        let undone = listed(&self.seen().moves(index)?);
        self.session.take_back(index)?;
        self.absences.clear();
        self.console.say(format!("Took back {undone}."));
        self.note_change()
    }

    fn auto(&mut self) {
        let seat = self.mover();
        self.absences.push(Absence {
            seat,
            phase: self.session.position().phase(seat).map(str::to_owned),
        });
        self.console
            .say("The computer plays for you, in a hurry. Ctrl-C takes over again.");
    }

    fn help(&self) {
        self.console.say(format!(
            "Type a move such as {}, in any letter case, or one of these. Tab completes.",
            self.example()
        ));
        self.console.show(command::list());
    }
}
