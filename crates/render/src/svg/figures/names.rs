//! Which figure a name stands for.

use super::art::Art;
use crate::decor::Style;

/// A body, what it bears, and the names that it has besides its body's own.
const FIGURES: [(&str, &str, &str); 50] = [
    ("disc", "", "marker stone circle token"),
    ("ball", "", "marble"),
    ("counter", "", "man checker draught"),
    ("counter", "crown", "doublecounter"),
    ("counter", "star", "counterstar"),
    ("square", "", "tile"),
    ("minus", "", "rectangle wall"),
    ("hexagon", "", "hex"),
    ("cross", "", "x"),
    ("ring", "", "o nought"),
    ("seed", "", "bean corn"),
    ("stick", "", "peg paddle"),
    ("cone", "", "senetpiece"),
    ("pawn", "", "soldier thrall"),
    ("rook", "", "castle tower"),
    ("knight", "", "horse rider"),
    ("king", "", "raja shah jarl"),
    (
        "minister",
        "",
        "ferz fers vizier wazir mantri counsellor advisor",
    ),
    ("prince", "", "mann commoner"),
    ("general", "", "captain hoplite warlord"),
    ("viking-helmet", "", "viking"),
    ("elephant", "", "alfil gaja"),
    ("chariot", "", "cart ratha wagon"),
    ("sailboat", "", "boat ship"),
    ("cannon", "", "artillery"),
    ("disc", "catapult", "catapult machinist"),
    ("disc", "bow", "archer bowman bow crossbow"),
    ("disc", "spears", "spear spearman pikeman"),
    ("disc", "sword", "sword swordsman broadsword knife"),
    ("tiger-head", "", "tiger"),
    ("feline", "", "cat leopard jaguar panther puma"),
    ("sheep", "", "lamb"),
    ("wolf-head", "", "wolf coyote jackal"),
    ("sitting-dog", "", "dog hound"),
    ("rabbit", "", "hare"),
    ("rooster", "", "hen chicken"),
    ("goose", "", "geese duck"),
    ("cow", "", "bull ox buffalo"),
    ("bear-face", "", "bear"),
    ("hyena-head", "", "hyena"),
    ("rat", "", "mouse"),
    ("eagle-head", "", "eagle"),
    ("dragon-head", "", "dragon"),
    ("egyptian-bird", "", "horus falcon bird 3bird"),
    ("meeple", "", "human person hunter"),
    ("unlit-bomb", "", "bomb"),
    ("flying-flag", "", "flag"),
    ("knot", "", "knotsquare"),
    ("triquetra", "", "knottriangle"),
    ("water", "", "waves"),
];

/// The pieces of a tradition that writes their names on them.
struct Script {
    style: Style,
    body: &'static str,
    /// The character, the red side's if that is another, the piece's own names, and names
    /// that mean it only on a board of this style.
    pieces: &'static [(&'static str, &'static str, &'static str, &'static str)],
}

const SCRIPTS: [Script; 3] = [
    Script {
        style: Style::Xiangqi,
        body: "counter",
        pieces: &[
            ("將", "帥", "jiang", "general king"),
            ("士", "仕", "shi", "advisor guard"),
            ("象", "相", "xiang", "elephant"),
            ("馬", "", "ma", "horse knight"),
            ("車", "", "ju", "chariot rook"),
            ("砲", "炮", "pao", "cannon"),
            ("卒", "兵", "zu", "soldier pawn"),
        ],
    },
    Script {
        style: Style::Janggi,
        body: "octagon",
        pieces: &[
            ("漢", "", "han", ""),
            ("楚", "", "cho", ""),
            ("楚", "漢", "", "general king"),
            ("士", "", "sa", "advisor guard"),
            ("象", "", "sang", "elephant"),
            ("馬", "", "", "ma horse knight"),
            ("車", "", "cha", "chariot rook"),
            ("包", "", "po", "cannon"),
            ("兵", "", "byeong", ""),
            ("卒", "", "jol", ""),
            ("卒", "兵", "", "soldier pawn"),
        ],
    },
    Script {
        style: Style::Shogi,
        body: "wedge",
        pieces: &[
            ("王", "", "osho", "king"),
            ("玉", "", "gyokusho", ""),
            ("飛", "", "hisha", "rook"),
            ("角", "", "kakugyo", "bishop"),
            ("金", "", "kinsho goldgeneral", "gold"),
            ("銀", "", "ginsho silvergeneral", "silver"),
            ("銅", "", "coppergeneral", "copper"),
            ("桂", "", "keima", "knight"),
            ("香", "", "kyosha", "lance"),
            ("歩", "", "fuhyo", "pawn"),
            ("と", "", "tokin", ""),
            ("龍", "", "ryuo dragonking", ""),
            ("馬", "", "ryuma dragonhorse", ""),
            ("全", "", "narigin", ""),
            ("圭", "", "narikei", ""),
            ("杏", "", "narikyo", ""),
            ("獅", "", "", "lion"),
            ("象", "", "drunkenelephant", "elephant"),
        ],
    },
];

/// The bodies that have room for letters.
const BLANKS: &str = "disc ball counter square triangle hexagon octagon wedge diamond dot";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub body: Art,
    /// What is drawn on it.
    pub device: Option<Art>,
    /// What is drawn on it in place of that, if it is red.
    pub red_device: Option<Art>,
    /// Whether it is of a tradition in which the colour of the writing or the way it points tells the side.
    pub is_written: bool,
}

impl Figure {
    /// A name such as `GreatElephant` or `King_noCross2.svg` goes by the whole of it, or by a word of it.
    pub fn named(name: &str, style: Style) -> Option<Self> {
        let stem = name.split(['.', '-']).next().unwrap_or(name);
        let stem = stem.trim_end_matches(|it: char| it.is_ascii_digit());
        let head = stem.split('_').next().unwrap_or(stem);
        let wholes = [stem.replace(['_', ' '], ""), head.to_owned()].map(|it| it.to_lowercase());
        let written = wholes.iter().find_map(|name| Self::written(name, style));
        if written.is_some() || style == Style::Shogi {
            return written;
        }
        let mut names = wholes.into_iter().chain(words(head).into_iter().rev());
        names.find_map(|name| Self::pictured(&name))
    }

    /// The figure of a kind that has none of its own.
    pub fn blank(style: Style) -> Option<Self> {
        match SCRIPTS.iter().find(|script| script.style == style) {
            Some(script) => Some(Self {
                is_written: true,
                ..Self::of(script.body, "")?
            }),
            None => Self::of("disc", ""),
        }
    }

    pub fn of(body: &str, device: &str) -> Option<Self> {
        Some(Self {
            body: Art::named(body)?,
            device: Art::named(device),
            red_device: None,
            is_written: false,
        })
    }

    /// What there is of it to be drawn on something else.
    pub fn picture(self) -> Art {
        self.device.unwrap_or(self.body)
    }

    pub fn has_plain_body(self) -> bool {
        lists(BLANKS, self.body.name)
    }

    pub fn is_blank(self) -> bool {
        self.has_plain_body() && self.device.is_none()
    }

    fn pictured(name: &str) -> Option<Self> {
        let listed = FIGURES.iter().find(|(.., names)| lists(names, name));
        let (body, device) = listed.map_or((name, ""), |&(body, device, _)| (body, device));
        Self::of(body, device)
    }

    fn written(name: &str, style: Style) -> Option<Self> {
        let in_script = |script: &Script| {
            let is_named = |&&(.., own, borrowed): &&(_, _, _, _)| {
                lists(own, name) || (script.style == style && lists(borrowed, name))
            };
            let (character, red, ..) = script.pieces.iter().find(is_named)?;
            Some(Self {
                red_device: Art::named(red),
                is_written: true,
                ..Self::of(script.body, character)?
            })
        };
        let own = SCRIPTS.iter().filter(|script| script.style == style);
        own.chain(&SCRIPTS).find_map(in_script)
    }
}

pub fn lists(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|listed| listed == name)
}

/// Those of `GreatElephant` or `Great elephant`, in small letters. One letter is no word.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        spaced.extend(letter.is_uppercase().then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    let words = spaced.split_whitespace().filter(|word| word.len() > 1);
    words.map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(name: &str, style: Style) -> Option<&'static str> {
        Some(Figure::named(name, style)?.picture().name)
    }

    #[test]
    fn every_figure_has_its_art() {
        let pictured = FIGURES.iter().flat_map(|&(body, device, _)| [body, device]);
        let pieces = SCRIPTS.iter().flat_map(|script| script.pieces);
        let written = pieces.flat_map(|&(character, red, ..)| [character, red]);
        let bodies = SCRIPTS.iter().map(|script| script.body);
        for name in pictured
            .chain(written)
            .chain(bodies)
            .chain(BLANKS.split(' '))
        {
            assert!(name.is_empty() || Art::named(name).is_some(), "{name}");
        }
    }

    #[test]
    fn a_name_is_known_by_any_of_its_words() {
        let names = [
            "GreatElephant",
            "King_noCross",
            "Disc2.svg",
            "Ghoula",
            "ProbeX",
        ];
        assert_eq!(
            names.map(|name| picture(name, Style::Plain)),
            [Some("elephant"), Some("king"), Some("disc"), None, None]
        );
    }

    #[test]
    fn the_style_of_the_board_says_whose_king_is_meant() {
        let styles = [Style::Chess, Style::Xiangqi, Style::Shogi];
        let kings = styles.map(|style| picture("King", style));
        assert_eq!(kings, [Some("king"), Some("將"), Some("王")]);
    }
}
