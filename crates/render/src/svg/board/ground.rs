//! A bare board of cells, or of lines.

use std::collections::HashMap;

use krida_board::geometry::{sides, signed_area};
use krida_board::{Point, Site, SiteKind};
use svg::Node;
use svg::node::element::Group;

use super::{jumps, shades, surface, traditions};
use crate::Colour;
use crate::decor::{Pen, Style};
use crate::svg::diagram::Diagram;
use crate::svg::palette;
use crate::svg::shapes::{self, DISC, circle};

/// A board played on its cells, of which some have a colour of their own.
pub fn cells(diagram: &Diagram, colour: impl Fn(Site) -> Option<Colour>) -> Group {
    let scene = diagram.scene;
    let usual = |site| surface::chequer(site, scene).unwrap_or(diagram.surface);
    let shades = shades::cells(scene, |number| usual(Site(number as u32)));
    let fills = scene.own_places().map(|place| {
        let own = colour(place.site).or(shades.get(&place.number).copied());
        (place.number, own.unwrap_or(usual(place.site)))
    });
    let filled = filled(fills, diagram).set("class", "surface");
    let mut group = Group::new().add(filled).add(markings(diagram, 1.0));
    group.append(shades::vertices(diagram));
    if scene.decor.style == Style::Unseen {
        let centres = scene.own_places().map(|place| diagram.pixel(place.at));
        group.append(spots(centres, 2.0, surface::line_colour(scene)));
    }
    group
}

/// A board played on its vertices or its edges.
pub fn lines(diagram: &Diagram, colour: impl Fn(Site) -> Option<Colour>) -> Group {
    let scene = diagram.scene;
    let shaded = shades::cells(scene, |_| diagram.surface);
    let mut group = Group::new()
        .add(diagram.panel())
        .add(filled(shaded.into_iter(), diagram))
        .add(markings(diagram, 1.5));
    if scene.board.kind() == SiteKind::Vertex {
        group.append(points(diagram));
    }
    group.append(shades::vertices(diagram));
    for place in scene.own_places() {
        match (colour(place.site), place.kind) {
            (Some(colour), SiteKind::Edge) => {
                group.append(shapes::lines([diagram.edge(place.number)], colour, 16.0));
            }
            (Some(colour), _) => group.append(circle(diagram.pixel(place.at), DISC + 3.0, colour)),
            (None, _) => {}
        }
    }
    group
}

/// Where pieces lie on edges, they run from dot to dot.
pub fn dots(diagram: &Diagram) -> Group {
    let scene = diagram.scene;
    let colour = scene.decor.vertices.unwrap_or(surface::line_colour(scene));
    let vertices = scene.vertices().into_iter();
    spots(vertices.map(|at| diagram.pixel(at)), 3.5, colour)
}

/// The vertices that are played on. They are hidden only where lines show them.
fn points(diagram: &Diagram) -> Group {
    let (scene, decor) = (diagram.scene, diagram.scene.decor);
    let has_lines = !decor.inner_edges.colour.is_some_and(Colour::is_clear);
    let asked = decor.vertices.filter(|it| has_lines || !it.is_clear());
    let radius = match decor.style {
        Style::Go | Style::Janggi | Style::Xiangqi if has_lines => return Group::new(),
        Style::Graph => 7.0,
        _ => 3.5,
    };
    let centres = scene.own_places().map(|place| diagram.pixel(place.at));
    spots(
        centres,
        radius,
        asked.unwrap_or(surface::line_colour(scene)),
    )
}

fn spots(centres: impl Iterator<Item = Point>, radius: f64, colour: Colour) -> Group {
    centres.fold(Group::new(), |all, at| all.add(circle(at, radius, colour)))
}

fn filled(cells: impl Iterator<Item = (usize, Colour)>, diagram: &Diagram) -> Group {
    let graph = diagram.scene.board.drawing();
    let outline =
        |(number, fill): (usize, _)| (diagram.stroke(sides(&graph.cells()[number])), fill);
    let mut cells = Vec::from_iter(cells.map(outline));
    // A ring's outline takes in the cells within it, so those go on top.
    cells.sort_by_cached_key(|(outline, _)| -signed_area(outline).abs().round() as i64);
    let mut group = Group::new();
    for (outline, fill) in cells {
        group.append(shapes::path([outline]).set("fill", fill));
    }
    group
}

/// All the lines. `width` is that of an edge.
fn markings(diagram: &Diagram, width: f64) -> Group {
    let (scene, mut group) = (diagram.scene, Group::new());
    for &(relation, pen) in &scene.decor.links {
        let links = scene.own_places().flat_map(|place| {
            let near = scene.board.steps(place.site, relation.into()).iter();
            let onward = near.filter(|&&other| place.site < other);
            onward.filter_map(|&other| Some(vec![diagram.pixel(place.at), diagram.centre(other)?]))
        });
        group.append(surface::lines(links.collect(), pen, width, scene));
    }
    if scene.decor.style != Style::Unseen {
        group.append(edges(diagram, width));
    }
    group.append(traditions::draw(diagram, width));
    group.append(shades::edges(diagram));
    for (points, pen) in &scene.decor.lines {
        let stroke = points.iter().map(|&at| diagram.pixel(at)).collect();
        let colour = pen.colour.or(Some(palette::ink_on(diagram.surface)));
        group.append(surface::lines(
            vec![stroke],
            Pen { colour, ..*pen },
            1.5,
            scene,
        ));
    }
    group.add(jumps::draw(diagram))
}

fn edges(diagram: &Diagram, width: f64) -> Group {
    let scene = diagram.scene;
    let mut cells_beside = HashMap::<[usize; 2], u32>::new();
    for [a, b] in scene
        .board
        .drawing()
        .cells()
        .iter()
        .flat_map(|it| sides(it))
    {
        *cells_beside.entry([a.min(b), a.max(b)]).or_default() += 1;
    }
    let edges = scene.edges().into_iter();
    let (outer, inner): (Vec<_>, Vec<_>) =
        edges.partition(|&[a, b]| cells_beside.get(&[a.min(b), a.max(b)]) == Some(&1));
    let inner = inner
        .into_iter()
        .filter(|&edge| !traditions::fords_river(edge, scene));

    let drawn = |edges: Vec<[usize; 2]>, pen: Pen| {
        let strokes = edges
            .into_iter()
            .map(|edge| diagram.stroke([edge].into_iter()));
        // They are dotted where a piece on one would draw it in.
        let is_dotted = pen.is_dotted || scene.has_pieces_on_edges();
        surface::lines(strokes.collect(), Pen { is_dotted, ..pen }, width, scene)
    };
    Group::new()
        .add(drawn(inner.collect(), scene.decor.inner_edges))
        .add(drawn(outer, scene.decor.outer_edges))
}
