//! The entries about the players' colours and the looks of pieces.

use krida_core::engine::{Equipment, Face};
use krida_render::Owner;
use krida_render::decor::{Decor, Feature, Selector};
use krida_syntax::expand::Node;

use super::entry::{Entry, integer};
use super::owner;
use crate::notation;

pub fn read(entries: &[Entry], equipment: &Equipment, decor: &mut Decor) {
    let kinds = notation::kinds(equipment);
    let drawn = equipment.pieces().skip(equipment.all_dice().count());
    let drawn = Vec::from_iter(drawn.filter_map(|piece| {
        let own = &equipment[piece];
        let kind = kinds.binary_search(&own.namesake).ok()?;
        Some((own, kind, owner(own.owner, equipment)))
    }));
    // `Pawn` is anybody's, and `Pawn1` is the first player's.
    let named = |name: &str| -> Option<(usize, Option<Owner>)> {
        let anybodys = drawn
            .iter()
            .find(|(own, ..)| own.name.eq_ignore_ascii_case(name));
        let somebodys = || drawn.iter().find(|(own, ..)| own.full_name == name);
        (anybodys.map(|it| (it.1, None))).or_else(|| somebodys().map(|it| (it.1, Some(it.2))))
    };
    for entry in entries.iter().filter(|it| !it.is_for_nobody(equipment)) {
        let player = entry.player(equipment).map(|it| owner(it, equipment));
        if entry.is("player", "Colour") {
            decor.players.extend(player.zip(entry.colour()));
        }
        let features = features(entry);
        if features.is_empty() {
            continue;
        }
        let mut selector = Selector {
            kind: None,
            owner: player,
            state: entry.labelled("state").and_then(integer),
            value: entry.labelled("value").and_then(integer),
        };
        if let Some(name) = piece_name(entry) {
            let Some((kind, owner)) = named(name) else {
                continue;
            };
            (selector.kind, selector.owner) = (Some(kind), player.or(owner));
        }
        if is_understood(entry) {
            (decor.features).extend(features.into_iter().map(|feature| (selector, feature)));
        }
    }
    for &(own, kind, _) in &drawn {
        if let Face::Pips(pips) = own.face {
            let selector = Selector {
                kind: Some(kind),
                ..Selector::default()
            };
            decor.features.push((selector, Feature::Pips(pips)));
        }
    }
    decor.pieces = drawn
        .iter()
        .map(|&(_, kind, owner)| (kind, owner))
        .collect();
}

/// Whether it picks its pieces by nothing that would be missed, and so reach too many.
fn is_understood(entry: &Entry) -> bool {
    let is_plain = |label| entry.labelled(label).is_none_or(|it| integer(it).is_some());
    let container = entry.labelled("container");
    is_plain("state") && is_plain("value") && container.is_none_or(|it| integer(it) == Some(0))
}

fn piece_name<'a>(entry: &Entry<'a>) -> Option<&'a str> {
    match entry.is("piece", "Rename") {
        true => entry.labelled("piece")?.string(),
        false => entry.strings().next(),
    }
}

fn features(entry: &Entry) -> Vec<Feature> {
    let is = |keyword| entry.is("piece", keyword);
    let image = || {
        entry
            .labelled("image")
            .or(entry.labelled("text"))
            .and_then(Node::string)
    };
    if is("Colour") {
        let fill = entry.colour_of("fillColour").map(Feature::Fill);
        let stroke = entry.colour_of("strokeColour").map(Feature::Stroke);
        return fill.into_iter().chain(stroke).collect();
    }
    let feature = match () {
        _ if is("Scale") => entry.number().or(entry.scale()).map(Feature::Scale),
        _ if is("Rotate") => entry.number_of("degrees").map(Feature::Degrees),
        _ if is("Rename") => entry.strings().last().map(|it| Feature::Name(it.into())),
        _ if is("Foreground") => image().map(|it| Feature::Foreground(it.into())),
        _ if is("Background") => image().map(|it| Feature::Background(it.into())),
        _ if entry.is("show", "Piece") && entry.has("State") => Some(Feature::ShowsState),
        _ if entry.is("show", "Piece") && entry.has("Value") => Some(Feature::ShowsValue),
        _ => None,
    };
    Vec::from_iter(feature)
}
