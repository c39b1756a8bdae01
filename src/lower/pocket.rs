//! Draws a move on a board that fits one word, where a ticket is tested with two shifts of a bitboard.

use super::Atlas;
use super::digits::Digits;
use crate::bind::Rule;
use crate::engine::{Bindings, Equipment, Found, Machine, Piece, Player, Random, ones};
use crate::ludemes::Moves;

const MOST_CLASSES: usize = 8;
const MOST_KINDS: usize = 32;

/// With 64 pieces, a ticket then takes 12 bits of a random number.
const WIDEST: usize = 64;

/// A pocket edition of the atlas: one player's slots, as tickets in rows of one width.
pub struct Pocket {
    /// The members of each class of pieces, among which "no piece" may be. Class 0 has none: it makes a blank.
    members: Vec<(u8, Piece)>,
    /// The player's pieces. Each has a row for every bit of the word.
    kinds: Vec<Piece>,
    tickets: Vec<Ticket>,
    width: usize,
    on_board: u64,
}

#[derive(Clone, Copy, Default)]
struct Ticket {
    needs: [Need; 2],
    slot: u32,
}

/// A piece of some class on some site.
#[derive(Clone, Copy, Default)]
struct Need {
    class: u8,
    site: u8,
}

impl Pocket {
    /// The tickets of a player whose pieces are all in the atlas, if they are simple enough.
    pub fn new(player: Player, atlas: &Atlas, equipment: &Equipment) -> Option<Self> {
        if equipment.board.len() > 64 || atlas.own().owners_with_rests().contains(player) {
            return None;
        }
        let kinds: Vec<_> = equipment
            .pieces()
            .filter(|&piece| equipment[piece].owner == player)
            .collect();
        let mut rows = Vec::new();
        for (kind, &piece) in kinds.iter().enumerate() {
            rows.extend(equipment.board.sites().map(|from| {
                (
                    kind * 64 + from.index(),
                    atlas.slots(atlas.own().row(piece, from)),
                )
            }));
        }
        let width = rows
            .iter()
            .map(|(_, slots)| slots.len())
            .max()
            .filter(|&width| width <= WIDEST && kinds.len() <= MOST_KINDS)?;
        let mut pocket = Self {
            members: Vec::new(),
            tickets: vec![Ticket::default(); kinds.len() * 64 * width],
            kinds,
            width,
            on_board: equipment.on_board.words()[0],
        };
        let mut classes = vec![Vec::new()];
        for (row, slots) in rows {
            for (column, slot) in slots.enumerate() {
                let [first, last] = atlas.demands(slot).map(|(site, pieces)| {
                    Some(Need {
                        class: class_of(pieces, &mut classes)?,
                        site: site.0 as u8,
                    })
                });
                pocket.tickets[row * width + column] = Ticket {
                    needs: [first?, last?],
                    slot: slot as u32,
                };
            }
        }
        for (pieces, class) in classes.into_iter().zip(0..) {
            pocket
                .members
                .extend(pieces.into_iter().map(|piece| (class, piece)));
        }
        Some(pocket)
    }

    /// Draws tickets until one gives a move, or that has become unlikely.
    #[inline(always)]
    fn draw<'a>(
        &self,
        atlas: &'a Atlas,
        m: &mut Machine,
        random: &mut Random,
    ) -> Option<Found<'a>> {
        let mut classes = [0; MOST_CLASSES];
        for &(class, piece) in &self.members {
            classes[usize::from(class) % MOST_CLASSES] |= m.state.first_word_with(piece);
        }
        let (mut rows, mut pieces) = ([0; 64], 0);
        for (kind, &piece) in (0..).zip(&self.kinds) {
            for site in ones(m.state.first_word_with(piece) & self.on_board) {
                rows[pieces % 64] = kind * 64 + site as u16;
                pieces += 1;
            }
        }
        let mut patience = pieces * self.width;
        loop {
            let slot = self.pick(&classes, &rows[..pieces], &mut patience, random)?;
            if let Some(found) = atlas.find(slot, m, Bindings::NONE) {
                return Some(found);
            }
        }
    }

    /// Draws from some rows until a ticket's needs are met, given where each class of piece stands.
    #[inline(always)]
    fn pick(
        &self,
        classes: &[u64; MOST_CLASSES],
        rows: &[u16],
        patience: &mut usize,
        random: &mut Random,
    ) -> Option<usize> {
        let bit = |need: Need| classes[usize::from(need.class) % MOST_CLASSES] >> (need.site % 64);
        loop {
            *patience = patience.checked_sub(1)?;
            // Three tickets from one number leave a bias of at most one in 2^28.
            let mut digits = Digits::new(random);
            for _ in 0..3 {
                let row = rows[digits.below(rows.len())] as usize;
                let Ticket { needs, slot } =
                    &self.tickets[row * self.width + digits.below(self.width)];
                if bit(needs[0]) & bit(needs[1]) & 1 != 0 {
                    return Some(*slot as usize);
                }
            }
        }
    }
}

/// The number of a class, which is added to `classes` if it is new and there is room.
fn class_of(pieces: Vec<Piece>, classes: &mut Vec<Vec<Piece>>) -> Option<u8> {
    let index = classes
        .iter()
        .position(|class| *class == pieces)
        .unwrap_or_else(|| {
            classes.push(pieces);
            classes.len() - 1
        });
    (index < MOST_CLASSES).then_some(index as u8)
}

/// Draws a move, if `play` is just the moves of the mover's pieces and those are in a pocket.
#[inline(always)]
pub fn draw_from_pocket<'g>(
    play: &Rule<Moves>,
    m: &mut Machine<'g>,
    random: &mut Random,
) -> Option<Found<'g>> {
    let is_plain = matches!(&**play, Moves::EachPiece(each) if each.is_plain());
    let atlas = m.rules.atlas.as_ref().filter(|_| is_plain)?;
    let pocket = atlas.pockets[m.state.turn.mover.index()].as_ref()?;
    m.enter(
        play,
        #[inline(always)]
        |m| pocket.draw(atlas, m, random),
    )?
}
