//! The paths that a board's edges take, and the room that they need.

use krida_board::geometry::Bounds;
use krida_board::{Graph, Point};

/// Points along an edge, from end to end: enough of them to pass for a curve.
pub fn course(graph: &Graph, edge: [usize; 2]) -> Vec<Point> {
    let [from, to] = graph.segment(edge);
    match graph.curve(edge) {
        Some([out, back]) => curve([from, out, back, to]),
        None => vec![from, to],
    }
}

/// Points along a Bézier curve.
pub fn curve([from, out, back, to]: [Point; 4]) -> Vec<Point> {
    const PIECES: u8 = 12;
    let point = |piece: u8| {
        let t = f64::from(piece) / f64::from(PIECES);
        let [a, b, c] = [from.lerp(out, t), out.lerp(back, t), back.lerp(to, t)];
        a.lerp(b, t).lerp(b.lerp(c, t), t)
    };
    (0..=PIECES).map(point).collect()
}

/// The box round the vertices and the curves between them.
pub fn extent(graph: &Graph) -> Bounds {
    let along = graph.edges().iter().flat_map(|&edge| course(graph, edge));
    Bounds::of(along.chain(graph.vertices().iter().copied()))
}
