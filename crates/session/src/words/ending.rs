//! Why a game ended, in plain words.
//!
//! The usual conditions are put into words. Any other goes by the name of its define, or by its line.

use krida_analysis::why::Decision;
use krida_core::bind::Part;
use krida_core::engine::Player;
use krida_game::Position;
use krida_render::numbers::counted;
use krida_render::printable;
use krida_render::prose::listed;

/// What is said of a condition that held.
#[derive(PartialEq)]
enum Clause {
    /// These two together are checkmate.
    Stuck(Option<Player>),
    Threatened(Player),
    Fact(String),
    /// The name of a define.
    Named(String),
    Unknown,
}

struct Teller<'a> {
    position: &'a Position,
    decision: &'a Decision,
    name: &'a dyn Fn(Player) -> String,
    /// Whom `Player` stands for.
    player: Option<Player>,
}

/// As in `because you made a line of 3`. `name` says how to speak of the player of a colour.
pub fn reason(position: &Position, name: &dyn Fn(Player) -> String) -> Option<String> {
    let decision = &Decision::of(position)?;
    let rules = decision.rules();
    let (mut clauses, last) = (Vec::new(), *rules.last()?);
    for &rule in &rules {
        let condition = rule.arg("condition").or(rule.arg("if:"))?;
        let teller = Teller {
            position,
            decision,
            name,
            player: decision.player(condition),
        };
        clauses.extend(teller.clauses(condition, rule));
    }
    clauses.extend(define_of(last, 0).map(Clause::Named));
    let line = last.origin().lead().line_and_column().0;
    let cause = cause(&clauses, name).unwrap_or_else(|| format!("by the rule on line {line}"));
    let scores = Vec::from_iter(position.scores().iter().map(i32::to_string)).join("–");
    Some(match last.arg("result").map(Part::name) {
        Some("byScore") => format!("{cause}, with a score of {scores}"),
        _ => cause,
    })
}

fn cause(clauses: &[Clause], name: &dyn Fn(Player) -> String) -> Option<String> {
    let is_stuck = clauses.iter().any(|it| matches!(it, Clause::Stuck(_)));
    if is_stuck && clauses.iter().any(|it| matches!(it, Clause::Threatened(_))) {
        return Some("by checkmate".to_owned());
    }
    let fact = |clause: &Clause| match clause {
        Clause::Stuck(Some(player)) => Some(format!("{} had no legal move", name(*player))),
        Clause::Stuck(None) => Some("no move was left".to_owned()),
        Clause::Threatened(player) => Some(format!("{} stood in check", name(*player))),
        Clause::Fact(fact) => Some(fact.clone()),
        Clause::Named(_) | Clause::Unknown => None,
    };
    let facts = Vec::from_iter(clauses.iter().filter_map(fact));
    if !facts.is_empty() {
        return Some(format!("because {}", listed(&facts)));
    }
    clauses.iter().find_map(|clause| match clause {
        Clause::Named(define) => Some(format!("by the rule “{}”", in_words(define))),
        _ => None,
    })
}

impl Teller<'_> {
    fn clauses(&self, condition: Part, outer: Part) -> Vec<Clause> {
        let parts = || condition.children().into_iter().flat_map(Part::items);
        let clauses = match condition.name() {
            "and" => parts().flat_map(|it| self.clauses(it, condition)).collect(),
            "or" => match parts().find(|&it| self.decision.holds(it)) {
                Some(held) => self.clauses(held, condition),
                None => vec![Clause::Unknown],
            },
            // These only say when the rule applies.
            "" | "is Mover" | "is Next" | "is Prev" => Vec::new(),
            _ => vec![self.clause(condition).unwrap_or(Clause::Unknown)],
        };
        // A define's name says more than some of its parts would.
        match define_of(condition, outer.origin().uses().count()) {
            Some(name) if clauses.contains(&Clause::Unknown) => vec![Clause::Named(name)],
            _ => clauses,
        }
    }

    fn clause(&self, condition: Part) -> Option<Clause> {
        let (parts, mover) = (condition.children(), self.position.state().turn.mover);
        let subject = self.role_among(condition);
        let doer = (self.name)(subject.unwrap_or(mover));
        let first = parts.first().map_or("", |it| it.name());
        Some(Clause::Fact(match condition.name() {
            "no Moves" => return Some(Clause::Stuck(subject)),
            "not" if first == "can Move" => return Some(Clause::Stuck(None)),
            "is Threatened" => return Some(Clause::Threatened(self.role_among(*parts.first()?)?)),
            "is Line" => format!(
                "{doer} made a line of {}",
                parts.iter().find_map(|it| it.number())?
            ),
            "is Connected" => format!("{doer} completed a connection"),
            "is Loop" => format!("{doer} closed a loop"),
            "is In" if matches!(first, "last To" | "where") => format!("{doer} reached the goal"),
            "is Within" => "a piece reached its goal".to_owned(),
            "is Full" => "the board was full".to_owned(),
            "is Repeat" | "is Cycle" => "a position came back".to_owned(),
            "is Solved" => "the puzzle was solved".to_owned(),
            "all Passed" => "every player passed".to_owned(),
            "no Pieces" if parts.len() == 1 => {
                format!("{} had no pieces left", (self.name)(subject?))
            }
            relation => self.comparison(relation, *parts.first()?, *parts.get(1)?)?,
        }))
    }

    fn comparison(&self, relation: &str, quantity: Part, bound: Part) -> Option<String> {
        let subject = || self.role_among(quantity).map(self.name);
        let is_off = bound.number() == Some(-1) || bound.word() == Some("Off");
        if (relation, quantity.name(), is_off) == ("=", "where", true) {
            let piece = quantity.children().iter().find_map(|it| it.string())?;
            return Some(format!("{} lost the {}", subject()?, printable(piece)));
        }
        let bound = usize::try_from(bound.number()?).ok()?;
        let amount = |noun| match (relation, counted(bound, noun)) {
            ("=", amount) => Some(amount),
            ("<", amount) => Some(format!("fewer than {amount}")),
            (">", amount) => Some(format!("more than {amount}")),
            ("<=", amount) => Some(format!("no more than {amount}")),
            (">=", amount) => Some(format!("at least {amount}")),
            _ => None,
        };
        Some(match (quantity.name(), quantity.children().len()) {
            ("count Pieces", 1) => format!("{} had {} left", subject()?, amount("piece")?),
            ("score", 1) => format!("{} had {}", subject()?, amount("point")?),
            ("count Moves", 0) => format!("the game had lasted {}", amount("move")?),
            ("count Turns", 0) => format!("the game had lasted {}", amount("turn")?),
            _ => return None,
        })
    }

    /// The one player whom an argument of a ludeme names.
    fn role_among(&self, form: Part) -> Option<Player> {
        let turn = self.position.state().turn;
        let player = |argument: &Part| match argument.word().unwrap_or(argument.name()) {
            "Mover" | "mover" => Some(turn.mover),
            "Next" | "next" => Some(turn.next),
            "Player" | "player" => self.player,
            word => word.strip_prefix('P')?.parse().ok().map(Player),
        };
        let equipment = &self.position.game().rules().equipment;
        (form.children().iter().find_map(player)).filter(|&it| equipment.is_player(it))
    }
}

/// The innermost define that a part is written in, but for so many that enclose its surroundings too.
fn define_of(part: Part, shared: usize) -> Option<String> {
    let uses = || part.origin().uses();
    let mut own = uses().take(uses().count().saturating_sub(shared));
    let name = own.find_map(|used| used.of.strip_prefix("the define `")?.strip_suffix('`'));
    name.map(str::to_owned)
}

/// `QuietMoves` becomes `quiet moves`.
fn in_words(name: &str) -> String {
    let (mut words, mut follows_small) = (String::new(), false);
    for letter in printable(name).chars() {
        if follows_small && !letter.is_lowercase() {
            words.push(' ');
        }
        words.extend(letter.to_lowercase());
        follows_small = letter.is_lowercase();
    }
    words
}
