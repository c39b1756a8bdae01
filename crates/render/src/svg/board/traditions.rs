//! What some styles of board add to a grid: star points, palaces, a river, and boxes.

use krida_board::{Board, Point, SiteKind};
use svg::Node;
use svg::node::element::Group;

use super::surface;
use crate::Scene;
use crate::decor::{Pen, Style};
use crate::svg::diagram::Diagram;
use crate::svg::figures::art::{Art, Inks};
use crate::svg::shapes::circle;
use crate::svg::{PITCH, palette};

/// What is written on a river, and how far across the board each character is.
const BANKS: [(&str, f64); 4] = [("楚", 0.19), ("河", 0.31), ("漢", 0.69), ("界", 0.81)];

/// `width` is that of an edge.
pub fn draw(diagram: &Diagram, width: f64) -> Group {
    let (scene, mut group) = (diagram.scene, Group::new());
    let Some([columns, rows]) = grid(scene.board) else {
        return group;
    };
    let bounds = scene.board.drawing().bounds();
    // A point of the grid, counting its lines from 0.
    let at = |x: f64, y: f64| {
        let part = Point::new(x / columns as f64, y / rows as f64);
        diagram.pixel(bounds.min + part * bounds.size())
    };
    let pen = scene.decor.inner_edges;
    let ink = pen.colour.unwrap_or(surface::line_colour(scene));
    let (right, top) = (columns as f64, rows as f64);
    match scene.decor.style {
        Style::Go | Style::Shogi => {
            for [x, y] in stars(scene.decor.style, columns, rows) {
                group.append(circle(at(x as f64, y as f64), 4.0, ink));
            }
        }
        Style::Janggi | Style::Xiangqi if has_palaces(scene) => {
            let (left, far) = (right / 2.0 - 1.0, right / 2.0 + 1.0);
            let palace =
                |y: f64| [[y, y + 2.0], [y + 2.0, y]].map(|[a, b]| vec![at(left, a), at(far, b)]);
            let diagonals = [palace(0.0), palace(top - 2.0)].concat();
            group.append(surface::lines(diagonals, pen, width, scene));
            for (character, part) in BANKS.into_iter().filter(|_| river(scene).is_some()) {
                if let Some(art) = Art::named(character) {
                    let centre = at(part * right, top / 2.0);
                    group.append(art.draw(centre, 0.58 * PITCH, Inks::all(ink, 0.2)));
                }
            }
        }
        Style::Sudoku if columns == rows && rows.isqrt().pow(2) == rows => {
            let lines = (0..=rows).step_by(rows.isqrt()).map(|line| line as f64);
            let boxes = lines.flat_map(|it| {
                [
                    vec![at(it, 0.0), at(it, top)],
                    vec![at(0.0, it), at(right, it)],
                ]
            });
            let pen = Pen {
                colour: Some(ink.towards(palette::ink_on(diagram.surface), 0.7)),
                ..Pen::default()
            };
            group.append(surface::lines(boxes.collect(), pen, 2.6, scene));
        }
        _ => {}
    }
    group
}

/// Whether an edge would cross the river.
pub fn fords_river(edge: [usize; 2], scene: &Scene) -> bool {
    let [a, b] = scene.board.drawing().segment(edge);
    river(scene).is_some_and(|height| (a.y < height) != (b.y < height))
}

/// Its height, in the board's units.
fn river(scene: &Scene) -> Option<f64> {
    let has_one = scene.decor.style == Style::Xiangqi && has_palaces(scene);
    (has_one && scene.board.rows().is_multiple_of(2))
        .then(|| scene.board.drawing().bounds().centre().y)
}

fn has_palaces(scene: &Scene) -> bool {
    let has_room = |[columns, rows]: [usize; 2]| columns.is_multiple_of(2) && rows >= 5;
    scene.board.kind() == SiteKind::Vertex && grid(scene.board).is_some_and(has_room)
}

/// How many squares a board is across and up, if it is a whole rectangle of them.
fn grid(board: &Board) -> Option<[usize; 2]> {
    let size = [board.columns(), board.rows()];
    let [columns, rows] = match board.kind() {
        SiteKind::Cell => size,
        SiteKind::Vertex => size.map(|lines| lines.saturating_sub(1)),
        SiteKind::Edge => return None,
    };
    let graph = board.drawing();
    let is_whole = graph.vertices().len() == (columns + 1) * (rows + 1)
        && graph.edges().len() == 2 * columns * rows + columns + rows;
    (is_whole && columns * rows > 0).then_some([columns, rows])
}

/// The crossings that are dotted.
fn stars(style: Style, columns: usize, rows: usize) -> Vec<[usize; 2]> {
    let inset = match (style, columns.min(rows)) {
        (Style::Shogi, side @ 6..) => side / 3,
        (Style::Go, 12..) => 3,
        (Style::Go, 6..) => 2,
        _ => return Vec::new(),
    };
    let has_middle = style == Style::Go && columns.is_multiple_of(2) && rows.is_multiple_of(2);
    let lines = |side: usize| {
        let middle = (has_middle && side >= 14).then_some(side / 2);
        [inset, side - inset].into_iter().chain(middle)
    };
    let mut stars = Vec::from_iter(lines(columns).flat_map(|x| lines(rows).map(move |y| [x, y])));
    let centre = [columns / 2, rows / 2];
    if has_middle && !stars.contains(&centre) {
        stars.push(centre);
    }
    stars
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_boards_have_their_usual_stars() {
        let counts = [4, 8, 12, 18].map(|side| stars(Style::Go, side, side).len());
        assert_eq!(counts, [0, 5, 5, 9]);
        assert_eq!(stars(Style::Shogi, 9, 9), [[3, 3], [3, 6], [6, 3], [6, 6]]);
    }
}
