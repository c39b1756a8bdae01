//! Which planes a game's observations have.

use krida_core::bind::Uses;
use krida_core::engine::{Piece, Player, Register, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    /// These have a number for each site.
    Top(Piece),
    Beneath(Piece),
    Unknown(Option<Player>),
    State,
    Value,
    Rotation,
    LastFrom,
    LastTo,
    Pending,
    Sites,
    /// These have one number throughout.
    InHand(Piece),
    Die(usize),
    Mover(Player),
    Observer(Player),
    Score(Player),
    Phase(Player),
    Variable(usize),
}

impl Channel {
    pub fn name(self, rules: &Rules) -> String {
        let name = |piece: Piece| &rules.equipment[piece].full_name;
        match self {
            Self::Top(piece) => name(piece).clone(),
            Self::Beneath(piece) => format!("{} covered", name(piece)),
            Self::Unknown(Some(owner)) => format!("hidden piece of player {}", owner.0),
            Self::Unknown(None) => "hidden piece of another owner".to_owned(),
            Self::State => "state".to_owned(),
            Self::Value => "value".to_owned(),
            Self::Rotation => "rotation".to_owned(),
            Self::LastFrom => "start of the last move".to_owned(),
            Self::LastTo => "end of the last move".to_owned(),
            Self::Pending => "pending".to_owned(),
            Self::Sites => "site".to_owned(),
            Self::InHand(piece) => format!("{} in hand", name(piece)),
            Self::Die(index) => format!("die {}", index + 1),
            Self::Mover(player) => format!("player {} moves", player.0),
            Self::Observer(player) => format!("player {} observes", player.0),
            Self::Score(player) => format!("score of player {}", player.0),
            Self::Phase(player) => format!("phase of player {}", player.0),
            Self::Variable(index) => format!("variable {}", index + 1),
        }
    }
}

/// Only those that can matter in this game.
pub fn planes(rules: &Rules, has_gaps: bool) -> Vec<Channel> {
    let (equipment, mut planes) = (&rules.equipment, Vec::new());
    let pieces = || equipment.pieces().skip(equipment.all_dice().count());
    let players = || equipment.all_players();
    let reads = |uses| rules.profile.uses.contains(uses);
    // A hidden move may have written any of what is not drawn.
    let recalls = |uses| reads(uses) && !rules.hides;
    let is_read = |&index: &usize| {
        let register = Register::named(index, equipment.players);
        !rules.hides && rules.profile.variables.contains(register)
    };
    let mut add =
        |is_wanted: bool, more: Vec<Channel>| planes.extend(more.into_iter().filter(|_| is_wanted));
    add(true, pieces().map(Channel::Top).collect());
    add(rules.has_stacks, pieces().map(Channel::Beneath).collect());
    let owners = players().map(Some).chain([None]);
    add(rules.hides, owners.map(Channel::Unknown).collect());
    add(
        reads(Uses::SITE_STATES) || equipment.has_large_pieces(),
        vec![Channel::State],
    );
    add(
        reads(Uses::SITE_VALUES) && may_have_values(rules),
        vec![Channel::Value],
    );
    add(reads(Uses::ROTATIONS), vec![Channel::Rotation]);
    add(recalls(Uses::LAST_FROM), vec![Channel::LastFrom]);
    add(recalls(Uses::LAST_TO), vec![Channel::LastTo]);
    add(recalls(Uses::PENDING), vec![Channel::Pending]);
    add(has_gaps, vec![Channel::Sites]);
    add(
        !equipment.hands.is_empty(),
        pieces().map(Channel::InHand).collect(),
    );
    add(
        true,
        (0..equipment.all_dice().count())
            .map(Channel::Die)
            .collect(),
    );
    add(true, players().map(Channel::Mover).collect());
    add(true, players().map(Channel::Observer).collect());
    add(reads(Uses::SCORES), players().map(Channel::Score).collect());
    add(
        rules.phases.len() > 1,
        players().map(Channel::Phase).collect(),
    );
    add(
        true,
        (0..rules.variables)
            .filter(is_read)
            .map(Channel::Variable)
            .collect(),
    );
    planes
}

/// A test for repetition reads the values even in a game that has none.
fn may_have_values(rules: &Rules) -> bool {
    let equipment = &rules.equipment;
    rules.profile.uses.contains(Uses::LABELS)
        || rules.random_start.is_some()
        || rules.as_match.is_some()
        || rules.has_stacks
        || equipment.has_large_pieces()
        || (equipment.all_sites()).any(|site| rules.start.at(site).value != 0)
}
