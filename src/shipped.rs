//! The games that are built into the program.

/// Each game's name on the command line, and its description.
pub const GAMES: [(&str, &str); 18] = [
    ("caturvimsati", include_str!("../games/caturvimsati.game")),
    (
        "chaturanga-14x14",
        include_str!("../games/chaturanga-14x14.game"),
    ),
    (
        "tic-tac-toe",
        include_str!("../games/classics/tic-tac-toe.game"),
    ),
    (
        "connect-four",
        include_str!("../games/classics/connect-four.game"),
    ),
    (
        "breakthrough",
        include_str!("../games/classics/breakthrough.game"),
    ),
    ("hex", include_str!("../games/classics/hex.game")),
    ("reversi", include_str!("../games/classics/reversi.game")),
    (
        "nine-mens-morris",
        include_str!("../games/classics/nine-mens-morris.game"),
    ),
    (
        "english-draughts",
        include_str!("../games/classics/english-draughts.game"),
    ),
    ("go", include_str!("../games/classics/go.game")),
    ("chess", include_str!("../games/classics/chess.game")),
    (
        "royal-game-of-ur",
        include_str!("../games/classics/royal-game-of-ur.game"),
    ),
    ("oware", include_str!("../games/classics/oware.game")),
    (
        "backgammon",
        include_str!("../games/classics/backgammon.game"),
    ),
    (
        "last-soldier",
        include_str!("../games/variants/last-soldier.game"),
    ),
    (
        "must-capture",
        include_str!("../games/variants/must-capture.game"),
    ),
    (
        "forward-march",
        include_str!("../games/variants/forward-march.game"),
    ),
    (
        "leaping-elephants",
        include_str!("../games/variants/leaping-elephants.game"),
    ),
];

/// The evidence of those that have sources, by the same names.
pub const EVIDENCE: [(&str, &str); 2] = [
    (
        "caturvimsati",
        include_str!("../games/caturvimsati.evidence"),
    ),
    (
        "chaturanga-14x14",
        include_str!("../games/chaturanga-14x14.evidence"),
    ),
];

#[cfg(test)]
mod tests;
