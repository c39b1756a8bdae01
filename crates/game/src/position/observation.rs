//! A player's view as planes of numbers, for programs that learn.

use krida_board::Site;
use krida_core::engine::{Facets, Glimpse, Piece, Player, Register};
use krida_syntax::diagnostic::{Diagnostic, Result};

use super::Position;
use super::planes::{Channel, planes};
use super::sight::Shown;
use crate::game::Game;

pub struct Channels {
    planes: Vec<Channel>,
    /// Those that neither count pieces nor name a player, each with its index.
    others: Vec<(usize, Channel)>,
    /// The planes of those that count pieces, by piece.
    tops: Vec<Option<usize>>,
    beneath: Vec<Option<usize>>,
    in_hand: Vec<Option<usize>>,
    rows: usize,
    columns: usize,
    /// Each site that is not in a hand, with its place in a plane.
    places: Vec<(Site, usize)>,
    /// The same places, by site.
    place_of: Vec<Option<u32>>,
    /// Whether each place has the site with its number, so that a plane is like a set.
    is_in_order: bool,
    /// The plane for player 1 as the mover. The other players' follow, and then those for the observer.
    first_mover: usize,
}

impl Channels {
    pub fn of(game: &Game) -> Self {
        let (equipment, board) = (&game.rules().equipment, &game.rules().equipment.board);
        let place = |site| {
            Some((
                site,
                board.row(site)? * board.columns() + board.column(site)?,
            ))
        };
        let mut places = Vec::from_iter(board.sites().filter_map(place));
        places.sort_unstable_by_key(|&(_, place)| place);
        places.dedup_by_key(|&mut (_, place)| place);
        let (mut rows, mut columns) = (board.rows(), board.columns());
        // Rows and columns serve if they tell all sites apart, and are not mostly gaps.
        let is_grid = places.len() == board.len() && rows * columns <= 4 * board.len();
        if !is_grid || !equipment.annexes.is_empty() {
            let is_labelled = |site: Site| equipment.labelled_site(site.into());
            places = (equipment.all_sites().filter_map(is_labelled).zip(0..)).collect();
            (rows, columns) = (1, places.len());
        }
        let planes = planes(game.rules(), places.len() < rows * columns);
        let by_piece = |channel: fn(Piece) -> Channel| {
            let plane_of = |piece| planes.iter().position(|&it| it == channel(piece));
            (std::iter::once(Piece::NONE)
                .chain(equipment.pieces())
                .map(plane_of))
            .collect()
        };
        let mut place_of = vec![None; equipment.capacity];
        for &(site, place) in &places {
            place_of[site.index()] = Some(place as u32);
        }
        let is_apart = |plane: &Channel| {
            use Channel::{Beneath, InHand, Mover, Observer, Top};
            matches!(
                plane,
                Top(_) | Beneath(_) | InHand(_) | Mover(_) | Observer(_)
            )
        };
        let others = planes.iter().copied().enumerate();
        Self {
            place_of,
            is_in_order: places.len() == rows * columns
                && places.iter().all(|&(site, place)| site.index() == place),
            first_mover: planes
                .iter()
                .take_while(|it| !matches!(it, Channel::Mover(_)))
                .count(),
            others: others.filter(|(_, it)| !is_apart(it)).collect(),
            tops: by_piece(Channel::Top),
            beneath: by_piece(Channel::Beneath),
            in_hand: by_piece(Channel::InHand),
            planes,
            rows,
            columns,
            places,
        }
    }

    /// How many numbers an observation has.
    pub fn len(&self) -> usize {
        self.planes.len() * self.area()
    }

    fn area(&self) -> usize {
        self.rows * self.columns
    }

    /// `numbers` has to have the right length.
    pub fn write(&self, position: &Position, observer: Player, numbers: &mut [f32]) {
        let shown = position.shown_to(Some(observer));
        numbers.fill(0.0);
        self.write_pieces(position, &shown, numbers);
        let (state, area) = (position.state(), self.area());
        let players = position.game().players();
        for (first, player) in [(0, state.turn.mover), (players, observer)] {
            if (1..=players).contains(&player.index()) {
                numbers[(self.first_mover + first + player.index() - 1) * area..][..area].fill(1.0);
            }
        }
        for &(index, plane) in &self.others {
            let numbers = &mut numbers[index * area..][..area];
            let mut mark = |site: i32| {
                if let Some(&Some(place)) = self.place_of.get(site as usize) {
                    numbers[place as usize] = 1.0;
                }
            };
            match plane {
                Channel::LastFrom => mark(state.turn.last.from),
                Channel::LastTo => mark(state.turn.last.to),
                Channel::Pending => state.pending().iter().copied().for_each(mark),
                Channel::Sites => self.spread(numbers, |_| 1),
                Channel::State if shown.is_whole() => {
                    self.scatter(numbers, state.sites_with_states(), |it| state.at(it).state);
                }
                Channel::State => self.spread(numbers, |site| shown.top(site).state),
                Channel::Value => self.spread(numbers, |site| shown.top(site).value),
                Channel::Rotation => self.spread(numbers, |site| shown.top(site).rotation.into()),
                Channel::Unknown(owner) => {
                    self.spread(numbers, |site| position.unknown_on(site, owner, &shown));
                }
                _ => match position.throughout(plane, &shown) {
                    None | Some(0) => {}
                    Some(number) => numbers.fill(number as f32),
                },
            }
        }
    }

    #[inline]
    fn spread(&self, numbers: &mut [f32], number_of: impl Fn(Site) -> i32) {
        for &(site, place) in &self.places {
            numbers[place] = number_of(site) as f32;
        }
    }

    /// The same for a plane that is 0 but on some sites.
    #[inline]
    fn scatter(
        &self,
        numbers: &mut [f32],
        sites: impl Iterator<Item = Site>,
        number_of: impl Fn(Site) -> i32,
    ) {
        for site in sites {
            if let Some(place) = self.place_of[site.index()] {
                numbers[place as usize] = number_of(site) as f32;
            }
        }
    }

    /// Most planes count one kind of piece, so those are made from the pieces and not site by site.
    fn write_pieces(&self, position: &Position, shown: &Shown, numbers: &mut [f32]) {
        let (rules, state, area) = (position.game().rules(), position.state(), self.area());
        if shown.is_whole() && !rules.has_stacks {
            let planes = rules.equipment.pieces().zip(&self.tops[1..]);
            for (piece, plane) in planes.filter_map(|(piece, plane)| Some((piece, (*plane)?))) {
                let (numbers, sites) = (
                    &mut numbers[plane * area..][..area],
                    state.sites_with(piece),
                );
                match (rules.has_piles, self.is_in_order) {
                    (true, _) => self.scatter(numbers, sites.iter(), |site| state.at(site).count),
                    (false, true) => unpack(sites.words(), numbers),
                    (false, false) => self.scatter(numbers, sites.iter(), |_| 1),
                }
            }
        } else {
            for &(site, place) in &self.places {
                let mut levels = shown.stack(site).peekable();
                while let Some(Glimpse { seen, .. }) = levels.next() {
                    let planes = levels.peek().map_or(&self.tops, |_| &self.beneath);
                    if let Some(plane) = planes[seen.piece.index()] {
                        numbers[plane * area + place] += seen.count as f32;
                    }
                }
            }
        }
        for site in rules.equipment.hands.iter().flat_map(|hand| hand.sites()) {
            for Glimpse { seen, .. } in shown.stack(site) {
                if let Some(plane) = self.in_hand[seen.piece.index()] {
                    let plane = &mut numbers[plane * area..][..area];
                    plane.iter_mut().for_each(|it| *it += seen.count as f32);
                }
            }
        }
    }
}

/// Writes each bit as a number, four at a time. No branch depends on them.
#[inline]
fn unpack(words: &[u64], numbers: &mut [f32]) {
    const FOURS: [[f32; 4]; 16] = {
        let (mut fours, mut place) = ([[0.0; 4]; 16], 0);
        while place < 64 {
            fours[place / 4][place % 4] = ((place / 4) >> (place % 4) & 1) as f32;
            place += 1;
        }
        fours
    };
    for (numbers, &(mut word)) in numbers.chunks_mut(64).zip(words) {
        let (fours, rest) = numbers.as_chunks_mut();
        for four in fours {
            (*four, word) = (FOURS[word as usize % 16], word >> 4);
        }
        (rest.iter_mut().zip(FOURS[word as usize % 16])).for_each(|(place, bit)| *place = bit);
    }
}

impl Game {
    /// The planes, rows and columns of every [observation](Position::observation). Row 0 is the
    /// bottom one. A board whose sites lie in no grid is one long row.
    pub fn observation_shape(&self) -> [usize; 3] {
        let layout = self.derived(Channels::of);
        [layout.planes.len(), layout.rows, layout.columns]
    }

    /// What each of those planes is.
    pub fn observation_names(&self) -> Vec<String> {
        let layout = self.derived(Channels::of);
        Vec::from_iter(layout.planes.iter().map(|plane| plane.name(self.rules())))
    }
}

impl Position {
    /// A player's [view](Self::view) as numbers, plane after plane and row after row. Counts,
    /// scores and the like are as they are, unscaled.
    ///
    /// ```
    /// let game = krida::Game::load("tic-tac-toe")?;
    /// let mut position = game.start()?;
    /// position.play(&position.find_move("B2")?)?;
    /// let [planes, rows, columns] = game.observation_shape();
    /// assert_eq!((game.observation_names().len(), rows, columns), (planes, 3, 3));
    /// assert_eq!(position.observation(2)?[..9], [0., 0., 0., 0., 1., 0., 0., 0., 0.]);
    /// # Ok::<(), krida::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such player.
    pub fn observation(&self, player: usize) -> Result<Vec<f32>> {
        let mut numbers = vec![0.0; self.game().observation_shape().iter().product()];
        self.write_observation(player, &mut numbers)?;
        Ok(numbers)
    }

    /// The same, into a buffer.
    ///
    /// # Errors
    ///
    /// If there is no such player, or the buffer has another size.
    pub fn write_observation(&self, player: usize, numbers: &mut [f32]) -> Result<()> {
        let (player, layout) = (self.player(player)?, self.game().derived(Channels::of));
        let size = layout.len();
        if numbers.len() != size {
            let message = format!("an observation has {size} numbers, not {}", numbers.len());
            return Err(Diagnostic::error("usage", message).into());
        }
        layout.write(self, player, numbers);
        Ok(())
    }

    #[inline(always)]
    fn throughout(&self, plane: Channel, shown: &Shown) -> Option<i32> {
        let (equipment, state) = (&self.game().rules().equipment, self.state());
        Some(match plane {
            Channel::Die(index) => {
                let (site, _) = equipment.all_dice().nth(index)?;
                let unused = || shown.stack(site).next().map(|die| die.seen.value);
                shown.throw().nth(index).unwrap_or_else(unused).unwrap_or(0)
            }
            Channel::Score(player) => state.get(Register::score(player)),
            Channel::Phase(player) => state.get(Register::phase(player)),
            Channel::Variable(index) => state.get(Register::named(index, equipment.players)),
            _ => return None,
        })
    }

    /// How many pieces on top of a site are of a hidden kind, and are seen to be of this owner.
    fn unknown_on(&self, site: Site, owner: Option<Player>, shown: &Shown) -> i32 {
        let owner_of = |Glimpse { seen, hidden, .. }: &Glimpse| {
            let is_players = self.game().rules().equipment.is_player(seen.owner);
            (is_players && !hidden.contains(Facets::OWNER)).then_some(seen.owner)
        };
        let top = shown.stack(site).last();
        (top.filter(|top| top.seen.is_empty() && owner_of(top) == owner))
            .map_or(0, |top| top.seen.count)
    }
}
