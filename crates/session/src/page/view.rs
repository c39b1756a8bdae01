//! All that the page shows of one moment of a game. `page/src/api.js` has the same types.

use krida_analysis::why::{Explainer, Quote};
use krida_core::engine::{Player, Register};
use krida_game::moves::{covered_by, glosses};
use krida_game::notation::Subject;
use krida_game::record::Played;
use krida_game::sight::Sight;
use krida_game::{Game, Move, Position};
use krida_render::prose::sentence;
use krida_render::svg::parts::Parts;
use krida_render::{Owner, Symbols, printable};
use krida_syntax::diagnostic::{Diagnostic, Result};
use krida_syntax::expand::{GameOption, OptionItem, Ruleset};
use serde_json::{Value, json};

use super::pictures::{self, pile_id, site_id};
use super::table::{LiveRules, named_choices};
use crate::words::events::Narrator;

/// `position` is the one after `at` moves.
pub fn of(
    table: &LiveRules,
    at: usize,
    position: &Position,
    sight: Sight,
    you: Option<Player>,
) -> Result<Value> {
    let (record, game) = (&table.session().record, position.game());
    let last = record.ply_to(at)?;
    let before = last.as_ref().map_or(position, |last| &last.before);
    let scene = position.scene_seen(sight, before.state());
    let symbols = Symbols::new(&scene.kinds);
    let parts = Parts::new(&scene, &symbols);
    let explain = |last| Explainer::of(game).ok()?.explain_played(last, sight).ok();
    let history = record.played().iter().zip(record.texts_seen(0, sight)?);
    let step = |(played, text): (&Played, _)| json!({ "text": text, "player": played.colour.0 });
    let sees_moves = sight.shares(position.state().turn.mover);
    let moves = position
        .moves()
        .iter()
        .zip(glosses(position))
        .filter(|_| sees_moves);
    let hands = scene
        .hands
        .iter()
        .map(|hand| pictures::hand(hand, &scene, &parts));
    Ok(json!({
        "version": table.version_tried(),
        "isStale": table.is_stale(),
        "problems": Value::from_iter(table.diagnostics().map(problem)),
        "about": about(game),
        "chosen": named_choices(game),
        "options": Value::from_iter(game.options().iter().map(option)),
        "rulesets": Value::from_iter(game.rulesets().iter().filter_map(|it| ruleset(it, game))),
        "history": Value::from_iter(history.map(step)),
        "at": at,
        "report": last.as_ref().map(|last| printable(&Narrator::default().report(last, sight))),
        "last": last.as_ref().and_then(explain),
        "standing": Narrator { you }.standing(position),
        "result": Narrator { you }.result(position).map(result),
        "mover": (!position.is_over()).then(|| position.mover()),
        "mustPass": sees_moves && position.must_pass(),
        "seesMoves": sees_moves,
        "players": players(position, &parts),
        "board": pictures::board(&scene, &parts),
        "hands": Value::from_iter(hands),
        "dice": pictures::dice(&scene, &parts),
        "legend": pictures::legend(&scene, &parts),
        "moves": Value::from_iter(moves.map(|(legal, gloss)| choice(legal, &gloss, position))),
    }))
}

fn result([verdict, reason]: [String; 2]) -> Value {
    let verdict = sentence(&verdict).replace('.', ",");
    json!({ "verdict": verdict, "reason": format!("{reason}.") })
}

fn problem(diagnostic: &Diagnostic) -> Value {
    let mut problem = json!(diagnostic);
    problem["source"] = json!(diagnostic.origin().map(Quote::chain_of).unwrap_or_default());
    problem
}

fn about(game: &Game) -> Value {
    let metadata = game.info();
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
            ruleset.choices.contains(&own)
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
            "isChosen": game.options().iter().all(agrees),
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

/// A legal move, with the places that are clicked to make it.
fn choice(legal: &Move, gloss: &str, position: &Position) -> Value {
    let equipment = &position.game().rules().equipment;
    // A new piece is written like one from a hand, but starts where it ends.
    let in_hand = (equipment.site(legal.draft.from))
        .filter(|&site| equipment.labelled_site(site.into()).is_none());
    let from = match legal.notation.subject() {
        Some(Subject::Site(site)) => Some(site_id(site)),
        _ => in_hand
            .filter(|_| legal.draft.from != legal.draft.to)
            .map(pile_id),
    };
    json!({
        "text": legal.to_string(),
        "gloss": gloss,
        "from": from,
        "to": legal.notation.target().map(site_id),
        "covers": Value::from_iter(covered_by(legal, position).into_iter().map(site_id)),
    })
}
