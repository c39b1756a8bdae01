//! The ways that the players go, as small arrowheads between the sites.

use std::collections::BTreeMap;

use krida_board::{Point, Site};
use svg::Node;
use svg::node::element::Group;

use super::diagram::Diagram;
use super::{points, shapes};
use crate::{Ground, Owner};

/// The distance between the arrowheads of those who share a step.
const LANE: f64 = 9.0;

pub fn draw(diagram: &Diagram) -> Group {
    let mut users = BTreeMap::<[Site; 2], Vec<(Owner, bool)>>::new();
    for route in &diagram.scene.routes {
        for &[from, to] in route.sites.array_windows() {
            let users = users.entry([from.min(to), from.max(to)]).or_default();
            let user = (route.owner, from < to);
            users.extend(Some(user).filter(|user| !users.contains(user)));
        }
    }
    let mut group = Group::new();
    for (ends, mut users) in users {
        // A crowd that all go one way need only one arrowhead.
        if users.len() > 2 && users.iter().all(|user| user.1 == users[0].1) {
            users = vec![(Owner::Shared, users[0].1)];
        }
        let [Some(a), Some(b)] = ends.map(|site| lane(site, diagram)) else {
            continue;
        };
        // Half way along a leap is no place to say anything.
        if a.distance(b) > 1.5 * diagram.pitch() {
            continue;
        }
        let along = (b - a).normalize_or_zero();
        for (index, &(owner, is_onward)) in users.iter().enumerate() {
            let aside = (index as f64 - (users.len() - 1) as f64 / 2.0) * LANE;
            let way = if is_onward { along } else { -along };
            group.append(shapes::arrowhead(
                diagram.looks.colour(owner),
                a.midpoint(b) + aside * along.perp(),
                way,
            ));
        }
    }
    group
}

/// Where a route passes a site. Points are passed at their tips, and the bar is not.
fn lane(site: Site, diagram: &Diagram) -> Option<Point> {
    let place = diagram.scene.place(site)?;
    if diagram.scene.ground != Ground::Points {
        return Some(diagram.pixel(place.at));
    }
    let (foot, inward) = points::foot(place, diagram);
    Some(foot + inward * (points::LENGTH + 0.15 * points::AISLE))
        .filter(|_| !diagram.scene.is_bar(place))
}
