//! The board and its pieces as separate pictures, for a page that lays them out itself.

use krida_board::Point;
use svg::node::element::Group;

use super::diagram::Diagram;
use super::shapes::{self, DISC, rounded};
use super::{die, inline, pieces};
use crate::place::Place;
use crate::{Die, Owner, Pile, Scene, Symbols, printable};

/// Room for a piece and its badges.
const ICON: f64 = 2.7 * DISC;
const MIDDLE: Point = Point::splat(ICON / 2.0);

pub struct Parts<'a> {
    scene: &'a Scene<'a>,
    diagram: Diagram<'a>,
}

impl<'a> Parts<'a> {
    /// No two sites are nearer than this.
    pub const PITCH: f64 = super::PITCH;

    pub fn new(scene: &'a Scene<'a>, symbols: &'a Symbols) -> Self {
        let diagram = Diagram::new(scene, symbols);
        Self { scene, diagram }
    }

    pub fn board(&self) -> String {
        let picture = inline(self.diagram.size(), &printable(self.scene.title));
        picture.add(self.diagram.draw()).to_string()
    }

    /// Where a site is in the picture of the board, and its width and height there.
    pub fn spot(&self, place: &Place) -> [Point; 2] {
        [self.diagram.pixel(place.at), self.diagram.room(place)].map(|point| point.map(rounded))
    }

    pub fn stack(&self, piles: &[Pile]) -> String {
        icon(pieces::stack(piles, &self.diagram.looks, MIDDLE, DISC))
    }

    pub fn die(&self, one: Die) -> String {
        icon(die::draw(one, MIDDLE, DISC))
    }

    pub fn route(&self, owner: Owner) -> String {
        let arrowhead = shapes::arrowhead(
            self.diagram.looks.colour(owner),
            Point::splat(ICON / 4.0),
            Point::X,
        );
        inline(MIDDLE, "").add(arrowhead).to_string()
    }

    /// A piece of this kind, unless all look alike.
    pub fn kind(&self, kind: usize) -> Option<String> {
        let look = self.diagram.looks.of_kind(kind).unscaled();
        (self.scene.kinds.len() > 1).then(|| icon(look.draw(MIDDLE, DISC)))
    }

    pub fn owner(&self, owner: Owner) -> String {
        let look = self.diagram.looks.of_owner(owner).unscaled();
        icon(look.draw(MIDDLE, DISC))
    }
}

fn icon(drawing: Group) -> String {
    inline(Point::splat(ICON), "").add(drawing).to_string()
}
