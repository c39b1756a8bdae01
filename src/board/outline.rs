//! The way round the outside of a board, with its corners and sides.

use super::geometry::{Bounds, cheapest, encloses, offset_from_line, ranking};
use super::graph::Incidence;
use super::{Compass, Point};

/// The vertices round one part of a board, anticlockwise from the leftmost.
pub struct Outline {
    pub vertices: Vec<usize>,
    /// For each of those vertices, the corner there.
    pub corners: Vec<Option<Corner>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    Convex,
    Concave,
}

impl Outline {
    /// The outline of each separate part that does not lie inside another.
    pub fn all(incidence: &Incidence) -> Vec<Self> {
        let graph = incidence.graph;
        let xs: Vec<f64> = graph.vertices().iter().map(|at| at.x).collect();
        let mut seen = vec![false; xs.len()];
        let mut outlines = Vec::new();
        let mut enclosures: Vec<(Bounds, Vec<Point>)> = Vec::new();
        // Going from left to right meets each part after any that surrounds it.
        for leftmost in ranking(&xs) {
            if seen[leftmost] {
                continue;
            }
            mark_part(incidence, leftmost, &mut seen);
            let at = graph.vertices()[leftmost];
            let mut around = enclosures.iter().filter(|(bounds, _)| bounds.contains(at));
            if around.any(|(_, polygon)| encloses(polygon, at)) {
                continue;
            }
            let vertices = walk_round(incidence, leftmost);
            let polygon: Vec<Point> = graph.points(&vertices).collect();
            let corners = corners(&polygon);
            if polygon.len() >= 3 {
                enclosures.push((Bounds::of(graph.points(&vertices)), polygon));
            }
            outlines.push(Self { vertices, corners });
        }
        outlines
    }

    /// The runs of vertices from each corner to the next, both included.
    pub fn runs(&self) -> Vec<Vec<usize>> {
        let len = self.vertices.len();
        let cuts: Vec<usize> = (0..len).filter(|&at| self.corners[at].is_some()).collect();
        let ends = cuts
            .iter()
            .skip(1)
            .copied()
            .chain(cuts.first().map(|first| first + len));
        let run = |(&start, end)| (start..=end).map(|at| self.vertices[at % len]).collect();
        cuts.iter().zip(ends).map(run).collect()
    }
}

/// The side of a board that lies the given way from its middle.
pub fn side_towards(way: Point) -> Compass {
    match Compass::nearest(way) {
        cardinal @ (Compass::N | Compass::E | Compass::S | Compass::W) => cardinal,
        _ => Compass::nearest(way.signum()),
    }
}

/// Marks every vertex that edges connect to `start`.
fn mark_part(incidence: &Incidence, start: usize, seen: &mut [bool]) {
    let mut pending = vec![start];
    while let Some(vertex) = pending.pop() {
        if !std::mem::replace(&mut seen[vertex], true) {
            pending.extend(&incidence.neighbours[vertex]);
        }
    }
}

fn walk_round(incidence: &Incidence, start: usize) -> Vec<usize> {
    let points = incidence.graph.vertices();
    let slope = |&next: &usize| (points[next] - points[start]).to_angle();
    let downmost = cheapest(incidence.neighbours[start].iter().copied(), slope);
    let mut vertices = vec![start];
    let (mut from, mut at) = (start, downmost.unwrap_or(start));
    while at != start {
        vertices.push(at);
        (from, at) = (at, incidence.next_round_face(from, at));
    }
    vertices
}

/// Finds the corners as Ludii does. Its thresholds are lengths, so scaling a board can move them.
fn corners(polygon: &[Point]) -> Vec<Option<Corner>> {
    const TOLERANCE: f64 = 0.001;
    let len = polygon.len();
    if len < 6 {
        return vec![Some(Corner::Convex); len];
    }
    let either_side = |at: usize, reach: usize| [(at + len - reach) % len, (at + reach) % len];
    let bulge = |at: usize, reach: usize| {
        let [before, after] = either_side(at, reach).map(|end| polygon[end]);
        offset_from_line(polygon[at], after, before) / reach as f64
    };
    let bulges = (0..len).map(|at| (1..=3).map(|reach| bulge(at, reach)).sum());
    let rough: Vec<f64> = bulges.collect();
    let smooth = |at: usize| {
        let [before, after] = either_side(at, 1);
        (4.0 * rough[at] + rough[before] + rough[after]) / 6.0
    };
    let scores: Vec<f64> = (0..len).map(smooth).collect();

    let is_extreme = |at: usize, sign: f64| {
        let beside = either_side(at, 1).map(|other| sign * scores[other]);
        beside
            .iter()
            .all(|other| sign * scores[at] >= other - TOLERANCE)
    };
    let is_peak = |at: usize| scores[at] >= 0.32 && is_extreme(at, 1.0);
    let corner = |at: usize| {
        let rivals = |peak: usize| is_peak(peak) && scores[at] >= 0.95 * scores[peak];
        if is_peak(at) || either_side(at, 1).into_iter().any(rivals) {
            Some(Corner::Convex)
        } else {
            (scores[at] <= -0.25 && is_extreme(at, -1.0)).then_some(Corner::Concave)
        }
    };
    (0..len).map(corner).collect()
}
