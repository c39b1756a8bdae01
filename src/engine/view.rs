//! What one player knows of a position, and the positions that it might be.
//!
//! Scores and variables cannot be hidden, so they count as known.

use rand::seq::{IndexedRandom, SliceRandom};

use super::{Contents, Facets, Level, List, Mark, OFF, Player, Random, Register, Rules, State};
use crate::board::Site;

/// It holds nothing that is hidden from its player, so whatever is made from it cannot depend on that.
#[derive(Debug, PartialEq, Eq)]
pub struct View {
    player: Player,
    /// The sites that have a secret are empty here.
    known: State,
    /// The levels of those sites, in order.
    glimpses: Vec<Glimpse>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Glimpse {
    site: Site,
    hidden: Facets,
    /// What is hidden is blank.
    seen: Contents,
}

impl View {
    /// `None` if the player sees everything.
    pub fn of(state: &State, player: Player, rules: &Rules) -> Option<Self> {
        let mut glimpses = Vec::new();
        let mut known = state.clone();
        let secrets = Vec::from_iter(state.secrets_from(player));
        for levels in secrets.chunk_by(|a, b| a.0 == b.0) {
            let (site, highest) = levels[levels.len() - 1];
            let height = state.height(site).max(highest + 1);
            let at_level = |level| Glimpse::of(state, site, Level::of(level as i32), player);
            glimpses.extend((0..height).filter_map(at_level));
            known.forget(site, player, rules);
        }
        // These sum up whole positions, or say which sites the last move touched.
        let telling = [
            List::STORED,
            List::SEEN_THIS_TURN,
            List::LEFT,
            List::REACHED,
            List::PASSED,
        ];
        known.entries.retain(|(list, _)| !telling.contains(list));
        known.seen.clear();
        (!secrets.is_empty()).then_some(Self {
            player,
            known,
            glimpses,
        })
    }

    /// One position that looks like this. The pieces that are out of sight are dealt to the hidden places.
    pub fn imagine(&self, rules: &Rules, random: &mut Random) -> State {
        let mut unseen = self.unseen(rules);
        unseen.shuffle(random);
        let mut order = Vec::from_iter(0..self.glimpses.len());
        order.shuffle(random);
        // Those that are known to hold a piece are served first.
        order.sort_by_key(|&index| self.glimpses[index].hidden.contains(Facets::ALL));
        let mut guesses = vec![Contents::default(); order.len()];
        for index in order {
            guesses[index] = self.glimpses[index].guess(&mut unseen, rules, random);
        }
        let mut state = self.known.clone();
        for (&Glimpse { site, .. }, guess) in self.glimpses.iter().zip(guesses) {
            let top = *state.at(site);
            match (top.is_empty(), guess.is_empty()) {
                (false, true) => continue,
                (false, false) => state.cover(site, state.beneath(site).len(), top),
                (true, _) => {}
            }
            state.put(site, guess);
        }
        state
    }

    /// The pieces of the start that are not in sight. Of a kind that only comes later, a rival
    /// is taken to have as many as the player has.
    fn unseen(&self, rules: &Rules) -> Vec<Contents> {
        let equipment = &rules.equipment;
        let all_in = |state: &State| {
            let pieces = equipment.all_sites().flat_map(|site| state.stack(site));
            Vec::from_iter(pieces.copied())
        };
        let (mut expected, mut in_sight) = (all_in(&rules.start), all_in(&self.known));
        in_sight.extend(self.glimpses.iter().map(|glimpse| glimpse.seen));
        for kind in equipment.pieces() {
            if expected.iter().all(|it| it.piece != kind) {
                let is_like = |own: &&Contents| {
                    own.owner == self.player
                        && equipment[own.piece].namesake == equipment[kind].namesake
                };
                expected.extend(in_sight.iter().filter(is_like).map(|_| equipment.one(kind)));
            }
        }
        for seen in in_sight {
            let alike = (0..expected.len()).filter(|&index| expected[index].piece == seen.piece);
            if let Some(index) = alike.min_by_key(|&index| expected[index] != seen) {
                expected.swap_remove(index);
            }
        }
        expected
    }
}

impl Glimpse {
    /// `None` above the top of a stack, if the player can tell that it is.
    fn of(state: &State, site: Site, level: Level, player: Player) -> Option<Self> {
        let hidden = state.hidden(site, level, player);
        let bare = (level == Level::BOTTOM).then(|| state.at(site));
        let real = match (
            state.at_level(site, level).or(bare),
            hidden.contains(Facets::ALL),
        ) {
            (_, true) => Contents::default(),
            (real, false) => *real?,
        };
        let mut seen = blend(real, Contents::default(), hidden);
        // Every piece counts, so that one whose kind is hidden is not taken for none.
        seen.count = seen.count.max((!real.is_empty()).into());
        Some(Self { site, hidden, seen })
    }

    /// Takes a piece that fits out of `unseen`. If there is none but there has to be, it makes one up.
    fn guess(&self, unseen: &mut Vec<Contents>, rules: &Rules, random: &mut Random) -> Contents {
        let (Self { hidden, seen, .. }, equipment) = (*self, &rules.equipment);
        if hidden.contains(Facets::ALL) {
            return unseen.pop().unwrap_or_default();
        }
        let is_kind_hidden = hidden.intersects(HIDES_KIND);
        if seen.count == 0 || !is_kind_hidden {
            // Any other of its kind at the start shows what its numbers may be.
            let others = rules.start.sites_with(seen.piece);
            let model = Vec::from_iter(others.iter())
                .choose(random)
                .map(|&it| *rules.start.at(it));
            let guess = blend(seen, model.unwrap_or(seen), hidden);
            return Contents {
                count: guess.count.max(seen.count),
                ..guess
            };
        }
        let fits = |it: &Contents| hidden.contains(Facets::OWNER) || it.owner == seen.owner;
        let model = match unseen.iter().position(fits) {
            Some(index) => unseen.remove(index),
            None => {
                let kinds = equipment.pieces().map(|kind| equipment.one(kind));
                *Vec::from_iter(kinds.filter(fits))
                    .choose(random)
                    .unwrap_or(&seen)
            }
        };
        blend(seen, model, hidden)
    }
}

/// A kind of piece belongs to one owner, so it would give that away.
const HIDES_KIND: Facets = Facets::PIECE.union(Facets::OWNER);

/// The `hidden` facets of `other`, and the rest of `own`.
fn blend(own: Contents, other: Contents, hidden: Facets) -> Contents {
    let source = |facets| {
        if hidden.intersects(facets) {
            other
        } else {
            own
        }
    };
    Contents {
        piece: source(HIDES_KIND).piece,
        owner: source(Facets::OWNER).owner,
        rotation: source(Facets::ROTATION).rotation,
        count: source(Facets::COUNT).count,
        state: source(Facets::STATE).state,
        value: source(Facets::VALUE).value,
    }
}

impl State {
    /// Empties a site. If the player cannot see it at all, whatever else tells of it goes too.
    fn forget(&mut self, site: Site, player: Player, rules: &Rules) {
        let is_dark = self
            .hidden(site, Level::BOTTOM, player)
            .contains(Facets::ALL);
        self.uncover_all(site);
        self.put(site, Contents::default());
        self.set_mark(Mark::started(site), 0);
        if !is_dark {
            return;
        }
        // What the others see shows where their pieces are.
        for other in rules.equipment.all_players().filter(|&it| it != player) {
            self.set_mark(Mark::hidden(site, Level::BOTTOM, other), 0);
        }
        let blank = |number: i32| {
            if number == i32::from(site) {
                OFF
            } else {
                number
            }
        };
        let last = &mut self.turn.last;
        (last.from, last.to) = (blank(last.from), blank(last.to));
        for register in [
            Register::FIRST_FROM,
            Register::LAST_TOUCHED,
            Register::LAST_LEFT,
        ] {
            self.set(register, blank(self.get(register)));
        }
    }
}
