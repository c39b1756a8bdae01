//! The position that a test starts from.

use krida_core::bind::{Part, Table, Uses};
use krida_core::engine::Player;
use krida_core::ludemes::build::{Either, Later, Located, Scope};
use krida_core::ludemes::{Opening, Role, Start, StartPart};
use krida_syntax::diagnostic::Diagnostic;
use krida_syntax::expand::Node;
use krida_syntax::source::Origin;

use super::test::{Test, Tests};

pub struct Given {
    pub position: Option<Start>,
    /// It has the text of that position too, so that a game can be loaded to begin here.
    pub opening: Opening,
    pub after: Option<Located<String>>,
    pub test: Test,
    pub origin: Origin,
}

/// A player who is the same in every position: `P2` or `2`.
pub type Seat = Located<Either<Role, i32>>;

pub fn seat(seat: Seat, scope: &Scope) -> Result<Player, Diagnostic> {
    let number = match seat.value {
        Either::Left(Role::Fixed(player) | Role::Seated(player)) => player.into(),
        Either::Left(_) => {
            return Err(seat.error("bad-claim", "this has to be one player, such as `P1`"));
        }
        Either::Right(number) => number,
    };
    let equipment = scope.equipment();
    let player = equipment
        .owner(number)
        .filter(|&owner| equipment.is_player(owner));
    player.ok_or_else(|| seat.error("unknown-name", format!("there is no player {number}")))
}

/// Start rules for a game that is already built, and so has to be able to hold what they set out.
fn start(rules: Later<StartPart>, scope: &mut Scope) -> Result<Start, Diagnostic> {
    let lack = |what| Diagnostic::error("unknown-name", format!("this game has no {what}"));
    if rules.mentions("set Cost") || rules.mentions("set Phase") {
        let message = "a claim cannot change the costs or the colours of the board";
        return Err(Diagnostic::error("unknown-name", message));
    }
    let siblings = std::mem::take(&mut scope.profile);
    let in_claim = std::mem::replace(&mut scope.in_claim, false);
    let start = Start::of(&[rules], scope);
    let (wanted, game) = (scope.profile.uses, &scope.rules);
    let features = [
        (Uses::STACKS, game.has_stacks, "stacks"),
        (Uses::PILES, game.has_piles || game.has_stacks, "piles"),
        (Uses::HIDES, game.has_secrets, "hidden information"),
        (Uses::TEAMS, game.has_teams, "teams"),
    ];
    (scope.profile, scope.in_claim) = (siblings, in_claim);
    let mut missing = features.iter().filter(|it| wanted.contains(it.0) && !it.1);
    missing
        .next()
        .map_or(Ok(start), |(.., what)| Err(lack(what)))
}

/// With nothing left to expand.
fn written_out(part: Part) -> String {
    if let Some(leaf) = part.leaf() {
        return Node::new(leaf.clone(), Origin::default()).to_string();
    }
    if part.is_list() {
        return format!(
            "{{{}}}",
            Vec::from_iter(part.items().map(written_out)).join(" ")
        );
    }
    let arguments = part.args().map(|(way, argument)| {
        let label = way.label().map_or("", |_| way.name);
        format!(" {label}{}", written_out(argument))
    });
    format!("({}{})", part.name(), String::from_iter(arguments))
}

pub fn declare(table: &mut Table) {
    table.add(
        "given",
        "A test from another position, or after some moves. `position:` replaces the start rules.",
        |args| {
            let position: Option<Later<StartPart>> = args.slot("position:");
            let start_rules = position.as_ref().map(|it| written_out(it.part()));
            let position = args.resolve(|scope| position.map(|it| start(it, scope)).transpose());
            let mover: Option<Seat> = args.slot("mover:");
            let mover = args.resolve(|scope| mover.map(|mover| seat(mover, scope)).transpose());
            let opening = Opening {
                position: start_rules,
                mover: mover.map(|player| player.0),
                phase: args.slot("phase:"),
            };
            Test::Given(Box::new(Given {
                position,
                opening,
                after: args.slot("after:"),
                test: args.slot::<Tests>("test").into(),
                origin: args.origin(),
            }))
        },
    );
}
