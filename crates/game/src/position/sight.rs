//! Who sees what of a position.

use krida_board::Site;
use krida_core::engine::{Contents, Facets, Glimpse, Player, View};

use super::Position;
use crate::sight::Sight;

impl Sight {
    /// That of those in some seats. Once the game is over, it has no secrets.
    pub fn of_seats(seats: impl IntoIterator<Item = Player>, position: &Position) -> Self {
        let (rules, state) = (position.game().rules(), position.state());
        if !rules.has_secrets || position.is_over() {
            return Self::total();
        }
        let seats = Vec::from_iter(seats);
        let is_looking = |&player: &Player| seats.contains(&state.seat_of(player));
        Self(rules.equipment.all_players().filter(is_looking).collect())
    }

    pub fn of_mover(position: &Position) -> Self {
        Self::of_seats([position.state().seat_to_move()], position)
    }
}

/// What a program in one seat is shown. Where there are secrets, that is just what an agent gets.
pub(super) struct Shown<'a> {
    position: &'a Position,
    /// There is none if nothing is hidden.
    view: Option<&'a View>,
}

impl Position {
    pub(super) fn shown_to(&self, player: Option<Player>) -> Shown<'_> {
        let past = self.past().filter(|_| !self.is_over());
        let seat = player.map(|player| self.state().seat_of(player));
        Shown {
            position: self,
            view: past
                .zip(seat)
                .map(|(past, seat)| &past.seen_from(seat).view),
        }
    }
}

impl Shown<'_> {
    pub fn is_whole(&self) -> bool {
        self.view.is_none()
    }

    /// The levels of a site that hold a piece, from the bottom.
    pub fn stack(&self, site: Site) -> impl Iterator<Item = Glimpse> {
        let real = self.is_whole().then(|| self.position.state().stack(site));
        let real = real.into_iter().flatten().map(move |&seen| Glimpse {
            site,
            hidden: Facets::empty(),
            seen,
        });
        let glimpses = self.view.map_or(&[][..], |view| view.at(site)).iter();
        real.chain(glimpses.copied().filter(|it| it.seen.count > 0))
    }

    /// What is seen of the top level, or of an empty site.
    #[inline]
    pub fn top(&self, site: Site) -> Contents {
        match self.is_whole() {
            true => *self.position.state().at(site),
            false => (self.stack(site).last().map(|it| it.seen)).unwrap_or_default(),
        }
    }

    /// The pips of each die for the coming move, unless they are hidden.
    pub fn throw(&self) -> impl Iterator<Item = Option<i32>> {
        let thrown = &self.position.state().luck.throw;
        let dice = self.position.game().rules().equipment.all_dice();
        dice.zip(thrown)
            .enumerate()
            .map(|(die, ((_, faces), &face))| {
                let face = self.view.map_or(Some(face), |view| *view.throw.get(die)?)?;
                faces.get(face as usize).copied()
            })
    }
}
