//! Boards of squares.

use super::{grid, size};
use crate::board::error::{Result, check_size};
use crate::board::{Graph, Point, SiteKind};

/// Which diagonals of a board of squares are drawn as edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Diagonals {
    /// None.
    #[default]
    Implied,
    /// Both in each square, meeting at a new vertex.
    Solid,
    /// Both in each square, crossing.
    SolidNoSplit,
    /// One in each square, as in Alquerque.
    Alternating,
    /// One in each square, forming diamonds round the middle.
    Concentric,
    /// Four lines out from the middle.
    Radiating,
}

/// `(rectangle rows columns)`, and `(square n)` when the two are equal.
pub fn rectangle(rows: i32, columns: i32, diagonals: Diagonals, played: SiteKind) -> Result<Graph> {
    let fence_post = i32::from(played == SiteKind::Cell);
    let lattice = Lattice {
        rows: size(rows, 1)? + fence_post,
        columns: size(columns, 1)? + fence_post,
    };
    check_size((lattice.rows as usize).saturating_mul(lattice.columns as usize))?;

    let mut graph = Graph::with_vertices(lattice.nodes().map(position))?;
    let sides = lattice
        .nodes()
        .flat_map(|(r, c)| [[(r, c), (r + 1, c)], [(r, c), (r, c + 1)]]);
    graph.join(sides.filter_map(|side| lattice.edge(side)))?;
    lattice.draw(diagonals, &mut graph)?;
    Ok(graph.with_faces().renumber_all())
}

/// `(square Limping n)`: one more column than rows.
pub fn limping(n: i32, diagonals: Diagonals, played: SiteKind) -> Result<Graph> {
    rectangle(n, n.saturating_add(1), diagonals, played)
}

/// `(square Diamond n)`: squares in a stepped diamond, `n` steps to a side.
pub fn diamond(n: i32) -> Result<Graph> {
    let n = size(n, 1)?;
    let middle = f64::from(n) - 0.5;
    let points = grid(2 * n, 2 * n).map(position);
    Graph::from_points(points.filter(|&at| (at - middle).abs().element_sum() <= f64::from(n)))
}

/// A row and a column.
type Node = (i32, i32);

fn position((row, column): Node) -> Point {
    Point::new(column.into(), row.into())
}

/// The vertices of a rectangle, numbered row by row.
#[derive(Clone, Copy)]
struct Lattice {
    rows: i32,
    columns: i32,
}

impl Lattice {
    fn nodes(self) -> impl Iterator<Item = Node> {
        grid(self.rows, self.columns)
    }

    fn vertex(self, (row, column): Node) -> Option<usize> {
        let inside = (0..self.rows).contains(&row) && (0..self.columns).contains(&column);
        inside.then(|| (row * self.columns + column) as usize)
    }

    fn edge(self, [a, b]: [Node; 2]) -> Option<[usize; 2]> {
        Some([self.vertex(a)?, self.vertex(b)?])
    }

    fn draw(self, diagonals: Diagonals, graph: &mut Graph) -> Result<()> {
        let (middle_row, middle_column) = (self.rows / 2, self.columns / 2);
        let squares = grid(self.rows - 1, self.columns - 1);
        let both = |(r, c)| [[(r, c), (r + 1, c + 1)], [(r + 1, c), (r, c + 1)]];
        let one = |square, rising: bool| both(square)[usize::from(!rising)];
        let lines: Vec<[Node; 2]> = match diagonals {
            Diagonals::Implied => return Ok(()),
            Diagonals::Solid => return self.draw_spokes(graph),
            Diagonals::SolidNoSplit => squares.flat_map(both).collect(),
            Diagonals::Alternating => squares
                .map(|(r, c)| one((r, c), (r + c) % 2 == 0))
                .collect(),
            Diagonals::Concentric => squares
                .map(|(r, c)| one((r, c), (r < middle_row) != (c < middle_column)))
                .collect(),
            Diagonals::Radiating => {
                // Ludii swaps the axes here, which moves the hub off centre on an oblong.
                let out = |n, (up, right)| (middle_column + n * up, middle_row + n * right);
                let ways = [(1, 1), (1, -1), (-1, -1), (-1, 1)];
                (0..self.rows.max(self.columns))
                    .flat_map(|n| ways.map(|way| [out(n, way), out(n + 1, way)]))
                    .collect()
            }
        };
        graph.join(lines.into_iter().filter_map(|line| self.edge(line)))
    }

    /// Gives each square a vertex at its centre, joined to its corners.
    fn draw_spokes(self, graph: &mut Graph) -> Result<()> {
        let mut spokes = Vec::new();
        for (r, c) in grid(self.rows - 1, self.columns - 1) {
            let hub = graph.push_vertex(position((r, c)) + 0.5)?;
            let corners = [(r, c), (r + 1, c), (r + 1, c + 1), (r, c + 1)];
            spokes.extend(
                corners
                    .iter()
                    .filter_map(|&at| Some([self.vertex(at)?, hub])),
            );
        }
        graph.join(spokes)
    }
}
