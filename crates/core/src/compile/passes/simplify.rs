//! Gives two spellings of one thing the same form.
//!
//! A constant is on the right, `not` is pushed inwards, like connectives are flattened, and tables of
//! the same site are merged. A part is never put before one that could have kept it from failing.

use crate::bind::Uses;
use crate::compile::ir::Op;
use crate::compile::{Compiler, Holding, Node, Number, Occupancy, Place, Set, Test};
use crate::engine::{Bindings, OFF, Piece, SiteSet};
use crate::ludemes::{Comparison, Field, GroupInt, GroupTest, Int, Operator};

pub fn number(node: &Node<Number>, c: &mut Compiler) -> Option<Node<Number>> {
    use Operator::{Add, Divide, Multiply, Subtract};
    Some(match &**node {
        Number::Apply(operator, a, b) => match (operator, &**a, &**b) {
            (Add | Subtract, _, Number::Const(0)) | (Multiply | Divide, _, Number::Const(1)) => {
                a.clone()
            }
            (Add | Multiply, Number::Const(_), _) => {
                c.make(Number::Apply(*operator, b.clone(), a.clone()))
            }
            _ => return None,
        },
        Number::If(test, yes, no) => branch(test, yes, no)?,
        Number::Sum(sites) if let Set::One(number) = &**sites => {
            let place = c.place(number.clone());
            c.make(Number::Read(Field::Count, place))
        }
        _ => return None,
    })
}

/// The branch that is sure to be taken, or to be as good as the other.
fn branch<T: PartialEq>(test: &Test, yes: &Node<T>, no: &Node<T>) -> Option<Node<T>> {
    match test {
        Test::Const(false) => Some(no.clone()),
        _ => (*test == Test::Const(true) || yes == no).then(|| yes.clone()),
    }
}

pub fn test(node: &Node<Test>, c: &mut Compiler) -> Option<Node<Test>> {
    match &**node {
        Test::Has(table) => table.constant().map(Node::from),
        Test::Not(test) => negation(test, c),
        Test::All(parts) => connective(true, parts, c),
        Test::Any(parts) => connective(false, parts, c),
        Test::If(test, yes, no) => {
            let op = match (&**yes, &**no) {
                _ if let Some(taken) = branch(test, yes, no) => return Some(taken),
                (_, Test::Const(false)) => Test::All(vec![test.clone(), yes.clone()]),
                (Test::Const(true), _) => Test::Any(vec![test.clone(), no.clone()]),
                (_, Test::Const(true)) => Test::Any(vec![c.not(test.clone()), yes.clone()]),
                (Test::Const(false), _) => Test::All(vec![c.not(test.clone()), no.clone()]),
                _ => return None,
            };
            Some(c.make(op))
        }
        Test::Compare(a, comparison, b) => compare(a, *comparison, b, c),
        Test::In(site, sites) => membership(site, sites, c),
        _ => None,
    }
}

fn negation(test: &Test, c: &mut Compiler) -> Option<Node<Test>> {
    let mut each = |parts: &[Node<Test>]| parts.iter().map(|it| c.not(it.clone())).collect();
    let op = match test {
        Test::Not(test) => return Some(test.clone()),
        Test::Has(table) => Test::Has(table.negated(table.general.as_ref().map(opposite))),
        Test::Compare(a, comparison, b) => {
            Test::Compare(a.clone(), comparison.negated(), b.clone())
        }
        Test::All(parts) => Test::Any(each(parts)),
        Test::Any(parts) => Test::All(each(parts)),
        Test::If(test, yes, no) => Test::If(test.clone(), c.not(yes.clone()), c.not(no.clone())),
        _ => return None,
    };
    Some(c.make(op))
}

/// The negation of a test that is not to become a table.
fn opposite(test: &Node<Test>) -> Node<Test> {
    Node::new(match &**test {
        Test::Compare(a, comparison, b) => {
            Test::Compare(a.clone(), comparison.negated(), b.clone())
        }
        _ => Test::Not(test.clone()),
    })
}

/// A conjunction, whose `neutral` value is true, or a disjunction.
fn connective(neutral: bool, parts: &[Node<Test>], c: &mut Compiler) -> Option<Node<Test>> {
    let join = |parts| {
        if neutral {
            Test::All(parts)
        } else {
            Test::Any(parts)
        }
    };
    let flat = parts.iter().flat_map(|part| match (&**part, neutral) {
        (Test::All(inner), true) | (Test::Any(inner), false) => &inner[..],
        _ => std::slice::from_ref(part),
    });
    let mut kept = Vec::<Node<Test>>::new();
    for part in flat {
        let merged = |earlier: &Node<Test>| match (&**earlier, &**part) {
            (Test::Has(a), Test::Has(b)) => {
                let both = |a: bool, b: bool| if neutral { a && b } else { a || b };
                let table = a.joined(b, both, |a, b| Node::new(join(vec![a, b])))?;
                Some(Node::new(Test::Has(table)))
            }
            _ => (earlier == part).then(|| part.clone()),
        };
        match **part {
            Test::Const(value) if value == neutral => {}
            Test::Const(value) => return Some(value.into()),
            // A long list is a list of different sites.
            _ if kept.len() < 16
                && let Some((index, both)) = (kept.iter().enumerate())
                    .find_map(|(index, it)| Some((index, merged(it)?))) =>
            {
                kept[index] = both
            }
            _ => kept.push(part.clone()),
        }
    }
    // Tables cost next to nothing, and `SiteTest` looks for one at the front.
    kept.sort_by_cached_key(
        |it| !matches!(&**it, Test::Has(table) if table.place.number.cost() <= 1),
    );
    match &kept[..] {
        [] => Some(neutral.into()),
        [only] => Some(Test::improve(only, c).unwrap_or(only.clone())),
        _ => (kept != parts).then(|| c.make(join(kept))),
    }
}

fn compare(
    a: &Node<Number>,
    comparison: Comparison,
    b: &Node<Number>,
    c: &mut Compiler,
) -> Option<Node<Test>> {
    use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    let fixedness = |it: &Node<Number>| (it.depends_only_on(Uses::empty()), it.reads().is_empty());
    if fixedness(a) > fixedness(b) {
        return Some(c.compare(b.clone(), comparison.mirrored(), a.clone()));
    }
    let Number::Const(bound) = **b else {
        return None;
    };
    let mut any = |sites: &Node<Set>, wanted: bool| {
        let any = c.make(Test::Some(sites.clone()));
        Some(if wanted { any } else { c.not(any) })
    };
    match (&**a, comparison, bound) {
        (Number::Size(sites), Unequal, 0)
        | (Number::Size(sites), AtLeast, 1)
        | (Number::First(sites), Unequal, OFF)
        | (Number::First(sites), AtLeast, 0) => any(sites, true),
        (Number::Size(sites), Equal, 0)
        | (Number::Size(sites), Less, 1)
        | (Number::First(sites), Equal, OFF)
        | (Number::First(sites), Less, 0) => any(sites, false),
        (Number::Apply(Operator::Remainder, number, divisor), Equal | Unequal, 0)
            if **divisor == Number::Const(2) && !number.reads().contains(Uses::POSITION) =>
        {
            let is_odd = c.make(Test::Odd(number.clone()));
            Some(if comparison == Unequal {
                is_odd
            } else {
                c.not(is_odd)
            })
        }
        // A group's first liberty is soon found.
        (Number::Call(rule), Unequal | Equal, 0) | (Number::Call(rule), AtLeast | Less, 1)
            if let Int::Group(number) = &**rule
                && let GroupInt::Liberties(group) = &**number =>
        {
            let breathes = rule.with(GroupTest::Breathes(group.clone()).into());
            let breathes = Node::new(Test::Call(breathes));
            Some(if comparison.holds(1, bound) {
                breathes
            } else {
                c.not(breathes)
            })
        }
        (Number::If(test, yes, no), ..) if yes.reads().is_empty() && no.reads().is_empty() => {
            let [yes, no] = [yes, no].map(|it| c.compare(it.clone(), comparison, b.clone()));
            Some(c.make(Test::If(test.clone(), yes, no)))
        }
        (_, AtMost, _) => Some(c.compare(a.clone(), Less, bound.checked_add(1)?.into())),
        (_, Greater, _) => Some(c.compare(a.clone(), AtLeast, bound.checked_add(1)?.into())),
        _ => None,
    }
}

fn membership(site: &Node<Number>, sites: &Node<Set>, c: &mut Compiler) -> Option<Node<Test>> {
    let (equipment, mut place) = (c.0.equipment(), c.place(site.clone()));
    let mut within = |sites: &Node<Set>| c.make(Test::In(site.clone(), sites.clone()));
    let table = |place: Place, holds: &dyn Fn(_, i32) -> bool| {
        let answer = |mover, piece: Option<i32>| Some(piece.is_some_and(|it| holds(mover, it)));
        Occupancy::new((Field::Piece, place), None, equipment, answer).map(Test::Has)
    };
    let op = match &**sites {
        Set::Holding(class) => table(place, &|mover, piece| {
            class.takes_in(mover, Piece(piece as u16))
        })?,
        Set::Const(sites) if *sites == equipment.on_board => {
            place.limit = equipment.board.len() as u32;
            table(place, &|_, _| true)?
        }
        // The site would be worked out once for each part.
        _ if site.cost() > 1 => return None,
        Set::Intersection(parts) => Test::All(parts.iter().map(within).collect()),
        Set::Union(parts) => Test::Any(parts.iter().map(within).collect()),
        Set::Difference(whole, part) => {
            let (whole, part) = (within(whole), within(part));
            Test::All(vec![whole, c.not(part)])
        }
        _ => return None,
    };
    Some(c.make(op))
}

pub fn set(node: &Node<Set>, c: &mut Compiler) -> Option<Node<Set>> {
    let equipment = c.0.equipment();
    match &**node {
        Set::If(test, yes, no) => branch(test, yes, no),
        Set::Union(parts) => combination(false, parts, c),
        Set::Intersection(parts) => combination(true, parts, c),
        Set::Difference(whole, part) => {
            let rest = match &**part {
                Set::Holding(class) => c.holding(|mover, piece| !class.takes_in(mover, piece)),
                _ if part.depends_only_on(Uses::empty()) => {
                    c.make(Set::Difference(c.everywhere(), part.clone()))
                }
                // What reads no piece is kept together, since it can be a table.
                _ if let Set::Intersection(parts) = &**whole
                    && let [others @ .., last] = &parts[..]
                    && !(last.reads() | part.reads()).contains(Uses::POSITION) =>
                {
                    let last = c.make(Set::Difference(last.clone(), part.clone()));
                    return Some(c.make(Set::Intersection([others, &[last]].concat())));
                }
                _ => return None,
            };
            Some(c.make(Set::Intersection(vec![whole.clone(), rest])))
        }
        Set::Owned(number) | Set::With(number) if number.depends_only_on(Uses::empty()) => {
            let numbers = c.by_mover(|m| number.eval(m, Bindings::NONE));
            Some(c.holding(|mover, piece| {
                let own = match **node {
                    Set::Owned(_) => equipment[piece].owner.into(),
                    _ => piece.into(),
                };
                piece.index() > 0 && numbers[mover.index()] == own
            }))
        }
        _ => None,
    }
}

/// An intersection or a union: what is fixed, then what the sites hold, then all else.
fn combination(is_meet: bool, parts: &[Node<Set>], c: &mut Compiler) -> Option<Node<Set>> {
    let equipment = c.0.equipment();
    let join = |parts| {
        if is_meet {
            Set::Intersection(parts)
        } else {
            Set::Union(parts)
        }
    };
    let flat = parts.iter().flat_map(|part| match (&**part, is_meet) {
        (Set::Intersection(inner), true) | (Set::Union(inner), false) => &inner[..],
        _ => std::slice::from_ref(part),
    });
    let (mut fixed, mut classes, mut others) = (Vec::new(), Vec::<&Holding>::new(), Vec::new());
    for part in flat {
        match &**part {
            _ if part.depends_only_on(Uses::empty()) => fixed.push(part.clone()),
            Set::Holding(class) => classes.push(class),
            _ => others.push(part.clone()),
        }
    }
    // A test is asked only of the sites that all the other parts have.
    let is_filter = |part: &Node<Set>| is_meet && matches!(**part, Set::Where(..));
    if let Some(index) = others.iter().rposition(is_filter)
        && let Set::Where(sites, var, test) = &*others[index]
    {
        let unfiltered =
            |part: &Node<Set>| if *part == others[index] { sites } else { part }.clone();
        if parts.contains(&others[index]) {
            let sites = c.make(join(parts.iter().map(unfiltered).collect()));
            return Some(c.make(Set::Where(sites, *var, test.clone())));
        }
    }
    let neutral: SiteSet = match is_meet {
        true => equipment.set_of(equipment.all_sites()),
        false => equipment.no_sites(),
    };
    let fixed = (!fixed.is_empty()).then(|| c.make(join(fixed)));
    let mut kept = Vec::from_iter(fixed.filter(|it| **it != Set::Const(neutral.clone())));
    if !classes.is_empty() {
        kept.push(c.holding(|mover, piece| {
            (classes
                .iter()
                .any(|it| it.takes_in(mover, piece) != is_meet))
                != is_meet
        }));
    }
    let (mut tabled, varied): (Vec<_>, Vec<_>) = others
        .into_iter()
        .partition(|it| matches!(**it, Set::Memo(_)));
    kept.extend(varied);
    kept.append(&mut tabled);
    match &kept[..] {
        [] => Some(neutral.into()),
        [only] => Some(only.clone()),
        _ => (kept != parts).then(|| c.make(join(kept))),
    }
}
