//! What to look for next: the short game on which rival rules disagree most.

use std::collections::BTreeMap;

use krida_core::engine::{Outcome, Random};
use krida_game::{Game, Position};
use rand::seq::IndexedRandom;
use serde::Serialize;

use crate::cost;
use crate::series::stream;

/// Each has a bit of a `u32`, and more would be too many to read.
pub const MOST_RIVALS: usize = 16;
const MOST_FACTS: usize = 4;

/// How many microseconds it may take, more or less. Looking at a fact takes about one.
const WORK: u64 = 1_000_000;
const MOST_GAMES: u64 = 200;
const LONGEST_GAME: usize = 400;

/// A game of so many moves has to tell apart twice as many pairs as the start, to be preferred.
const HALF_LIFE: usize = 12;

/// A position, and a few things about it that a source could settle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lead {
    /// The moves and throws that lead there. All the rivals allow them.
    pub moves: Vec<String>,
    /// Each is true under some of the rivals.
    pub facts: Vec<String>,
    /// One for each way that those fall.
    pub answers: Vec<Answer>,
    /// The position, as the first rival has it.
    #[serde(skip)]
    pub position: Position,
}

/// What some rivals say of a [`Lead`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Their names.
    pub rivals: Vec<String>,
    /// Whether each fact holds under them.
    pub holds: Vec<bool>,
}

/// Some rivals, a bit each.
type Party = u32;

struct Search<'r> {
    rivals: &'r [(String, Game)],
    best: Option<(f64, Lead)>,
    work: u64,
}

impl Lead {
    /// The best that random games come upon, if they tell any two of these named games apart.
    pub(crate) fn among(rivals: &[(String, Game)], seed: u64) -> Option<Self> {
        let rivals = &rivals[..rivals.len().min(MOST_RIVALS)];
        let mut search = Search {
            rivals,
            best: None,
            work: 0,
        };
        for game in (0..MOST_GAMES).take_while(|_| rivals.len() > 1) {
            search.walk(game, &mut stream(seed, game));
        }
        search.best.map(|(_, lead)| lead)
    }
}

impl Search<'_> {
    /// Plays moves that all allow, for as long as a better lead could come of it.
    fn walk(&mut self, seed: u64, random: &mut Random) -> Option<()> {
        let everybody = Party::MAX >> (Party::BITS as usize - self.rivals.len());
        let starts = self
            .rivals
            .iter()
            .map(|(_, game)| game.start_with_seed(seed).ok());
        let mut positions = starts.collect::<Option<Vec<_>>>()?;
        let mut moves = Vec::new();
        for length in 0..LONGEST_GAME {
            let worth = |pairs: u32| f64::from(pairs) / (HALF_LIFE + length) as f64;
            let to_beat = self.best.as_ref().map_or(0.0, |(worth, _)| *worth);
            if self.work > WORK || worth(pairs_within(&[everybody])) <= to_beat {
                break;
            }
            moves.extend(positions[0].throw());
            self.work += cost::of_a_move(&positions[0]) * positions.len() as u64;
            let mut parties = BTreeMap::<_, Party>::new();
            for (position, rival) in positions.iter().zip(0..) {
                for fact in facts(position) {
                    *parties.entry(fact).or_default() |= 1 << rival;
                    self.work += 1;
                }
            }
            let (chosen, groups) = most_telling(&parties, everybody);
            let told_apart = worth(pairs_within(&[everybody]) - pairs_within(&groups));
            if told_apart > to_beat {
                let lead = Lead {
                    moves: moves.clone(),
                    facts: chosen.iter().map(|(fact, _)| fact.in_words()).collect(),
                    answers: groups.iter().map(|&it| self.answer(it, &chosen)).collect(),
                    position: positions[0].clone(),
                };
                self.best = Some((told_apart, lead));
            }
            let common = parties.into_iter().filter_map(|(fact, party)| match fact {
                Fact::Legal(text) if party == everybody => Some(text),
                _ => None,
            });
            let text = Vec::from_iter(common).choose(random)?.clone();
            for position in &mut positions {
                position.play(&position.find_move(&text).ok()?).ok()?;
            }
            moves.push(text);
        }
        Some(())
    }

    fn answer(&self, group: Party, facts: &[(&Fact, Party)]) -> Answer {
        let members = self
            .rivals
            .iter()
            .zip(0..)
            .filter(|(_, bit)| group >> bit & 1 != 0);
        Answer {
            rivals: members.map(|((name, _), _)| name.clone()).collect(),
            holds: facts.iter().map(|(_, party)| party & group != 0).collect(),
        }
    }
}

/// Of two that tell as much, the earlier is likelier to be in a source.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Sites(usize),
    Won(usize),
    Over,
    Stands(String, String),
    Legal(String),
    Mover(usize),
    Thrown(String),
}

impl Fact {
    fn in_words(&self) -> String {
        match self {
            Self::Sites(count) => format!("the board has {count} sites"),
            Self::Won(player) => format!("player {player} has won"),
            Self::Over => "the game is over".to_owned(),
            Self::Stands(site, what) => format!("{site} holds {what}"),
            Self::Legal(text) => format!("{text} is legal"),
            Self::Mover(player) => format!("player {player} is to move"),
            Self::Thrown(throw) => format!("the throw is {throw}"),
        }
    }
}

fn facts(position: &Position) -> Vec<Fact> {
    let (equipment, state) = (&position.game().rules().equipment, position.state());
    let mut facts = vec![Fact::Sites(equipment.board.len())];
    for site in equipment
        .board
        .sites()
        .filter(|&it| !state.at(it).is_empty())
    {
        let name = &equipment[state.at(site).piece].full_name;
        let what = match state.count(site) {
            ..=1 => name.clone(),
            count => format!("{count} × {name}"),
        };
        facts.push(Fact::Stands(equipment.label(site).into_owned(), what));
    }
    if position.is_over() {
        let m = position.machine();
        let winners = equipment
            .all_players()
            .filter(|&it| m.outcome(it) == Outcome::Win);
        facts.extend(winners.map(|it| Fact::Won(it.index())).chain([Fact::Over]));
    } else {
        facts.push(Fact::Mover(position.mover()));
    }
    facts.extend(
        position
            .moves()
            .iter()
            .map(|it| Fact::Legal(it.to_string())),
    );
    facts.extend(position.throw().map(Fact::Thrown));
    facts
}

/// A few facts, each of which tells apart the most pairs that are left, and the groups that they make.
fn most_telling(
    parties: &BTreeMap<Fact, Party>,
    everybody: Party,
) -> (Vec<(&Fact, Party)>, Vec<Party>) {
    let (mut chosen, mut groups) = (Vec::new(), vec![everybody]);
    while chosen.len() < MOST_FACTS {
        let split = |party: Party| {
            let halves = groups
                .iter()
                .flat_map(|group| [group & party, group & !party]);
            Vec::from_iter(halves.filter(|&half| half != 0))
        };
        let disputed = parties.iter().filter(|(_, party)| **party != everybody);
        match disputed.min_by_key(|(_, party)| pairs_within(&split(**party))) {
            Some((fact, &party)) if split(party).len() > groups.len() => {
                groups = split(party);
                chosen.push((fact, party));
            }
            _ => break,
        }
    }
    groups.sort_by_cached_key(|group| group.trailing_zeros());
    (chosen, groups)
}

fn pairs_within(groups: &[Party]) -> u32 {
    let sizes = groups.iter().map(|group| group.count_ones());
    sizes.map(|size| size * (size - 1) / 2).sum()
}
