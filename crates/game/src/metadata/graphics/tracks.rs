//! What the equipment itself says is on a board: loops, snakes and ladders.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use krida_board::{Point, Site};
use krida_core::engine::{Equipment, Track};
use krida_core::ludemes::build::Scope;
use krida_render::Colour;
use krida_render::decor::Pen;

/// Those of the circuits, in turn.
const COLOURS: [u32; 3] = [0x2f6cc4, 0xc2452d, 0x35914a];

/// Each closed track with bumps, as in Surakarta: a line that swings round in a loop at each bump.
pub fn loops(equipment: &Equipment) -> Vec<(Vec<Point>, Pen)> {
    let has_loops = |track: &&Track| track.is_loop && track.bumps.iter().any(|&bumps| bumps > 0);
    // A circuit has a track each way round.
    let mut seen = BTreeSet::new();
    let is_new = |track: &&Track| seen.insert(BTreeSet::from_iter(track.sites.iter().copied()));
    let circuits = equipment.tracks.iter().filter(has_loops).filter(is_new);
    let pens = COLOURS.iter().cycle().map(|&colour| Pen {
        colour: Some(Colour::hex(colour)),
        weight: Some(2.0),
        is_dotted: false,
    });
    let courses = circuits.filter_map(|track| course(track, equipment));
    courses.zip(pens).collect()
}

fn course(track: &Track, equipment: &Equipment) -> Option<Vec<Point>> {
    let place =
        |&site: &i32| Some(equipment.board.drawn_sites()[equipment.board_site(site)?.index()]);
    let places: Vec<Point> = track.sites.iter().map(place).collect::<Option<_>>()?;
    let (count, mut points) = (places.len(), Vec::new());
    for (step, &here) in places.iter().enumerate() {
        points.push(here);
        if track.bumps[step] > 0 {
            let [before, next] = [count - 1, 1].map(|by| places[(step + by) % count]);
            points.extend(arc(here, here - before, next));
        }
    }
    points.extend(places.first());
    Some(points)
}

/// Points between the ends of the arc that leaves `from` along `heading`. A straight step has none.
fn arc(from: Point, heading: Point, to: Point) -> Vec<Point> {
    const PIECES: u8 = 40;
    let (left, chord) = (heading.normalize_or_zero().perp(), to - from);
    let aside = chord.dot(left);
    if aside.abs() <= 0.1 * chord.length() {
        return Vec::new();
    }
    let centre = from + left * chord.length_squared() / (2.0 * aside);
    let way = aside.signum();
    let sweep = way * (way * (from - centre).angle_to(to - centre)).rem_euclid(TAU);
    let turn = |piece| Point::from_angle(sweep * f64::from(piece) / f64::from(PIECES));
    (1..PIECES)
        .map(|piece| centre + turn(piece).rotate(from - centre))
        .collect()
}

/// The pairs of sites in the first map.
pub fn jumps(scope: &Scope) -> Vec<[Site; 2]> {
    let site = |number: &i32| scope.equipment().board_site(*number);
    let pairs = scope.maps.iter().take(1).flat_map(|map| map.entries.iter());
    let mut jumps = Vec::from_iter(pairs.filter_map(|(from, to)| Some([site(from)?, site(to)?])));
    jumps.sort_unstable();
    jumps
}
