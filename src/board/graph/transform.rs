//! Moves a graph about the plane. Numbers stay; directions and regions follow the new geometry.

use super::{Graph, in_range};
use crate::board::Point;
use crate::board::error::Result;

impl Graph {
    pub fn shift(self, by: Point) -> Result<Self> {
        self.map_vertices(|at| at + by)
    }

    /// Stretches each axis about the origin.
    pub fn scale(self, by: Point) -> Result<Self> {
        self.map_vertices(|at| at * by)
    }

    /// Turns anticlockwise about the centre of the bounding box.
    pub fn rotate(self, degrees: f64) -> Result<Self> {
        let pivot = self.bounds().centre();
        let turn = Point::from_angle(degrees.to_radians());
        self.map_vertices(|at| {
            let arm = at - pivot;
            pivot + arm * turn.x + arm.perp() * turn.y
        })
    }

    /// Leans to the right by `slope` for each unit above the lowest vertex.
    pub fn skew(self, slope: f64) -> Result<Self> {
        let floor = self.bounds().min.y;
        self.map_vertices(|at| at + Point::X * slope * (at.y - floor))
    }

    fn map_vertices(mut self, to: impl Fn(Point) -> Point) -> Result<Self> {
        for vertex in &mut self.vertices {
            *vertex = in_range(to(*vertex))?;
        }
        Ok(self)
    }
}
