//! All that the page shows of one moment of a game. `page/src/api.js` has the same types.

use serde_json::{Value, json};

use super::table::{Table, named_choices};
use crate::analysis::why::Quote;
use crate::board::Site;
use crate::cli::words::events::Narrator;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{MoveKind, Player, Register, as_word};
use crate::expand::{GameOption, OptionItem, Ruleset};
use crate::notation::{Subject, Symbols};
use crate::record::Played;
use crate::render::svg::parts::Parts;
use crate::render::{Hand, Owner, Pile, Scene, printable};
use crate::{Game, Move, Position};

pub fn of(table: &Table, at: usize) -> Result<Value> {
    let (position, played) = (table.position(at)?, table.record().played());
    let (game, scene) = (position.game(), Scene::of(&position));
    let symbols = Symbols::pictorial(&scene.kinds);
    let parts = Parts::new(&scene, &symbols);
    let explain = |last| {
        table
            .explainer()
            .ok()?
            .explain_played(table.record(), last)
            .ok()
    };
    let step = |played: &Played| json!({ "text": played.chosen.to_string(), "player": played.before.turn.mover.0 });
    let hand = |(index, held)| hand(index, held, &position, &scene, &parts);
    let kind = |(index, name)| Some(json!({ "name": printable(name), "svg": parts.kind(index)? }));
    let must_pass = matches!(position.moves(), [only] if only.draft.kind == MoveKind::ForcedPass);
    Ok(json!({
        "version": table.version_tried(),
        "isStale": table.is_stale(),
        "problems": Value::from_iter(table.diagnostics().map(problem)),
        "about": about(game),
        "chosen": named_choices(game),
        "options": Value::from_iter(game.0.options.iter().map(option)),
        "rulesets": Value::from_iter(game.0.rulesets.iter().filter_map(|it| ruleset(it, game))),
        "history": Value::from_iter(played.iter().map(step)),
        "at": at,
        "last": at.checked_sub(1).and_then(explain),
        "standing": Narrator::default().standing(&position),
        "mover": (!position.is_over()).then(|| position.mover()),
        "mustPass": must_pass,
        "players": players(&position, &parts),
        "board": board(&scene, &parts),
        "hands": Value::from_iter(scene.hands.iter().enumerate().map(hand)),
        "kinds": Value::from_iter(scene.kinds.iter().copied().enumerate().filter_map(kind)),
        "moves": Value::from_iter(position.moves().iter().map(|legal| choice(legal, &position))),
    }))
}

fn problem(diagnostic: &Diagnostic) -> Value {
    let mut problem = json!(diagnostic);
    problem["source"] = json!(diagnostic.origin().map(Quote::all).unwrap_or_default());
    problem
}

fn about(game: &Game) -> Value {
    let metadata = &game.0.metadata;
    json!({
        "name": printable(game.name()),
        "description": metadata.description,
        "rules": metadata.rules,
        "author": metadata.author,
        "origin": metadata.origin,
        "source": metadata.source,
    })
}

fn option(option: &GameOption) -> Value {
    let item = |item: &OptionItem| json!({ "name": item.name, "description": item.description });
    json!({
        "heading": option.heading,
        "chosen": option.chosen,
        "items": Value::from_iter(option.items.iter().map(item)),
    })
}

/// One that chooses nothing is only a name in Ludii's files.
fn ruleset(ruleset: &Ruleset, game: &Game) -> Option<Value> {
    let agrees = |option: &GameOption| {
        let is_listed = |item: &OptionItem| {
            let own = format!("{}/{}", option.heading, item.name);
            (ruleset.choices.iter()).any(|choice| choice.eq_ignore_ascii_case(&own))
        };
        option
            .items
            .iter()
            .position(is_listed)
            .unwrap_or(option.default)
            == option.chosen
    };
    (!ruleset.choices.is_empty()).then(|| {
        json!({
            "name": ruleset.short_name(),
            "options": ruleset.choices,
            "isChosen": game.0.options.iter().all(agrees),
        })
    })
}

/// Scores are left out while they are all 0, as in most games they always are.
fn players(position: &Position, parts: &Parts) -> Value {
    let (all, state) = (
        || position.game().rules().equipment.all_players(),
        position.state(),
    );
    let score = |player| state.get(Register::score(player));
    let has_scores = all().any(|player| score(player) != 0);
    let player = |player: Player| {
        json!({
            "svg": parts.owner(Owner::Player(player.0)),
            "seat": state.seat_of(player).0,
            "score": has_scores.then(|| score(player)),
        })
    };
    all().map(player).collect()
}

fn board(scene: &Scene, parts: &Parts) -> Value {
    let mut piles = vec![None; scene.board.len()];
    for &(site, pile) in &scene.pieces {
        piles[site.index()] = Some(pile_in_words(pile, scene));
    }
    let site = |(site, holds): (Site, Option<String>)| {
        let centre = parts.centre(site)?;
        Some(json!({
            "id": site_id(site),
            "name": scene.board.label(site),
            "holds": holds,
            "x": centre.x,
            "y": centre.y,
        }))
    };
    json!({
        "svg": parts.board(),
        "pitch": Parts::PITCH,
        "sites": Value::from_iter(scene.board.sites().zip(piles).filter_map(site)),
    })
}

fn hand(index: usize, hand: &Hand, position: &Position, scene: &Scene, parts: &Parts) -> Value {
    let sites = position.game().rules().equipment.hands[index].sites();
    let occupied = sites.filter(|&site| !position.state().at(site).is_empty());
    let pile = |(site, &pile): (Site, &Pile)| {
        json!({
            "id": pile_id(site),
            "name": as_word(scene.kinds[pile.kind]),
            "holds": pile_in_words(pile, scene),
            "svg": parts.pile(pile),
        })
    };
    json!({
        "owner": hand.owner.to_string(),
        "piles": Value::from_iter(occupied.zip(&hand.piles).map(pile)),
    })
}

/// As in `Pawn, Player 1`, or `9 × Man, Player 2`.
fn pile_in_words(pile: Pile, scene: &Scene) -> String {
    let count = if pile.count > 1 {
        format!("{} × ", pile.count)
    } else {
        String::new()
    };
    format!(
        "{count}{}, {}",
        printable(scene.kinds[pile.kind]),
        pile.owner
    )
}

/// A legal move, with the places that are clicked to make it.
fn choice(legal: &Move, position: &Position) -> Value {
    let equipment = &position.game().rules().equipment;
    // A new piece is written like one from a hand, but starts where it ends.
    let in_hand =
        (equipment.site(legal.draft.from)).filter(|&site| !equipment.on_board.contains(site));
    let from = legal.notation.subject().and_then(|subject| match subject {
        Subject::Site(site) => Some(site_id(site)),
        Subject::Piece(_) => in_hand
            .filter(|_| legal.draft.from != legal.draft.to)
            .map(pile_id),
    });
    json!({
        "text": legal.to_string(),
        "from": from,
        "to": legal.notation.target().map(site_id),
    })
}

fn site_id(site: Site) -> String {
    format!("site-{}", site.0)
}

fn pile_id(site: Site) -> String {
    format!("hand-{}", site.0)
}
