//! One entry of `(graphics ...)`. Its arguments are told by their types and labels, in any order.

use krida_board::SiteKind;
use krida_core::engine::{Equipment, Player};
use krida_render::Colour;
use krida_syntax::expand::{Kind, Node};

use super::colours;

pub struct Entry<'a> {
    head: &'a str,
    keyword: &'a str,
    /// Those after the keyword.
    arguments: &'a [Node],
}

impl<'a> Entry<'a> {
    pub fn of(node: &'a Node) -> Option<Self> {
        let Kind::Form { head, args } = &node.kind else {
            return None;
        };
        let (keyword, arguments) = args.split_first()?;
        Some(Self {
            head: &head.text,
            keyword: word(keyword)?,
            arguments,
        })
    }

    pub fn is(&self, head: &str, keyword: &str) -> bool {
        self.head == head && self.keyword.eq_ignore_ascii_case(keyword)
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.words().any(|word| word.eq_ignore_ascii_case(wanted))
    }

    /// What a table has for the first of its words that the entry has.
    pub fn choice<T: Copy>(&self, table: &[(&str, T)]) -> Option<T> {
        let (_, chosen) = table.iter().find(|(word, _)| self.has(word))?;
        Some(*chosen)
    }

    pub fn unlabelled(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.arguments.iter().filter(|node| node.label.is_none())
    }

    pub fn labelled(&self, label: &str) -> Option<&'a Node> {
        let has_label = |node: &&Node| node.label.as_ref().is_some_and(|it| it.text == label);
        self.arguments.iter().find(has_label)
    }

    pub fn strings(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.unlabelled().filter_map(Node::string)
    }

    pub fn number(&self) -> Option<f64> {
        self.unlabelled().find_map(number)
    }

    pub fn number_of(&self, label: &str) -> Option<f64> {
        number(self.labelled(label)?)
    }

    /// That of the whole, or else of its width or its height.
    pub fn scale(&self) -> Option<f64> {
        let mut labels = ["scale", "scaleX", "scaleY"].into_iter();
        labels.find_map(|label| self.number_of(label))
    }

    pub fn colour(&self) -> Option<Colour> {
        self.unlabelled().find_map(colours::read)
    }

    pub fn colour_of(&self, label: &str) -> Option<Colour> {
        colours::read(self.labelled(label)?)
    }

    pub fn site_kind(&self) -> Option<SiteKind> {
        self.unlabelled().find_map(site_kind)
    }

    pub fn player(&self, equipment: &Equipment) -> Option<Player> {
        self.words().find_map(|word| match word {
            "Neutral" => Some(Player::NEUTRAL),
            "Shared" => Some(equipment.shared()),
            _ => word.strip_prefix('P')?.parse().ok().map(Player),
        })
    }

    /// Whether it is for a player whom this game does not have.
    pub fn is_for_nobody(&self, equipment: &Equipment) -> bool {
        let mut numbers = self
            .words()
            .filter_map(|it| it.strip_prefix('P')?.parse().ok());
        numbers.any(|number: u32| number > equipment.players.into())
    }

    fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.unlabelled().filter_map(word)
    }
}

pub fn word(node: &Node) -> Option<&str> {
    match &node.kind {
        Kind::Word(word) => Some(word),
        _ => None,
    }
}

/// One that is too large to mean anything in a drawing is no number.
pub fn number(node: &Node) -> Option<f64> {
    let number = match node.kind {
        Kind::Int(number) => f64::from(number),
        Kind::Float(number) => f64::from(number),
        _ => return None,
    };
    (number.abs() <= 1e6).then_some(number)
}

pub fn integer(node: &Node) -> Option<i32> {
    match node.kind {
        Kind::Int(number) => Some(number),
        _ => None,
    }
}

pub fn index(node: &Node) -> Option<usize> {
    integer(node)?.try_into().ok()
}

pub fn site_kind(node: &Node) -> Option<SiteKind> {
    match word(node)? {
        "Cell" => Some(SiteKind::Cell),
        "Vertex" => Some(SiteKind::Vertex),
        "Edge" => Some(SiteKind::Edge),
        _ => None,
    }
}
