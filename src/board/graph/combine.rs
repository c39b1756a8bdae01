//! Makes new graphs out of whole ones.

use std::ops::Range;

use super::nearby::Nearby;
use super::{Graph, Incidence};
use crate::board::SiteKind;
use crate::board::error::{Result, check_size};

/// Vertices of different parts that are nearer than this are fused by a merge.
const FUSING_DISTANCE: f64 = 0.01;

impl Graph {
    /// Overlays graphs, fusing vertices that coincide. Cells are found anew, so a gap that the
    /// parts enclose becomes one.
    pub fn merge(parts: impl IntoIterator<Item = Self>) -> Result<Self> {
        let mut merged = Self::default();
        let mut nearby = Nearby::of(&merged);
        let mut edges = Vec::new();
        for part in parts {
            let fuse = |&at| nearby.find_or_add(&mut merged, at, FUSING_DISTANCE);
            let numbers = part.vertices.iter().map(fuse).collect::<Result<Vec<_>>>()?;
            edges.extend(part.edges.iter().map(|edge| edge.map(|end| numbers[end])));
        }
        merged.join(edges)?;
        Ok(merged.with_faces())
    }

    /// Lists graphs one after another. Nothing is fused.
    pub fn union(parts: impl IntoIterator<Item = Self>) -> Result<Self> {
        let mut union = Self::default();
        for part in parts {
            let first = union.push_vertices(part.vertices)?.start;
            let moved = |vertex: usize| first + vertex;
            let cells = part.cells.into_iter();
            union
                .edges
                .extend(part.edges.iter().map(|edge| edge.map(moved)));
            union
                .cells
                .extend(cells.map(|cell| cell.into_iter().map(moved).collect()));
            check_size(union.edges.len().max(union.cells.len()))?;
        }
        Ok(union)
    }

    /// The `connect:` of a merge or a union: joins all vertices about an edge's length apart or
    /// less, and finds the cells anew.
    pub fn connect(mut self) -> Result<Self> {
        self.join_at_distance(0..self.vertices.len(), self.connecting_distances())?;
        self.with_uncrossed_faces()
    }

    pub(super) fn connecting_distances(&self) -> Range<f64> {
        let length = |&[a, b]: &[usize; 2]| self.vertices[a].distance(self.vertices[b]);
        let total: f64 = self.edges.iter().map(length).sum();
        0.0..1.1 * total / self.edges.len().max(1) as f64
    }

    /// A vertex for each cell, and an edge for each edge between two cells.
    pub fn dual(self) -> Result<Self> {
        let incidence = Incidence::of(&self);
        let mut dual = Self::with_vertices(self.positions(SiteKind::Cell))?;
        dual.join(self.edges.iter().filter_map(|&edge| {
            let mut cells = incidence.cells_along(edge);
            Some([cells.next()?, cells.next()?])
        }))?;
        Ok(dual.with_faces().renumber_all())
    }
}
