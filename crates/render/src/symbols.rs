//! A letter or two for each kind of piece.

use std::collections::HashSet;

use krida_board::column_name;

/// The end of the Latin, Greek and Cyrillic blocks. Some later capitals are two columns wide.
const LAST_NARROW_LETTER: char = '\u{1fff}';

/// The symbol of each kind, in capitals, and no two alike.
pub struct Symbols(Vec<String>);

impl Symbols {
    /// A kind takes its initial if no other has it, and otherwise adds the first letter that its
    /// rivals do not have in the same place: King is `KI` beside Knight, `KN`.
    pub fn new(names: &[&str]) -> Self {
        if are_numerals(names) {
            return Self(names.iter().map(|&name| name.to_owned()).collect());
        }
        let spellings: Vec<Vec<char>> = names.iter().map(|name| capitals(name)).collect();
        let mut taken = HashSet::new();
        let mut claim = |symbol: &String| taken.insert(symbol.clone());
        let chosen: Vec<_> = (0..names.len())
            .map(|kind| {
                candidates(kind, &spellings)
                    .iter()
                    .find(|symbol| claim(symbol))
                    .cloned()
            })
            .collect();
        // Names that offer nothing get whatever is left of A, B, … AA, AB, …
        let mut spare = (0..).map(column_name).filter(claim);
        Self(
            chosen
                .into_iter()
                .filter_map(|symbol| symbol.or_else(|| spare.next()))
                .collect(),
        )
    }

    /// The symbol of a kind, or `None` if there is only one kind, which needs none.
    pub fn of(&self, kind: usize) -> Option<&str> {
        (self.0.len() > 1).then(|| self.0.get(kind).map_or("?", String::as_str))
    }
}

/// Whether these are the values of a puzzle or the pips of dominoes, which stand for themselves.
pub fn are_numerals(names: &[&str]) -> bool {
    let is_numeral = |name: &&str| name.parse::<u16>().is_ok();
    !names.is_empty() && names.iter().all(is_numeral)
}

/// The symbols that would suit a kind, best first.
fn candidates(kind: usize, spellings: &[Vec<char>]) -> Vec<String> {
    let spelling = &spellings[kind];
    let Some(&initial) = spelling.first() else {
        return Vec::new();
    };
    let rivals: Vec<_> = (0..spellings.len())
        .filter(|&other| other != kind && spellings[other].first() == Some(&initial))
        .map(|other| &spellings[other])
        .collect();
    if rivals.is_empty() {
        return vec![initial.into()];
    }
    let is_common = |at: usize| rivals.iter().any(|rival| rival.get(at) == spelling.get(at));
    let mut places: Vec<usize> = (1..spelling.len()).collect();
    places.sort_by_cached_key(|&at| is_common(at));
    let pairs = places
        .iter()
        .map(|&at| String::from_iter([initial, spelling[at]]));
    pairs.chain([initial.into()]).collect()
}

/// The letters of a name that are one column wide and come in two cases, since case shows owners.
fn capitals(name: &str) -> Vec<char> {
    let is_usable = |letter: &char| {
        *letter <= LAST_NARROW_LETTER && letter.is_uppercase() && letter.to_lowercase().len() == 1
    };
    name.to_uppercase().chars().filter(is_usable).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn symbols(names: &str) -> String {
        Symbols::new(&Vec::from_iter(names.split(' '))).0.join(" ")
    }

    #[test]
    fn a_shared_initial_gains_a_telling_letter() {
        assert_eq!(symbols("King Queen Knight"), "KI Q KN");
        assert_eq!(symbols("Pawn PawnWhite PawnBlack Prince"), "PA PW PB PR");
        assert_eq!(symbols("éléphant Ферзь"), "É Ф");
    }

    #[test]
    fn any_names_get_different_symbols() {
        assert_eq!(symbols("王 Ant 42 Go Go Go"), "B A C GO G D");
    }
}
