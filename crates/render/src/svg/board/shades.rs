//! Regions that have a colour of their own.

use std::collections::{BTreeMap, BTreeSet};

use krida_board::SiteKind;
use krida_board::geometry::sides;
use svg::Node;
use svg::node::element::Group;

use super::surface;
use crate::decor::{Paint, Patch, Pen};
use crate::svg::diagram::Diagram;
use crate::svg::shapes::circle;
use crate::{Colour, Scene};

/// The colour of each shaded cell, by its number.
pub fn cells(scene: &Scene, beneath: impl Fn(usize) -> Colour) -> BTreeMap<usize, Colour> {
    let (graph, mut colours) = (scene.board.drawing(), BTreeMap::new());
    for (patch, pen) in painting(SiteKind::Cell, scene) {
        let own = BTreeSet::from_iter(&patch.numbers);
        let is_within = |number: &usize| match patch.kind {
            SiteKind::Cell => own.contains(number),
            SiteKind::Vertex => graph.cells()[*number].iter().all(|it| own.contains(it)),
            SiteKind::Edge => false,
        };
        for number in (0..graph.cells().len()).filter(is_within) {
            let colour = colours.entry(number).or_insert_with(|| beneath(number));
            *colour = pen.colour.map_or(*colour, |shade| shade.over(*colour));
        }
    }
    colours
}

pub fn edges(diagram: &Diagram) -> Group {
    let (scene, mut group) = (diagram.scene, Group::new());
    let graph = scene.board.drawing();
    for (patch, pen) in painting(SiteKind::Edge, scene) {
        let own = BTreeSet::from_iter(&patch.numbers);
        let edges: Vec<[usize; 2]> = match patch.kind {
            SiteKind::Edge => {
                (own.iter().filter_map(|&&it| graph.edges().get(it)).copied()).collect()
            }
            SiteKind::Vertex => {
                let is_within = |edge: &[usize; 2]| edge.iter().all(|end| own.contains(end));
                graph.edges().iter().copied().filter(is_within).collect()
            }
            SiteKind::Cell => outline(own.iter().filter_map(|&&it| graph.cells().get(it))),
        };
        let strokes = edges.into_iter().map(|it| diagram.stroke([it].into_iter()));
        group.append(surface::lines(strokes.collect(), pen, 2.0, scene));
    }
    group
}

pub fn vertices(diagram: &Diagram) -> Group {
    let (scene, mut group) = (diagram.scene, Group::new());
    let vertices = scene.board.drawing().vertices();
    let patches = painting(SiteKind::Vertex, scene);
    for (patch, pen) in patches.filter(|(patch, _)| patch.kind == SiteKind::Vertex) {
        let colour = pen.colour.unwrap_or(Colour::CLEAR);
        for &at in patch.numbers.iter().filter_map(|&it| vertices.get(it)) {
            group.append(circle(diagram.pixel(at), 9.0, colour));
        }
    }
    group
}

/// The patches that colour sites of one kind.
fn painting<'a>(kind: SiteKind, scene: &'a Scene) -> impl Iterator<Item = (&'a Patch<'a>, Pen)> {
    scene
        .patches
        .iter()
        .filter_map(move |patch| match *patch.paint {
            Paint::Shade(painted, pen) if painted == kind => Some((patch, pen)),
            _ => None,
        })
}

/// The edges that only one of some cells has.
fn outline<'a>(cells: impl Iterator<Item = &'a Vec<usize>>) -> Vec<[usize; 2]> {
    let mut edges = BTreeSet::new();
    for [a, b] in cells.flat_map(|cell| sides(cell)) {
        let edge = [a.min(b), a.max(b)];
        if !edges.remove(&edge) {
            edges.insert(edge);
        }
    }
    edges.into_iter().collect()
}
