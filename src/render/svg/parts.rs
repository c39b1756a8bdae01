//! The board and its pieces as separate pictures, for a page that lays them out itself.

use super::diagram::Diagram;
use super::inline;
use super::shapes::{self, DISC, rounded};
use crate::board::{Point, Site};
use crate::notation::Symbols;
use crate::render::{Owner, Pile, Scene, printable};

/// Room for a piece and its badges.
const ICON: f64 = 2.7 * DISC;

pub struct Parts<'a> {
    scene: &'a Scene<'a>,
    symbols: &'a Symbols,
    diagram: Diagram<'a>,
}

impl<'a> Parts<'a> {
    /// No two sites are nearer than this.
    pub const PITCH: f64 = super::PITCH;

    pub fn new(scene: &'a Scene<'a>, symbols: &'a Symbols) -> Self {
        let diagram = Diagram::new(scene, symbols);
        Self {
            scene,
            symbols,
            diagram,
        }
    }

    pub fn board(&self) -> String {
        let picture = inline(self.diagram.size(), &printable(self.scene.title));
        picture.add(self.diagram.draw()).to_string()
    }

    /// Where a site is in the picture of the board.
    pub fn centre(&self, site: Site) -> Option<Point> {
        Some(self.diagram.centre(site)?.map(rounded))
    }

    pub fn pile(&self, pile: Pile) -> String {
        icon(pile, self.symbols.of(pile.kind))
    }

    /// A piece of this kind, unless all look alike.
    pub fn kind(&self, kind: usize) -> Option<String> {
        Some(icon(sample(Owner::Player(1)), Some(self.symbols.of(kind)?)))
    }

    pub fn owner(&self, owner: Owner) -> String {
        icon(sample(owner), None)
    }
}

fn icon(pile: Pile, symbol: Option<&str>) -> String {
    let piece = shapes::piece(pile, symbol, Point::splat(ICON / 2.0), DISC);
    inline(Point::splat(ICON), "").add(piece).to_string()
}

fn sample(owner: Owner) -> Pile {
    Pile {
        kind: 0,
        owner,
        count: 1,
    }
}
