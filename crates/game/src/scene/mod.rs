//! From a position to what is drawn of it.

mod pieces;
mod routes;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

use krida_board::{Area, Relation, Site, SiteKind};
use krida_core::engine::{Equipment, Facets, Player, State};
use krida_render::decor::{Paint, Patch};
use krida_render::{Die, Hand, Hint, LastMove, Owner, Pile, Scene, place};

use self::pieces::{footprints, runs, show_pips, shown_name};
use self::routes::routes;
use crate::metadata::graphics::{is_puzzle_of_lines, owner};
use crate::notation;
use crate::position::Position;
use crate::sight::Sight;

impl Position {
    /// A picture of it, whatever is hidden.
    ///
    /// ```
    /// let position = krida::Game::load("hex")?.start()?;
    /// assert!(position.svg().contains("<svg"));
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn svg(&self) -> String {
        krida_render::svg::draw(&self.scene())
    }

    /// The same for a terminal, with the codes for its colours. `Display` gives it without them.
    ///
    /// ```
    /// let position = krida::Game::load("caturvimsati")?.start()?;
    /// assert!(position.diagram().contains('\u{1b}'));
    /// assert!(position.to_string().contains("1 │ ○ │ ○ │"));
    /// # Ok::<(), krida::Error>(())
    /// ```
    pub fn diagram(&self) -> String {
        krida_render::text::draw_bare(self.scene(), Vec::new())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        anstream::adapter::strip_str(&self.diagram()).fmt(f)
    }
}

/// For the layers above.
#[doc(hidden)]
impl Position {
    /// All of a position, whatever is hidden.
    pub fn scene(&self) -> Scene<'_> {
        self.scene_seen(Sight::total(), self.state())
    }

    /// What can be seen of a position, and of the move that led to it from `before`.
    pub fn scene_seen(&self, sight: Sight, before: &State) -> Scene<'_> {
        let (game, state) = (self.game(), self.state());
        let equipment = &game.rules().equipment;
        let (kinds, graphics) = (notation::kinds(equipment), &game.0.graphics);
        let patches = graphics.patches(game.rules(), state, sight);
        let piles = |site| {
            let stack = sight.stack(site, state, equipment);
            let piles = runs(&stack, &kinds, equipment).into_iter();
            piles.map(move |pile| (site, pile))
        };
        let hands = equipment.hands.iter().map(|hand| Hand {
            owner: owner(hand.owner, equipment),
            piles: hand.sites().flat_map(piles).collect(),
        });
        let places = places(equipment);
        let last = state.turn.last;
        let tracks = match game.rules().subgame(state) {
            Some(subgame) => &equipment.tracks[subgame.tracks.clone()],
            None => &equipment.tracks,
        };
        let end = |site, state: &State| {
            let is_seen = |&site: &Site| !sight.hidden(site, state).contains(Facets::ALL);
            equipment.labelled_site(site).filter(is_seen)
        };
        let mut scene = Scene {
            ground: graphics.ground,
            kinds: kinds.iter().map(|&it| shown_name(it, equipment)).collect(),
            pieces: places.iter().flat_map(|place| piles(place.site)).collect(),
            places,
            footprints: footprints(state, sight, equipment),
            hands: hands.collect(),
            dice: dice(self, sight),
            routes: routes(tracks, equipment, graphics.ground),
            decor: &graphics.decor,
            marks: marks(&patches, equipment),
            patches,
            hints: hints(state, equipment),
            claims: match graphics.has_claims {
                true => claims(state, sight, equipment),
                false => Vec::new(),
            },
            sides: graphics.sides.clone(),
            has_secrets: !sight.is_total(),
            ..Scene::new(&equipment.board, game.name())
        };
        // Start rules leave a last move behind them too.
        if state.turn.moves > 0 {
            scene.last_move = LastMove {
                from: end(last.from, before).filter(|_| last.from != last.to),
                to: end(last.to, state),
            };
        }
        if is_puzzle_of_lines(equipment) {
            let is_zero = |(site, _): &mut (Site, Pile)| state.at(*site).owner == Player::NEUTRAL;
            let crossed_out = scene.pieces.extract_if(.., is_zero);
            scene.marks.extend(crossed_out.map(|(site, _)| site));
        }
        show_pips(&mut scene, state, sight, equipment);
        if equipment.is_boardless {
            let moves = self
                .moves()
                .iter()
                .filter(|_| sight.shares(state.turn.mover));
            crop(
                &mut scene,
                moves.filter_map(|legal| legal.notation.target()),
            );
        }
        scene
    }
}

/// Keeps only the pieces, the sites next to them, and some more.
fn crop(scene: &mut Scene, more: impl Iterator<Item = Site>) {
    let covered = scene
        .footprints
        .iter()
        .flat_map(|(_, sites)| sites)
        .copied();
    let occupied = Vec::from_iter(scene.pieces.iter().map(|&(site, _)| site).chain(covered));
    let near =
        (occupied.iter()).flat_map(|&site| scene.board.steps(site, Relation::Adjacent.into()));
    let mut kept = BTreeSet::from_iter(near.chain(&occupied).copied().chain(more));
    if kept.is_empty() {
        kept.extend(scene.board.region(Area::Centre));
    }
    scene.places.retain(|place| kept.contains(&place.site));
}

fn places(equipment: &Equipment) -> Vec<place::Place> {
    let board = &equipment.board;
    let annexes = (equipment.annexes.iter()).map(|annex| (annex.kind, annex.sites.start));
    let label = |site| equipment.label(site).into_owned();
    let kinds = [(board.kind(), 0)].into_iter().chain(annexes);
    kinds
        .flat_map(|(kind, first)| place::of_kind(board, kind, first, label))
        .collect()
}

/// The sites that bear a symbol. One that is on every site sets none apart.
fn marks(patches: &[Patch], equipment: &Equipment) -> Vec<Site> {
    let board = &equipment.board;
    let is_mark = |patch: &&Patch| {
        matches!(patch.paint, Paint::Symbol(_))
            && patch.kind == board.kind()
            && patch.numbers.len() < board.len()
    };
    let numbers = patches.iter().filter(is_mark).flat_map(|it| &it.numbers);
    numbers.map(|&number| Site(number as u32)).collect()
}

/// The holes whose state is the number of a player.
fn claims(state: &State, sight: Sight, equipment: &Equipment) -> Vec<(Site, Owner)> {
    let claim = |site| {
        let player = Player(state.at(site).state.try_into().ok()?);
        let is_seen = !sight.hidden(site, state).contains(Facets::STATE);
        (is_seen && equipment.is_player(player)).then_some((site, Owner::Player(player.0)))
    };
    equipment.board.sites().filter_map(claim).collect()
}

fn hints(state: &State, equipment: &Equipment) -> Vec<Hint> {
    let (board, mut hints) = (&equipment.board, Vec::new());
    for kind in [SiteKind::Cell, SiteKind::Vertex, SiteKind::Edge] {
        let mut own = equipment
            .puzzle
            .iter()
            .flat_map(|it| it.hints_on(kind))
            .peekable();
        if own.peek().is_none() {
            continue;
        }
        let is_played = kind == board.kind();
        let places = place::of_kind(board, kind, 0, |site| match is_played {
            true => board.label(site).to_owned(),
            false => format!("{kind:?}{}", site.0),
        });
        let place = |site: &Site| places.get(site.index()).map(|it| (it.at, it.label.clone()));
        hints.extend(own.map(|(_, hint)| {
            Hint {
                places: hint.sites.iter().filter_map(place).collect(),
                number: hint.number,
                is_covered: is_played
                    && hint
                        .sites
                        .first()
                        .is_some_and(|&it| !state.at(it).is_empty()),
            }
        }));
    }
    hints
}

/// The throw that the legal moves carry, or else the dice as they lie.
fn dice(position: &Position, sight: Sight) -> Vec<Die> {
    let (equipment, state) = (&position.game().rules().equipment, position.state());
    let throws = position.moves().iter().map(|legal| legal.dice_thrown());
    let throw = throws.max_by_key(Vec::len).unwrap_or_default();
    if throw.is_empty() && state.turn.moves == 0 {
        return Vec::new();
    }
    let die = |(site, _)| {
        let thrown = throw.iter().find(|&&(own, _)| own == site);
        let lying = state.face(site, equipment);
        let is_seen = sight.hidden(site, state).is_empty();
        Die {
            pips: thrown.map(|&(_, pips)| pips).or(lying).filter(|_| is_seen),
            is_used: is_seen && thrown.is_none() && lying != Some(state.at(site).value),
        }
    };
    equipment.all_dice().map(die).collect()
}
