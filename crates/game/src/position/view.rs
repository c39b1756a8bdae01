//! A position as plain data: whole, or as one player may see it.

use std::collections::BTreeMap;

use krida_board::{Site, SiteKind};
use krida_core::engine::{Equipment, Facets, Glimpse, Player};
use krida_syntax::diagnostic::Result;
use serde::Serialize;

use super::{Action, Move, Position};

/// What stands for whatever is hidden.
const UNKNOWN: &str = "?";

/// A position as plain data. It serializes as the engine's protocol has it.
///
/// A site is named by `C` for a cell, `V` for a vertex or `E` for an edge, and its number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The player to move.
    pub mover: usize,
    /// One for each player.
    pub scores: Vec<i32>,
    /// As [`Position::match_scores`] has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub match_scores: Option<Vec<i32>>,
    /// As [`Position::choosers`] has them, in a game of simultaneous moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choosers: Option<Vec<usize>>,
    /// As [`Position::ranks`] has them.
    pub ranks: Option<Vec<f64>>,
    /// As [`Position::throw`] has it. In a game with secrets, a player sees only the dice.
    pub throw: Option<String>,
    /// Each occupied site's stack, from the bottom. Hands are cells.
    pub sites: BTreeMap<String, Vec<PieceView>>,
    /// In a game with secrets, only the mover sees them. In a simultaneous round, each chooser sees their own.
    pub moves: Vec<MoveView>,
}

/// One level of a site. A number is absent if it is the usual one, or is hidden.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PieceView {
    /// Its full name, as in `Pawn1`; or `?` if its kind or its owner is hidden.
    pub piece: String,
    /// Whose it is, if that can be seen and its name cannot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<u8>,
    /// How many there are. It is usually 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<i32>,
    /// It is usually 0, as are the other two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<i32>,
    /// How far it is turned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<i32>,
    /// What it is worth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i32>,
    /// What is hidden of it: any of `piece`, `owner`, `count`, `state`, `rotation` and `value`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<String>,
}

/// A legal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MoveView {
    /// As it is typed.
    pub text: String,
    /// Its number.
    pub action: Action,
    /// The site of [`Move::source`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The site of [`Move::target`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// `pass`, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<&'static str>,
}

impl Position {
    /// What a player may see of it. Once the game is over, that is everything.
    ///
    /// ```
    /// let position = krida::Game::load("caturvimsati")?.start()?;
    /// let view = position.view(2)?;
    /// assert_eq!(view.sites["C0"][0].piece, "Soldier1");
    /// assert_eq!(view, position.full_view());
    /// # Ok::<(), krida::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such player.
    pub fn view(&self, player: usize) -> Result<View> {
        Ok(self.view_of(Some(self.player(player)?)))
    }

    /// All of it, whatever is hidden.
    pub fn full_view(&self) -> View {
        self.view_of(None)
    }

    fn view_of(&self, player: Option<Player>) -> View {
        let (equipment, shown) = (&self.game().rules().equipment, self.shown_to(player));
        let mut sites = BTreeMap::new();
        for site in (equipment.all_sites()).filter(|&site| equipment.faces(site).is_none()) {
            let stack = shown.stack(site).map(|it| PieceView::of(it, equipment));
            let stack = Vec::from_iter(stack);
            if !stack.is_empty() {
                sites.insert(site_name(site, equipment), stack);
            }
        }
        let view = |(legal, &action)| MoveView::of(legal, action, equipment);
        let moves = match player.filter(|&it| !shown.is_whole() && it != self.state().turn.mover) {
            None => self
                .moves()
                .iter()
                .zip(self.legal_actions())
                .map(view)
                .collect(),
            Some(other) => {
                let (own, mut actions) =
                    (self.moves_of(other.index()).unwrap_or_default(), Vec::new());
                let drafts = Vec::from_iter(own.iter().map(|legal| legal.draft));
                self.game().numbering().number_drafts(&drafts, &mut actions);
                let view = |(legal, action)| MoveView::of(legal, action, equipment);
                own.iter().zip(actions).map(view).collect()
            }
        };
        let pips = |pips: Option<i32>| pips.map_or(UNKNOWN.to_owned(), |it| it.to_string());
        View {
            mover: self.mover(),
            scores: self.scores(),
            match_scores: self.match_scores(),
            choosers: self.game().is_simultaneous().then(|| self.choosers()),
            ranks: self.ranks(),
            throw: match &Vec::from_iter(shown.throw().map(pips))[..] {
                _ if shown.is_whole() => self.throw(),
                [] => None,
                dice => Some(format!("[{}]", dice.join(","))),
            },
            sites,
            moves,
        }
    }
}

impl PieceView {
    fn of(Glimpse { hidden, seen, .. }: Glimpse, equipment: &Equipment) -> Self {
        let unless = |usual, number| (number != usual).then_some(number);
        let is_named = !seen.is_empty();
        Self {
            piece: match is_named {
                true => equipment[seen.piece].full_name.clone(),
                false => UNKNOWN.to_owned(),
            },
            owner: (!is_named && !hidden.contains(Facets::OWNER)).then_some(seen.owner.0),
            count: unless(1, seen.count),
            state: unless(0, seen.state),
            rotation: unless(0, seen.rotation.into()),
            value: unless(0, seen.value),
            hidden: (hidden.iter_names().map(|(name, _)| name.to_lowercase())).collect(),
        }
    }
}

impl MoveView {
    fn of(legal: &Move, action: Action, equipment: &Equipment) -> Self {
        let name = |site: usize| site_name(Site(site as u32), equipment);
        Self {
            text: legal.to_string(),
            action,
            from: legal.source().map(name),
            to: legal.target().map(name),
            kind: legal.is_pass().then_some("pass"),
        }
    }
}

/// The letter of a site's kind, and Ludii's number for it.
fn site_name(site: Site, equipment: &Equipment) -> String {
    let letter = match equipment.kind_of(site) {
        SiteKind::Cell => 'C',
        SiteKind::Vertex => 'V',
        SiteKind::Edge => 'E',
    };
    format!("{letter}{}", equipment.number(site.into()))
}
