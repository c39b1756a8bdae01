//! A difference by the names that users know. Each pair has the first game's part, then the other's.

use serde::Serialize;

use crate::Position;
use crate::analysis::diff::{Difference, Pile};
use crate::board::Site;
use crate::engine::Draw;
use crate::notation::lot_in_words;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Detail {
    Players {
        players: [usize; 2],
    },
    Board {
        sites: Vec<SiteDetail>,
    },
    Hand {
        owner: u8,
        pieces: [Vec<String>; 2],
    },
    Result {
        ranks: [Option<Vec<f64>>; 2],
    },
    Mover {
        mover: [usize; 2],
    },
    /// What each game draws among, for each of its draws.
    Throws {
        draws: [Vec<String>; 2],
    },
    Moves {
        only: [Vec<String>; 2],
    },
}

#[derive(Serialize)]
pub struct SiteDetail {
    pub site: String,
    /// As in `Pawn1`, `3 × Pawn1`, `nothing` or `no such site`.
    pub pieces: [String; 2],
    #[serde(skip)]
    pub sites: [Option<Site>; 2],
}

impl Detail {
    pub fn new(difference: Difference, ends: &[Position; 2]) -> Self {
        let ends = ends.each_ref();
        match difference {
            Difference::Players => Self::Players {
                players: ends.map(|end| end.game().players()),
            },
            Difference::Board(sites) => Self::Board {
                sites: sites
                    .into_iter()
                    .map(|sites| SiteDetail::new(sites, ends))
                    .collect(),
            },
            Difference::Hand(owner, held) => Self::Hand {
                owner: owner.0,
                pieces: [0, 1].map(|side| {
                    held[side]
                        .iter()
                        .map(|&pile| name(pile, ends[side]))
                        .collect()
                }),
            },
            Difference::Result => Self::Result {
                ranks: ends.map(Position::ranks),
            },
            Difference::Mover => Self::Mover {
                mover: ends.map(Position::mover),
            },
            Difference::Throws => Self::Throws {
                draws: ends.map(|end| {
                    let words = |draw: &Draw| lot_in_words(&draw.lot, end.game().rules());
                    end.draws().iter().map(words).collect()
                }),
            },
            Difference::Moves(only) => Self::Moves {
                only: [0, 1].map(|side| {
                    let text = |&index: &usize| ends[side].moves()[index].to_string();
                    only[side].iter().map(text).collect()
                }),
            },
        }
    }
}

impl SiteDetail {
    fn new(sites: [Option<Site>; 2], ends: [&Position; 2]) -> Self {
        let label = |side: usize| {
            Some(
                ends[side]
                    .game()
                    .rules()
                    .equipment
                    .board
                    .label(sites[side]?),
            )
        };
        let standing = |side: usize| match sites[side] {
            None => "no such site".to_owned(),
            Some(site) if ends[side].state().height(site) > 1 => {
                let levels = ends[side].state().stack(site).rev();
                Vec::from_iter(levels.map(|it| name(it.into(), ends[side]))).join(" on ")
            }
            Some(site) => name(ends[side].state().at(site).into(), ends[side]),
        };
        Self {
            site: label(0).or(label(1)).unwrap_or_default().to_owned(),
            pieces: [0, 1].map(standing),
            sites,
        }
    }
}

fn name(Pile { piece, count }: Pile, position: &Position) -> String {
    let name = &position.game().rules().equipment[piece].full_name;
    match count {
        0 => "nothing".to_owned(),
        1 => name.clone(),
        _ => format!("{count} × {name}").trim_end().to_owned(),
    }
}
