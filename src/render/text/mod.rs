//! Draws a position in the terminal.
//!
//! Colour only adds to what the characters say, so the drawing survives having it stripped.

mod canvas;
mod diagram;
mod key;
mod layout;
mod line;
mod palette;
mod sign;

use diagram::Diagram;
use line::{Line, PAGE_WIDTH, beside, flow, widest};
use sign::Sign;

use super::{Owner, Pile, Scene, printable};
use crate::notation::Symbols;

/// The title, the board with its legend, and the hands, with ANSI colours.
pub fn draw(scene: &Scene) -> String {
    let symbols = Symbols::new(&scene.kinds);
    let diagram = Diagram::new(scene, &symbols);
    let needs_list = !diagram.as_ref().is_some_and(Diagram::has_coordinates);
    let board = diagram.map(Diagram::draw).unwrap_or_default();
    let legend = key::legend(scene, &symbols);

    let mut notes = key::hands(scene, &symbols);
    if needs_list {
        notes.extend(key::piece_list(scene, &symbols));
    }
    let legend_column = widest(&board) + 2;
    let board = if legend_column + widest(&legend) <= PAGE_WIDTH {
        beside(board, legend, legend_column)
    } else {
        notes.extend(flow(Line::default(), legend, 3));
        board
    };

    let title = Line::styled(printable(scene.title), palette::TITLE);
    let blocks = [vec![title], board, notes]
        .into_iter()
        .filter(|block| widest(block) > 0);
    let paragraph = |block: Vec<Line>| block.iter().map(|line| format!("{line}\n")).collect();
    blocks.map(paragraph).collect::<Vec<String>>().join("\n")
}

/// How a pile is written: `K` for player 1's king, `k` for player 2's, `K3×2` for two of player 3's.
fn token(pile: Pile, symbol: Option<&str>) -> String {
    let mut token = match (symbol, pile.owner) {
        (None, Owner::Player(1)) => "○".into(),
        (None, _) => "●".into(),
        (Some(symbol), Owner::Player(2)) => symbol.to_lowercase(),
        (Some(symbol), _) => symbol.to_owned(),
    };
    token.extend(pile.owner.tag());
    token.extend((pile.count > 1).then(|| format!("×{}", pile.count)));
    token
}
