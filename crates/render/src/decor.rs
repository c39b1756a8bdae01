//! How a game asks to be drawn. The terminal heeds none of it.

use krida_board::{Point, Relation, Site, SiteKind};

use crate::{Colour, Owner, Pile};

/// What is the same in every position of a game.
#[derive(Clone, Debug, Default)]
pub struct Decor {
    pub style: Style,
    pub is_chequered: bool,
    /// The colours of cells by their phase. A board that is not chequered has only the first.
    pub phases: [Option<Colour>; 4],
    /// The colour of what lies beneath the board.
    pub backdrop: Option<Colour>,
    pub inner_edges: Pen,
    pub outer_edges: Pen,
    pub vertices: Option<Colour>,
    /// The colour of those symbols that have none of their own.
    pub symbols: Option<Colour>,
    /// Lines from each site to those that it is so related to.
    pub links: Vec<(Relation, Pen)>,
    /// Further lines, in the board's units.
    pub lines: Vec<(Vec<Point>, Pen)>,
    /// The two ends of each snake or ladder.
    pub jumps: Vec<[Site; 2]>,
    pub players: Vec<(Owner, Colour)>,
    /// Each kind of piece, with each owner that it can have.
    pub pieces: Vec<(usize, Owner)>,
    /// The later ones prevail.
    pub features: Vec<(Selector, Feature)>,
}

impl Decor {
    pub(crate) const PLAIN: &Self = &Self {
        style: Style::Plain,
        is_chequered: false,
        phases: [None; 4],
        backdrop: None,
        inner_edges: Pen::USUAL,
        outer_edges: Pen::USUAL,
        vertices: None,
        symbols: None,
        links: Vec::new(),
        lines: Vec::new(),
        jumps: Vec::new(),
        players: Vec::new(),
        pieces: Vec::new(),
        features: Vec::new(),
    };
}

/// The tradition that a board of cells or lines is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    Chess,
    Go,
    Graph,
    Janggi,
    PenAndPaper,
    Shogi,
    SnakesAndLadders,
    /// Cells in square boxes.
    Sudoku,
    Tafl,
    Xiangqi,
    /// Only the pieces are drawn, and a dot for each site.
    Unseen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pen {
    pub colour: Option<Colour>,
    /// How many times as wide as usual it is.
    pub weight: Option<f64>,
    pub is_dotted: bool,
}

impl Pen {
    const USUAL: Self = Self {
        colour: None,
        weight: None,
        is_dotted: false,
    };
}

/// Some sites that are set apart. They need not be of the kind that is played on.
#[derive(Clone, Debug)]
pub struct Patch<'a> {
    pub kind: SiteKind,
    /// Their numbers among the sites of that kind.
    pub numbers: Vec<usize>,
    pub paint: &'a Paint,
}

#[derive(Clone, Debug)]
pub enum Paint {
    /// Colours sites of this kind: the patch's own, the edges round or among them, or the cells between them.
    Shade(SiteKind, Pen),
    Symbol(Emblem),
}

/// A picture on a site.
#[derive(Clone, Debug, Default)]
pub struct Emblem {
    pub name: String,
    pub fill: Option<Colour>,
    pub edge: Option<Colour>,
    /// Its width, as a part of a site's.
    pub scale: Option<f64>,
    pub degrees: f64,
}

/// Which pieces have a feature. What is absent may be anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selector {
    pub kind: Option<usize>,
    pub owner: Option<Owner>,
    pub state: Option<i32>,
    pub value: Option<i32>,
}

impl Selector {
    /// What is hidden of a pile meets no demand.
    pub(crate) fn selects(self, pile: Pile) -> bool {
        fn meets<T: PartialEq>(demand: Option<T>, seen: Option<T>) -> bool {
            demand.is_none() || demand == seen
        }
        meets(self.kind, pile.kind)
            && meets(self.owner, Some(pile.owner))
            && meets(self.state, pile.state)
            && meets(self.value, pile.value)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Feature {
    Fill(Colour),
    Stroke(Colour),
    Scale(f64),
    Degrees(f64),
    /// It has the figure of this name.
    Name(String),
    /// It bears this picture or these few characters.
    Foreground(String),
    /// It stands on this shape.
    Background(String),
    /// It is a domino.
    Pips([i32; 2]),
    ShowsState,
    ShowsValue,
}
