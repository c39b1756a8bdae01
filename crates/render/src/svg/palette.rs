//! The colours of a figure. Those that must be told apart differ in lightness too.

use crate::{Colour, Owner};

pub const PAGE: Colour = Colour::hex(0xffffff);
pub const INK: Colour = Colour::hex(0x26221d);
pub const FAINT_INK: Colour = Colour::hex(0x6e665a);
pub const BOARD: Colour = Colour::hex(0xf1e3c0);
pub const DARK_CELL: Colour = Colour::hex(0xbf9f72);
pub const MIDDLE_CELL: Colour = Colour::hex(0xdcc59c);
pub const DARK_POINT: Colour = Colour::hex(0xa9744f);
pub const WOOD: Colour = Colour::hex(0xe6be78);
pub const DARK_WOOD: Colour = Colour::hex(0xb5834f);
pub const PAPER: Colour = Colour::hex(0xfcfaf4);
pub const LINE: Colour = Colour::hex(0x8a7c64);
pub const DARK_LINE: Colour = Colour::hex(0x4d3a22);
pub const LAST_MOVE: Colour = Colour::hex(0xe6c879);
pub const ARROW: Colour = Colour::hex(0x9a4a1c);
pub const HIGHLIGHT: Colour = Colour::hex(0x2f6f5e);
pub const GRID: Colour = Colour::hex(0xe4e0d8);
pub const STRIPE: Colour = Colour::hex(0xf7f5f0);
pub const DRAWN: Colour = Colour::hex(0xc4c0b8);
pub const TIMED_OUT: Colour = Colour::hex(0x4a453e);
pub const SEED: Colour = Colour::hex(0x7d5a3c);
pub const BOXWOOD: Colour = Colour::hex(0xfbeac2);
pub const IVORY: Colour = Colour::hex(0xfff8e6);
pub const STATE: Colour = Colour::hex(0x2f5f98);
pub const VALUE: Colour = Colour::hex(0xf5d67a);
pub const RED: Colour = Colour::hex(0xb8322a);
pub const GREEN: Colour = Colour::hex(0x3f7a4a);

/// The usual colours of the players' pieces.
pub const PLAYERS: [Colour; 9] = [
    PAGE,
    Colour::hex(0x33302c),
    RED,
    Colour::hex(0x2f5f98),
    GREEN,
    Colour::hex(0x8a4a9c),
    Colour::hex(0xd9a520),
    Colour::hex(0x3aa6ad),
    Colour::hex(0xe07fa6),
];

/// The colour of a player's wins, counting from 0.
pub fn wins(player: usize) -> Colour {
    const COLOURS: [u32; 6] = [0x2f5f98, 0xe0a040, 0x3f7a4a, 0xd08aa8, 0x7a4a8c, 0x7cc0c4];
    Colour::hex(COLOURS[player % COLOURS.len()])
}

/// From pale at 0 to dark at 1, so that it reads in grey too.
pub fn heat(level: f64) -> Colour {
    let stops = [0xfffaeb, 0xf6c46e, 0xcd6030, 0x641824].map(Colour::hex);
    let along = level.clamp(0.0, 1.0) * 3.0;
    let stop = (along as usize).min(2);
    stops[stop].towards(stops[stop + 1], along - stop as f64)
}

/// The usual colour of an owner's pieces.
pub fn piece(owner: Owner) -> Colour {
    match owner {
        Owner::Player(number) => PLAYERS[usize::from(number.wrapping_sub(1)) % PLAYERS.len()],
        Owner::Shared => Colour::hex(0xc99a5b),
        Owner::Neutral | Owner::Hidden => Colour::hex(0xb4b0a8),
    }
}

/// What to write in on some colour.
pub fn ink_on(colour: Colour) -> Colour {
    if colour.is_dark() { PAGE } else { INK }
}
