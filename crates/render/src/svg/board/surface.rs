//! The colours and pens of a board: those that were asked for, or else its style's.

use krida_board::{Point, Site, SiteKind};
use svg::node::element::Path;

use crate::decor::{Paint, Pen, Style};
use crate::svg::{palette, shapes};
use crate::{Colour, Ground, Scene};

/// The least contrast at which a line shows on a board.
const VISIBLE: f64 = 1.15;

/// The colour of a board, or of its light cells.
pub fn colour(scene: &Scene) -> Colour {
    let decor = scene.decor;
    let usual = match decor.style {
        _ if scene.ground == Ground::Holes => palette::DARK_WOOD,
        Style::Go | Style::Janggi | Style::Shogi | Style::Tafl | Style::Xiangqi => palette::WOOD,
        Style::Graph | Style::PenAndPaper | Style::Sudoku => palette::PAPER,
        Style::Unseen => palette::PAGE,
        _ => palette::BOARD,
    };
    let beneath = backdrop(scene).unwrap_or(usual);
    let own = decor.phases[usize::from(is_chequered(scene))];
    match (own, scene.board.kind()) {
        (Some(own), _) => own.over(beneath),
        (None, SiteKind::Cell) if is_chequered(scene) => usual,
        (None, _) => beneath,
    }
}

/// Whether a dark piece could be lost on some part of the board.
pub fn has_dark_parts(scene: &Scene) -> bool {
    let painted = scene.patches.iter().filter_map(|patch| match patch.paint {
        Paint::Shade(SiteKind::Cell, pen) => pen.colour,
        Paint::Symbol(emblem) if emblem.scale.is_none_or(|it| it > 0.7) => emblem.fill,
        _ => None,
    });
    let (board, phases) = (colour(scene), scene.decor.phases.into_iter().flatten());
    let mut parts = painted.chain(phases).chain([board]);
    parts.any(|part| part.over(board).contrast(palette::INK) < 2.5)
}

pub fn backdrop(scene: &Scene) -> Option<Colour> {
    Some(scene.decor.backdrop?.over(palette::PAGE))
}

/// The colour of a cell, unless it is the board's.
pub fn chequer(site: Site, scene: &Scene) -> Option<Colour> {
    let phase = scene.board.phase(site).filter(|_| is_chequered(scene))?;
    let usual = match phase {
        0 => palette::DARK_CELL,
        1 => return None,
        _ => palette::MIDDLE_CELL,
    };
    let asked = scene.decor.phases.get(phase).copied().flatten();
    Some(asked.map_or(usual, |asked| asked.over(palette::BOARD)))
}

fn is_chequered(scene: &Scene) -> bool {
    scene.decor.is_chequered && scene.board.kind() == SiteKind::Cell
}

/// The colour of lines that have none of their own.
pub fn line_colour(scene: &Scene) -> Colour {
    let surface = colour(scene);
    if surface.is_dark() {
        surface.towards(palette::PAGE, 0.6)
    } else if surface.contrast(palette::LINE) < 3.0 {
        palette::DARK_LINE
    } else {
        palette::LINE
    }
}

/// `width` is that of a pen of the usual weight.
pub fn lines(strokes: Vec<Vec<Point>>, pen: Pen, width: f64, scene: &Scene) -> Path {
    let surface = colour(scene);
    let is_meant = |it: &Colour| it.is_clear() || it.over(surface).contrast(surface) >= VISIBLE;
    let colour = pen.colour.filter(is_meant);
    let width = width * pen.weight.unwrap_or(1.0).clamp(0.5, 4.0);
    let lines = shapes::lines(strokes, colour.unwrap_or(line_colour(scene)), width);
    match pen.is_dotted {
        true => lines.set("stroke-dasharray", "1 4"),
        false => lines,
    }
}
