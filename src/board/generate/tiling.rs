//! Boards of hexagons and of triangles, which are cut from the same slanted lattice.

use super::size;
use crate::board::error::{Result, check_size};
use crate::board::{Graph, Point, SiteKind};

const ROOT_3: f64 = 1.732_050_807_568_877_2;

/// The shape of a board of hexagons or triangles, with the lengths of its sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Hexagon(i32),
    /// Points upward.
    Triangle(i32),
    /// A rhombus that stands on a tip.
    Diamond(i32),
    /// A diamond with its left and right tips cut off: its slanted sides, then its upright ones.
    Prism(i32, i32),
    /// Rows, then columns. Every other row is one shorter.
    Rectangle(i32, i32),
    /// Has six points.
    Star(i32),
}

/// `(hex shape)`: a hexagon at each node of the lattice.
pub fn hex(shape: Shape) -> Result<Graph> {
    let x = ROOT_3 / 2.0;
    let corners = [
        (0.0, 1.0),
        (x, 0.5),
        (x, -0.5),
        (0.0, -1.0),
        (-x, -0.5),
        (-x, 0.5),
    ];
    let corners = corners.map(Point::from);
    let nodes = shape.nodes()?.into_iter();
    let upright = |(r, c): (f64, f64)| Point::new(ROOT_3 * (c - r / 2.0), 1.5 * r);
    // The order of the points fixes each cell's first corner, and with it the phases.
    match shape {
        Shape::Hexagon(_) => {
            let [
                top,
                upper_right,
                lower_right,
                bottom,
                lower_left,
                upper_left,
            ] = corners;
            let halves = [
                [lower_left, bottom, lower_right],
                [upper_left, top, upper_right],
            ];
            Graph::from_points(halves.into_iter().flat_map(|half| {
                nodes
                    .clone()
                    .flat_map(move |node| half.map(|corner| upright(node) + corner))
            }))
        }
        Shape::Diamond(_) | Shape::Prism(..) => {
            let flat_topped = |(r, c): (f64, f64)| {
                let centre = Point::new(1.5 * (c - r), x * (r + c));
                corners.map(|corner| centre + Point::new(corner.y, corner.x))
            };
            Graph::from_points(nodes.flat_map(flat_topped).map(narrowed))
        }
        _ => {
            let points = nodes.flat_map(|node| corners.map(|corner| upright(node) + corner));
            Graph::from_points(points.map(narrowed))
        }
    }
}

/// `(tri shape)`: a vertex at each node of the lattice.
pub fn tri(shape: Shape, played: SiteKind) -> Result<Graph> {
    let shape = match played {
        SiteKind::Cell => shape.with_fence_posts()?,
        _ => shape,
    };
    let upright = |(r, c): (f64, f64)| Point::new(c - r / 2.0, r * ROOT_3 / 2.0);
    let turned = |(r, c): (f64, f64)| Point::new(ROOT_3 * (c - r) / 2.0, (r + c) / 2.0);
    let nodes = shape.nodes()?.into_iter();
    match shape {
        Shape::Hexagon(_) => Graph::from_points(nodes.map(upright)),
        Shape::Diamond(_) | Shape::Prism(..) => Graph::from_points(nodes.map(turned).map(narrowed)),
        _ => Graph::from_points(nodes.map(upright).map(narrowed)),
    }
}

/// Ludii passes most shapes' points through 32 bits, and the rounding settles some ties.
fn narrowed(point: Point) -> Point {
    point.map(|coordinate| f64::from(coordinate as f32))
}

impl Shape {
    /// The same shape with one more node to a side, as there is one more vertex than cells.
    fn with_fence_posts(self) -> Result<Self> {
        let grown = |n| Ok(size(n, 1)? + 1);
        Ok(match self {
            Self::Hexagon(n) => Self::Hexagon(grown(n)?),
            Self::Triangle(n) => Self::Triangle(grown(n)?),
            Self::Diamond(n) => Self::Diamond(grown(n)?),
            Self::Prism(a, b) => Self::Prism(grown(a)?, grown(b)?),
            Self::Rectangle(rows, columns) => Self::Rectangle(grown(rows)?, grown(columns)?),
            // Ludii leaves a star as it is.
            Self::Star(_) => self,
        })
    }

    /// The `(row, column)` of each node, row by row. Columns lean to the left.
    fn nodes(self) -> Result<Vec<(f64, f64)>> {
        let (a, b) = match self {
            Self::Hexagon(n) | Self::Triangle(n) | Self::Diamond(n) | Self::Star(n) => (n, n),
            Self::Prism(a, b) | Self::Rectangle(a, b) => (a, b),
        };
        let (a, b) = (size(a, 1)?, size(b, 1)?);
        let rows = match self {
            Self::Hexagon(_) | Self::Prism(..) => a + b - 1,
            Self::Triangle(_) | Self::Diamond(_) | Self::Rectangle(..) => a,
            Self::Star(_) => 4 * a + 1,
        };
        let columns = |r: i32| match self {
            Self::Hexagon(_) | Self::Prism(..) => (r - a + 1).max(0)..(r + a).min(rows),
            Self::Triangle(_) => r..a,
            Self::Diamond(_) => 0..a,
            Self::Rectangle(..) => (r + 1) / 2..b + r / 2,
            Self::Star(_) if r < a => a..a + r + 1,
            Self::Star(_) if r < 2 * a => r - a..3 * a + 1,
            Self::Star(_) if r <= 3 * a => a..a + r + 1,
            Self::Star(_) => r - a..3 * a + 1,
        };
        let mut nodes = Vec::new();
        for row in 0..rows {
            nodes.extend(columns(row).map(|column| (f64::from(row), f64::from(column))));
            check_size(nodes.len())?;
        }
        Ok(nodes)
    }
}
