//! What some players can see of a position. All that is shown to people goes through this.

use krida_board::Site;
use krida_core::engine::{Contents, Equipment, Facets, Level, Piece, Player, PlayerSet, State};

/// The players who are looking. What is hidden from any of them is not seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight(pub(crate) PlayerSet);

/// One level of a site, with nothing in place of what is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    /// The first piece of its name, which does not tell whose it is.
    pub kind: Option<Piece>,
    pub owner: Option<Player>,
    pub count: Option<i32>,
    pub state: Option<i32>,
    pub value: Option<i32>,
    pub rotation: Option<u8>,
}

impl Sight {
    /// That of somebody who takes no part, and sees everything.
    pub fn total() -> Self {
        Self::default()
    }

    pub fn of(player: Player) -> Self {
        Self(PlayerSet::from_iter([player]))
    }

    pub fn is_total(self) -> bool {
        self == Self::total()
    }

    /// Whether it has all that a player sees.
    pub fn shares(self, player: Player) -> bool {
        self.0.without(player).len() == 0
    }

    /// Whether nobody else is looking, or nothing is kept from those who are.
    pub fn is_within(self, players: PlayerSet) -> bool {
        self.0.iter().all(|player| players.contains(player))
    }

    /// What is hidden of the top piece of a site, or of the site if it is empty.
    pub fn hidden(self, site: Site, state: &State) -> Facets {
        self.hidden_at(site, state.height(site).saturating_sub(1), state)
    }

    /// The pieces on a site that can be seen at all, from the bottom.
    pub fn stack(self, site: Site, state: &State, equipment: &Equipment) -> Vec<Seen> {
        let seen = |(level, contents): (usize, &Contents)| {
            let hidden = self.hidden_at(site, level, state);
            let shows = |facet| !hidden.contains(facet);
            shows(Facets::ALL).then(|| Seen {
                kind: shows(Facets::PIECE).then(|| equipment[contents.piece].namesake),
                owner: shows(Facets::OWNER).then_some(contents.owner),
                count: shows(Facets::COUNT).then_some(contents.count),
                state: shows(Facets::STATE).then_some(contents.state),
                value: shows(Facets::VALUE).then_some(contents.value),
                rotation: shows(Facets::ROTATION).then_some(contents.rotation),
            })
        };
        let mut stack = Vec::from_iter(state.stack(site).enumerate().filter_map(seen));
        // The pieces beneath would give the count away.
        if stack.iter().any(|level| level.count.is_none()) {
            stack.drain(..stack.len() - 1);
            stack[0].count = None;
        }
        stack
    }

    pub fn top(self, site: Site, state: &State, equipment: &Equipment) -> Option<Seen> {
        self.stack(site, state, equipment).pop()
    }

    fn hidden_at(self, site: Site, level: usize, state: &State) -> Facets {
        let level = Level::of(level as i32);
        let hidden = self
            .0
            .iter()
            .map(|player| state.hidden(site, level, player));
        match hidden.collect::<Facets>() {
            facets if facets.contains(Facets::ALL) => Facets::all(),
            facets => facets,
        }
    }
}

impl Seen {
    pub fn name(self, equipment: &Equipment) -> &str {
        self.kind.map_or("piece", |kind| &equipment[kind].name)
    }
}
