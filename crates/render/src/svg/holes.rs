//! A board for sowing: holes, stores, and the seeds in them.

use krida_board::{Point, Site};
use svg::Node;
use svg::node::element::Group;

use super::diagram::Diagram;
use super::figures::Looks;
use super::shapes::{self, circle, rectangle, text};
use super::{PITCH, palette};
use crate::{Colour, Pile, numeral};

/// The distance between holes, and the radius of one.
pub const HOLE_PITCH: f64 = 1.6 * PITCH;
pub const HOLE: f64 = 0.39 * HOLE_PITCH;

const SEED: f64 = 3.9;

/// No more than this fit a hole. Its number says how many there are.
const MOST_SEEDS: usize = 18;

/// Seeds that are this far round from each other fill a hole evenly, however many they are.
const GOLDEN_ANGLE: f64 = 2.399_963;

pub fn ground(diagram: &Diagram, colour: impl Fn(Site) -> Option<Colour>) -> Group {
    let mut group = Group::new().add(diagram.panel().set("rx", HOLE));
    for place in diagram.scene.own_places() {
        let size = diagram.room(place);
        let fill = colour(place.site).unwrap_or(diagram.surface.towards(palette::BOARD, 0.7));
        let hole = rectangle(diagram.pixel(place.at) - size / 2.0, size, fill);
        let hole = hole.set("rx", HOLE);
        let mut claims = diagram.scene.claims.iter();
        group.append(match claims.find(|claim| claim.0 == place.site) {
            Some(&(_, owner)) => {
                (hole.set("stroke", diagram.looks.colour(owner))).set("stroke-width", 5)
            }
            None => hole.set("stroke", palette::SEED).set("stroke-width", 1.5),
        });
    }
    let size = diagram.size();
    for (owner, y) in diagram
        .scene
        .row_owners()
        .into_iter()
        .zip([size.y - 8.0, 8.0])
    {
        if let Some(owner) = owner {
            let name = text(&owner.to_string(), Point::new(size.x / 2.0, y), 14.0);
            group.append(name.set("fill", palette::FAINT_INK));
        }
    }
    group
}

/// The seeds of one hole, and their number.
pub fn seeds(stack: &[Pile], centre: Point, looks: &Looks) -> Group {
    let owners = stack
        .iter()
        .flat_map(|pile| std::iter::repeat_n(pile.owner, pile.count.unwrap_or(1) as usize));
    let mut group = Group::new()
        .set("stroke", palette::INK)
        .set("stroke-width", 0.6);
    for (owner, index) in owners.take(MOST_SEEDS).zip(0..) {
        let index = f64::from(index);
        let aside = 1.2 * SEED * (index + 0.5).sqrt() * Point::from_angle(index * GOLDEN_ANGLE);
        group.append(circle(
            centre + aside - 0.15 * HOLE * Point::Y,
            SEED,
            looks.colour(owner),
        ));
    }
    let count = shapes::count(
        &numeral(Pile::height(stack)),
        centre + 0.56 * HOLE * Point::Y,
    );
    Group::new().add(group).add(count)
}
