//! What points out the move just made, besides the colour of its sites.

use krida_board::SiteKind;
use svg::Node;
use svg::node::element::Group;

use super::diagram::Diagram;
use super::shapes::{self, DISC};
use super::{palette, points};
use crate::{Ground, Pile};

pub fn draw(diagram: &Diagram) -> Group {
    let (scene, last) = (diagram.scene, diagram.scene.last_move);
    let mut group = Group::new();
    let Some(to) = last.to.and_then(|site| scene.place(site)) else {
        return group;
    };
    let from = last.from.and_then(|site| diagram.centre(site));
    match scene.ground {
        _ if to.kind == SiteKind::Edge => {
            group.append(shapes::lines(
                [diagram.edge(to.number)],
                palette::LAST_MOVE,
                16.0,
            ));
        }
        // The colour of a hole says enough.
        Ground::Holes => {}
        Ground::Points => {
            let height = scene
                .stacks()
                .get(&to.site)
                .map_or(1, |stack| Pile::column(stack).len());
            group.append(shapes::ring(
                points::slot(to, height.max(1) - 1, diagram),
                DISC + 3.0,
            ));
        }
        Ground::Plain => {
            let (to, radius) = (diagram.pixel(to.at), diagram.piece_radius() + 3.0);
            group.append(shapes::ring(to, radius));
            if let Some(from) = from.filter(|&from| from != to) {
                group.append(shapes::arrow(from, to.move_towards(from, radius)));
            }
        }
    }
    group
}
