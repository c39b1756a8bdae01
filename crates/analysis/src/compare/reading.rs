//! What was found of one reading.

use std::cmp::Reverse;

use krida_board::{Board, Site};
use krida_syntax::diagnostic::Diagnostic;
use serde::Serialize;

use super::rules::WrittenRule;
use super::study::{Counts, Subject};
use super::usage::Usage;
use crate::interval::Estimate;
use crate::statistics::Statistics;
use crate::verify::ClaimVerdict;

/// What a study found of one reading.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// Counts from 1.
    pub reading: usize,
    /// What tells it from the others.
    pub label: String,
    /// The game, as it was named.
    pub source: String,
    /// The one that was chosen.
    pub ruleset: Option<String>,
    /// Its [fingerprint](krida_game::Game::fingerprint).
    pub sha256: String,
    /// As [`simulate`](crate::simulate::simulate) would give them.
    #[serde(flatten)]
    pub statistics: Statistics,
    /// The commonest first.
    pub endings: Vec<Ending>,
    /// The rules that took effect in no game.
    pub never_fired: Vec<WrittenRule>,
    /// Those that did.
    pub fired: Vec<Fired>,
    /// Every site of the board, by number.
    pub sites: Vec<SiteUse>,
    /// Only those that were used.
    pub connections: Vec<Connection>,
    /// How its evidence stands, if it has any and that was asked for.
    #[serde(skip)]
    pub claims: Vec<ClaimVerdict>,
    #[doc(hidden)]
    #[serde(skip)]
    pub board: Board,
}

/// One way in which games ended.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// What ended them.
    #[serde(flatten)]
    pub cause: Cause,
    /// How many.
    pub games: u64,
    /// Of all the games.
    pub share: Estimate,
}

/// What ended a game.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "by", content = "rule", rename_all = "lowercase")]
pub enum Cause {
    /// An end rule.
    Rule(WrittenRule),
    /// Every player passed.
    Passes,
    /// The limit of turns or moves.
    Limit,
}

/// A rule that took effect.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Fired {
    /// Which.
    #[serde(flatten)]
    pub rule: WrittenRule,
    /// In how many it fired.
    pub games: u64,
}

/// How much a site was used.
#[derive(Serialize)]
#[non_exhaustive]
pub struct SiteUse {
    /// Its coordinate.
    pub site: String,
    /// The moves that ended there.
    pub arrivals: u64,
    /// The moves that went from there to another site of the board.
    pub departures: u64,
}

/// How much the way from one site to another was used.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Connection {
    /// A coordinate.
    pub from: String,
    /// Another.
    pub to: String,
    /// How many went that way.
    pub moves: u64,
    #[doc(hidden)]
    #[serde(skip)]
    pub ends: [Site; 2],
}

impl Findings {
    pub(super) fn new(
        reading: usize,
        label: String,
        subject: &Subject,
        Counts { tally, usage }: &Counts,
    ) -> Result<Self, Diagnostic> {
        let board = subject.board.board().ok_or_else(|| {
            Diagnostic::error("damaged-shard", format!("reading {reading} has no board"))
        })?;
        let rules = subject.rules.iter().zip(0..).map(|(rule, tag)| Fired {
            rule: rule.clone(),
            games: usage.fired.get(tag),
        });
        let mut rules = Vec::from_iter(rules);
        rules.sort_by(|a, b| a.rule.cmp(&b.rule));
        let (idle, fired): (Vec<_>, _) = rules.into_iter().partition(|rule| rule.games == 0);
        Ok(Self {
            reading,
            label,
            source: subject.source.clone(),
            ruleset: subject.ruleset.clone(),
            sha256: subject.sha256.clone(),
            statistics: Statistics::of(&subject.setting, tally),
            endings: endings(&subject.rules, usage, tally.games),
            never_fired: idle.into_iter().map(|idle| idle.rule).collect(),
            fired,
            sites: sites(&board, usage),
            connections: connections(&board, usage),
            claims: Vec::new(),
            board,
        })
    }
}

fn endings(rules: &[WrittenRule], usage: &Usage, all_games: u64) -> Vec<Ending> {
    let by_rule = |(tag, games)| Some((Cause::Rule(rules.get(tag as usize)?.clone()), games));
    let others = [
        (Cause::Passes, usage.all_passed),
        (Cause::Limit, usage.at_limit),
    ];
    let counted = usage.ended.iter().filter_map(by_rule).chain(others);
    let ending = |(cause, games)| Ending {
        cause,
        games,
        share: Estimate::of_share(games, all_games),
    };
    let mut endings = Vec::from_iter(counted.filter(|&(_, games)| games > 0).map(ending));
    endings.sort_by_cached_key(|ending| Reverse(ending.games));
    endings
}

fn sites(board: &Board, usage: &Usage) -> Vec<SiteUse> {
    let site_use = |site: Site| {
        let ends = usage.connections.get(&site.0);
        SiteUse {
            site: board.label(site).to_owned(),
            arrivals: usage.arrivals.get(site.0),
            departures: ends.map_or(0, |ends| ends.iter().map(|(_, moves)| moves).sum()),
        }
    };
    board.sites().map(site_use).collect()
}

fn connections(board: &Board, usage: &Usage) -> Vec<Connection> {
    let mut connections = Vec::new();
    for (&from, ends) in &usage.connections {
        connections.extend(ends.iter().map(|(to, moves)| {
            let ends = [from, to].map(Site);
            let [from, to] = ends.map(|site| board.label(site).to_owned());
            Connection {
                from,
                to,
                moves,
                ends,
            }
        }));
    }
    connections
}
