//! `(colour Red)`, `(colour 200 40 40)`, the same with an opacity, and `(colour "#c82828")`.

use krida_render::Colour;
use krida_syntax::expand::{Kind, Node};

use super::entry::integer;

/// Each may follow `Light`, `VeryLight`, `Dark` or `VeryDark`.
const HUES: [(&str, u32); 24] = [
    ("white", 0xffffff),
    ("black", 0x2b2825),
    ("grey", 0x94918c),
    ("red", 0xcc362c),
    ("green", 0x35914a),
    ("blue", 0x2f6cc4),
    ("yellow", 0xf5d33c),
    ("pink", 0xf09cba),
    ("cyan", 0x45c8d9),
    ("brown", 0x8b5a32),
    ("orange", 0xee8b28),
    ("purple", 0x84469e),
    ("magenta", 0xcc3fa4),
    ("turquoise", 0x34b5aa),
    ("burgundy", 0x7d2036),
    ("cream", 0xfaf2d6),
    ("gold", 0xd9ab2e),
    ("silver", 0xc2c4c7),
    ("bronze", 0xb07a3c),
    ("gunmetal", 0x3b444b),
    ("iceblue", 0xcfe8f3),
    ("babyblue", 0x9ccbf0),
    ("humanlight", 0xdcb68c),
    ("humandark", 0x77503a),
];

/// Each prefix, with the level that it moves every channel towards, and by how many tenths.
const SHADES: [(&str, u16, u16); 5] = [
    ("", 0, 0),
    ("light", 255, 5),
    ("verylight", 255, 8),
    ("dark", 0, 4),
    ("verydark", 0, 7),
];

pub fn read(node: &Node) -> Option<Colour> {
    match node.arguments_of("colour")? {
        [only] => match &only.kind {
            Kind::Word(name) => named(&name.to_lowercase()),
            Kind::Text(code) => coded(code),
            _ => None,
        },
        levels => {
            let level = |node| u8::try_from(integer(node)?).ok();
            let (rgb, opacity) = match levels.iter().map(level).collect::<Option<Vec<_>>>()?[..] {
                [red, green, blue] => ([red, green, blue], u8::MAX),
                [red, green, blue, opacity] => ([red, green, blue], opacity),
                _ => return None,
            };
            Some(Colour { rgb, opacity })
        }
    }
}

fn named(name: &str) -> Option<Colour> {
    let shaded = |&(prefix, goal, tenths): &(&str, u16, u16)| {
        let hue = name.strip_prefix(prefix)?;
        let colour = Colour::hex(HUES.iter().find(|it| it.0 == hue)?.1);
        let shift = |level: u8| ((u16::from(level) * (10 - tenths) + goal * tenths) / 10) as u8;
        Some(Colour {
            rgb: colour.rgb.map(shift),
            ..colour
        })
    };
    match name {
        "hidden" => Some(Colour::CLEAR),
        "dark" => named("verydarkgrey"),
        _ => SHADES.iter().find_map(shaded),
    }
}

fn coded(code: &str) -> Option<Colour> {
    let digits = code.strip_prefix('#').filter(|it| it.len() == 6)?;
    u32::from_str_radix(digits, 16).ok().map(Colour::hex)
}
