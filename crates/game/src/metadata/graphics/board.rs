//! The entries about the board as a whole: its style, its colours and its lines.

use krida_board::{Point, Relation, SiteKind};
use krida_core::engine::Equipment;
use krida_render::Colour;
use krida_render::course::curve;
use krida_render::decor::{Decor, Pen, Style};
use krida_syntax::expand::Node;

use super::entry::{Entry, index, number, word};

const STYLES: [(&str, Style); 13] = [
    ("Board", Style::Plain),
    ("Chess", Style::Chess),
    ("Go", Style::Go),
    ("Graph", Style::Graph),
    ("Janggi", Style::Janggi),
    ("PenAndPaper", Style::PenAndPaper),
    ("Puzzle", Style::PenAndPaper),
    ("Shogi", Style::Shogi),
    ("SnakesAndLadders", Style::SnakesAndLadders),
    ("Sudoku", Style::Sudoku),
    ("Tafl", Style::Tafl),
    ("UltimateTicTacToe", Style::Sudoku),
    ("Xiangqi", Style::Xiangqi),
];

const PHASES: [(&str, usize); 4] = [("Phase0", 0), ("Phase1", 1), ("Phase2", 2), ("Phase3", 3)];

const RELATIONS: [(&str, Relation); 4] = [
    ("Diagonal", Relation::Diagonal),
    ("OffDiagonal", Relation::OffDiagonal),
    ("Orthogonal", Relation::Orthogonal),
    ("Adjacent", Relation::Adjacent),
];

/// How far beyond its ends a curve may be steered, in lengths of the line between them.
const FURTHEST_HANDLE: f64 = 8.0;

pub fn read(entry: &Entry, equipment: &Equipment, decor: &mut Decor) {
    let is_on = !entry.has("False");
    if entry.is("board", "Style") && decor.style != Style::Unseen {
        decor.style = entry.choice(&STYLES).unwrap_or(decor.style);
        decor.is_chequered |= matches!(decor.style, Style::Chess | Style::SnakesAndLadders);
    } else if entry.is("board", "Checkered") {
        decor.is_chequered = is_on;
    } else if entry.is("no", "Board") && is_on {
        decor.style = Style::Unseen;
    } else if entry.is("board", "Colour") {
        if let Some(colour) = coloured(entry, decor) {
            *colour = entry.colour();
        }
    } else if entry.is("board", "StyleThickness") {
        if let Some(pen) = edges(entry, decor) {
            pen.weight = entry.number();
        }
    } else if entry.is("board", "Background") {
        decor.backdrop = backdrop(entry).or(decor.backdrop);
    } else if entry.is("show", "Edges") {
        show_edges(entry, decor);
    } else if entry.is("show", "Line") {
        decor.lines.extend(lines(entry, equipment));
    }
}

fn coloured<'a>(entry: &Entry, decor: &'a mut Decor) -> Option<&'a mut Option<Colour>> {
    match entry.choice(&PHASES) {
        Some(phase) => Some(&mut decor.phases[phase]),
        None if entry.has("Symbols") => Some(&mut decor.symbols),
        None if entry.has("InnerVertices") => Some(&mut decor.vertices),
        None => Some(&mut edges(entry, decor)?.colour),
    }
}

fn edges<'a>(entry: &Entry, decor: &'a mut Decor) -> Option<&'a mut Pen> {
    match entry.has("InnerEdges") {
        true => Some(&mut decor.inner_edges),
        false => entry.has("OuterEdges").then_some(&mut decor.outer_edges),
    }
}

/// The colour of a background that lies beneath the whole board. Smaller ones are ornaments.
fn backdrop(entry: &Entry) -> Option<Colour> {
    let is_centred = |offset| entry.number_of(offset).is_none_or(|it| it.abs() < 0.1);
    let covers = entry.scale().is_none_or(|scale| scale >= 1.0)
        && ["offsetX", "offsetY"].into_iter().all(is_centred);
    entry.colour_of("fillColour").filter(|_| covers)
}

fn show_edges(entry: &Entry, decor: &mut Decor) {
    let is_hidden = entry.has("Hidden") || entry.colour() == Some(Colour::CLEAR);
    let restyle = |pen: &mut Pen| {
        pen.colour = (is_hidden.then_some(Colour::CLEAR))
            .or(entry.colour())
            .or(pen.colour);
        pen.is_dotted = ["ThinDotted", "ThickDotted", "ThinDashed", "ThickDashed"]
            .into_iter()
            .any(|style| entry.has(style));
        if ["Thick", "ThickDotted", "ThickDashed"]
            .into_iter()
            .any(|it| entry.has(it))
        {
            pen.weight = Some(2.0);
        }
    };
    let joins_sites = entry
        .labelled("connection")
        .and_then(word)
        .is_some_and(|it| it.eq_ignore_ascii_case("True"));
    let relation = entry.choice(&RELATIONS).unwrap_or_default();
    // These lines are not among the board's edges, and are drawn only on request.
    if joins_sites || matches!(relation, Relation::Diagonal | Relation::OffDiagonal) {
        let mut pen = Pen::default();
        restyle(&mut pen);
        decor.links.retain(|link| link.0 != relation);
        decor.links.extend((!is_hidden).then_some((relation, pen)));
        return;
    }
    if !entry.has("Outer") {
        restyle(&mut decor.inner_edges);
    }
    if !entry.has("Inner") {
        restyle(&mut decor.outer_edges);
    }
}

/// Those of `(show Line {{0 5} {1 4}})`, which join vertices unless the entry says otherwise.
fn lines(entry: &Entry, equipment: &Equipment) -> Vec<(Vec<Point>, Pen)> {
    let kind = entry.site_kind().unwrap_or(SiteKind::Vertex);
    let positions = equipment.board.drawing().positions(kind);
    let pen = Pen {
        colour: entry.colour(),
        weight: entry.scale(),
        is_dotted: false,
    };
    let handles = entry.labelled("curve").map_or(&[][..], Node::items);
    let handles = Vec::from_iter(handles.iter().filter_map(number));
    let line = |pair: &Node| {
        let end = |node| positions.get(index(node)?).copied();
        let [from, to] = pair.items() else {
            return None;
        };
        Some((course([end(from)?, end(to)?], &handles), pen))
    };
    let pairs = entry.unlabelled().flat_map(Node::items);
    pairs.filter_map(line).collect()
}

/// A straight line, or a curve whose two handles are given as parts of the way across and up.
fn course([from, to]: [Point; 2], handles: &[f64]) -> Vec<Point> {
    let &[x1, y1, x2, y2] = handles else {
        return vec![from, to];
    };
    let [out, back] = [Point::new(x1, y1), Point::new(x2, y2)]
        .map(|part| from + part.clamp_length_max(FURTHEST_HANDLE) * (to - from));
    curve([from, out, back, to])
}
