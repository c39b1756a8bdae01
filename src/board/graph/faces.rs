//! Finds the cells that a graph's edges enclose.

use std::collections::HashSet;

use rstar::primitives::{GeomWithData, Line};
use rstar::{RTree, RTreeObject};

use super::{Graph, Incidence, sorted, unordered};
use crate::board::error::{Result, check_steps};
use crate::board::geometry::{Point, sides, signed_area};

/// Ludii takes a gap with more sides than this for a hole.
const MAX_SIDES: usize = 32;

impl Graph {
    /// Replaces the cells with the faces of the drawing, numbered by their lowest vertex.
    pub(in crate::board) fn with_faces(self) -> Self {
        self.with_faces_avoiding(&HashSet::new())
    }

    /// Likewise, but leaves out faces bounded by an edge that crosses an earlier edge.
    pub(in crate::board) fn with_uncrossed_faces(self) -> Result<Self> {
        let crossing = self.crossing_edges()?;
        Ok(self.with_faces_avoiding(&crossing))
    }

    fn with_faces_avoiding(mut self, barred: &HashSet<[usize; 2]>) -> Self {
        self.cells.clear();
        let incidence = Incidence::of(&self);
        // Ludii does not check the edge that closes a face.
        let is_barred = |face: &[usize]| {
            let mut checked = sides(face).take(face.len() - 1);
            checked.any(|side| barred.contains(&unordered(side)))
        };

        let mut faces = Vec::new();
        let mut known = HashSet::new();
        for (start, fan) in incidence.neighbours.iter().enumerate() {
            for &before in fan {
                let second = incidence.next_round_face(before, start);
                if let Some(face) = trace(&incidence, start, second)
                    && !is_barred(&face)
                    && known.insert(sorted(&face))
                {
                    faces.push(face);
                }
            }
        }
        self.cells = faces;
        self
    }

    /// The edges that cross an earlier edge with which they share no end.
    fn crossing_edges(&self) -> Result<HashSet<[usize; 2]>> {
        let segment = |edge: usize| self.edges[edge].map(|end| self.vertices[end]);
        let entry = |edge| {
            let [a, b] = segment(edge);
            GeomWithData::new(Line::new(a.to_array(), b.to_array()), edge)
        };
        let tree = RTree::bulk_load((0..self.edges.len()).map(entry).collect());
        let mut crossing = HashSet::new();
        let mut compared = 0;
        for (edge, &ends) in self.edges.iter().enumerate() {
            let near = tree.locate_in_envelope_intersecting(entry(edge).envelope());
            let earlier: Vec<usize> = near
                .map(|near| near.data)
                .filter(|&other| other < edge)
                .collect();
            compared += earlier.len();
            check_steps(compared)?;
            let is_apart = |&other: &usize| !self.edges[other].iter().any(|end| ends.contains(end));
            if earlier
                .into_iter()
                .filter(is_apart)
                .any(|other| cross(segment(edge), segment(other)))
            {
                crossing.insert(unordered(ends));
            }
        }
        Ok(crossing)
    }
}

/// The face to the right of the edge from `start` to `second`, if it is a simple, bounded one.
fn trace(incidence: &Incidence, start: usize, second: usize) -> Option<Vec<usize>> {
    let mut face = vec![start];
    let (mut from, mut at) = (start, second);
    while at != start {
        if face.len() == MAX_SIDES || face.contains(&at) {
            return None;
        }
        face.push(at);
        (from, at) = (at, incidence.next_round_face(from, at));
    }
    let polygon: Vec<Point> = incidence.graph.points(&face).collect();
    (face.len() >= 3 && signed_area(&polygon) < 0.0).then_some(face)
}

/// Whether two segments cross away from their ends.
fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let skew = (b - a).perp_dot(d - c);
    let meets_midway = |along: Point| (0.01..0.99).contains(&((c - a).perp_dot(along) / skew));
    skew.abs() > 1e-9 && meets_midway(d - c) && meets_midway(b - a)
}
