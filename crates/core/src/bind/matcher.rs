//! Picks a signature for every form, by its head, the type that is expected and its arguments.

use std::any::TypeId;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use krida_syntax::expand::{Kind, Node};

use super::bound::{Argument, Bound, Match};
use super::miss::{Cause, Miss};
use super::shape::{Shape, TermShape, spells};
use super::table::{self, Ludeme, Table};
use super::{broken, spelling};

type Fit<'a> = std::result::Result<Arc<Bound>, Miss<'a>>;

pub struct Matcher<'a> {
    pub table: &'static Table,
    /// Without this memory, nested overloads would take exponential time.
    forms: HashMap<(*const Node, TypeId), Fit<'a>>,
    /// Nodes whose fault has been reported. Each fits anywhere, as a blank.
    forgiven: HashSet<*const Node>,
    /// Forms that are read as if they had another name.
    respelt: HashMap<*const Node, &'static str>,
}

/// The search for a way to put one form's arguments into one signature's parameters.
struct Placing<'a> {
    form: &'a Node,
    ludeme: &'static Ludeme,
    placed: Vec<Option<Argument>>,
    /// The pairs of arguments left and next parameter that have been tried.
    tried: HashSet<(usize, usize)>,
    furthest: Miss<'a>,
}

impl<'a> Matcher<'a> {
    pub fn new(table: &'static Table) -> Self {
        Self {
            table,
            forms: HashMap::new(),
            forgiven: HashSet::new(),
            respelt: HashMap::new(),
        }
    }

    pub fn forgive(&mut self, node: &Node) {
        self.forgiven.insert(node);
        self.forget(node);
    }

    pub fn respell(&mut self, form: &Node, name: Option<&'static str>) {
        match name {
            Some(name) => self.respelt.insert(form, name),
            None => self.respelt.remove(&std::ptr::from_ref(form)),
        };
        self.forget(form);
    }

    pub fn is_altered(&self, node: &Node) -> bool {
        self.is_blank(node) || self.respelt.contains_key(&std::ptr::from_ref(node))
    }

    pub fn holds_a_blank(&self, form: &Node) -> bool {
        matches!(&form.kind, Kind::Form { args, .. } if args.iter().any(|arg| self.is_blank(arg)))
    }

    /// Whether the form has been matched as some type.
    pub fn has_matched(&self, form: &Node) -> bool {
        (self.forms.iter()).any(|(&(node, _), fit)| std::ptr::eq(node, form) && fit.is_ok())
    }

    /// Drops what a change to `node` may overturn.
    fn forget(&mut self, node: &Node) {
        (self.forms).retain(|&(other, _), fit| fit.is_ok() && !std::ptr::eq(other, node));
    }

    fn is_blank(&self, node: &Node) -> bool {
        node.is_hole() || self.forgiven.contains(&std::ptr::from_ref(node))
    }

    pub fn fit(&mut self, node: &'a Node, shape: &'a Shape) -> Fit<'a> {
        match (shape, &node.kind) {
            (Shape::One(_), _) if self.is_blank(node) => Ok(Bound::new(node, Match::Blank)),
            (Shape::List(item), _) if self.is_blank(node) => {
                Ok(Bound::new(node, Match::List(vec![self.fit(node, item)?])))
            }
            (Shape::Either(both), _) => {
                let mut furthest = Miss::default();
                for (branch, shape) in both.iter().enumerate() {
                    match self.fit(node, shape) {
                        Ok(inner) => return Ok(Bound::new(node, Match::Branch(branch, inner))),
                        Err(miss) => furthest.keep_furthest(miss),
                    }
                }
                Err(furthest)
            }
            (Shape::List(item), Kind::List(items)) => self.fit_list(node, items, item),
            (Shape::List(_), _) | (Shape::One(_), Kind::List(_)) => Err(Miss::default()),
            (Shape::One(term), Kind::Form { head, args }) => {
                let key = (std::ptr::from_ref(node), term.id);
                if let Some(known) = self.forms.get(&key) {
                    return known.clone();
                }
                let fit = self.fit_form(node, &head.text, args, term);
                self.forms.insert(key, fit.clone());
                fit
            }
            (Shape::One(term), leaf) if term.accepts_leaf(leaf) => {
                Ok(Bound::new(node, Match::Leaf(leaf.clone())))
            }
            (Shape::One(term), Kind::Word(word)) => Err(broken_name(node, term, word, None)),
            (Shape::One(_), _) => Err(Miss::default()),
        }
    }

    fn fit_list(&mut self, list: &'a Node, items: &'a [Node], shape: &'a Shape) -> Fit<'a> {
        let mut bound = Vec::with_capacity(items.len());
        let mut progress = 1;
        for item in items {
            let fit = match item.label {
                Some(_) if !self.is_blank(item) => Err(Miss::default()),
                _ => self.fit(item, shape),
            };
            let matched = fit.map_err(|miss| {
                Miss::new(progress + miss.progress, miss.or_wrong_type(item, shape))
            })?;
            progress += matched.size;
            bound.push(matched);
        }
        Ok(Bound::new(list, Match::List(bound)))
    }

    fn fit_form(
        &mut self,
        form: &'a Node,
        head: &str,
        args: &'a [Node],
        term: &TermShape,
    ) -> Fit<'a> {
        let respelt = self.respelt.get(&std::ptr::from_ref(form)).copied();
        let (head, keyword) = (respelt.map_or(head, table::head), keyword(args));
        let overloads = self.table.with_head(head);
        let mut furthest = broken_name(form, term, head, keyword);
        if overloads.is_empty() && !spelling::is_head(head, self.table) {
            return Err(Miss::new(0, Cause::UnknownHead(form)));
        }
        for ludeme in overloads.iter().filter(|ludeme| ludeme.yields == term.id) {
            let named = ludeme.keywords().count();
            let is_written = |(index, word): (usize, _)| {
                (args.get(index)).is_some_and(|arg| arg.label.is_none() && spells(&arg.kind, word))
            };
            let is_named = match respelt {
                Some(name) => name == ludeme.name,
                None => ludeme.keywords().enumerate().all(is_written),
            };
            if !is_named {
                continue;
            }
            let placed = vec![None; ludeme.params.len()];
            let mut placing = Placing {
                form,
                ludeme,
                placed,
                tried: HashSet::new(),
                furthest,
            };
            if self.place(&mut placing, &args[named..], 0, 1 + named) {
                return Ok(Bound::new(
                    form,
                    Match::Form {
                        ludeme,
                        args: placing.placed,
                    },
                ));
            }
            furthest = placing.furthest;
        }
        let is_family = |ludeme: &Ludeme| ludeme.yields == term.id;
        if furthest.cause.is_none() && overloads.iter().any(is_family) {
            furthest = Miss::new(1, Cause::UnknownHead(form));
        }
        Err(furthest)
    }

    /// Puts each of `args` into the earliest parameter from `first` on that lets the rest fit.
    fn place(
        &mut self,
        placing: &mut Placing<'a>,
        args: &'a [Node],
        first: usize,
        progress: usize,
    ) -> bool {
        let (form, ludeme) = (placing.form, placing.ludeme);
        let params = ludeme.params.iter().enumerate().skip(first);
        let required = params
            .clone()
            .find(|(_, param)| !param.optional)
            .map(|(index, _)| index);
        let Some((arg, rest)) = args.split_first() else {
            if let Some(param) = required {
                let cause = Cause::Missing {
                    form,
                    ludeme,
                    param,
                };
                placing.furthest.keep_furthest(Miss::new(progress, cause));
            }
            return required.is_none();
        };
        if !placing.tried.insert((args.len(), first)) {
            return false;
        }
        if self.is_blank(arg) {
            return self.place_blank(
                placing,
                args,
                first..=required.unwrap_or(usize::MAX),
                progress,
            );
        }
        let label = arg.label.as_ref().map(|label| label.text.as_str());
        for (index, param) in
            params.take_while(|(index, _)| required.is_none_or(|last| *index <= last))
        {
            let ways = param.ways.iter().enumerate();
            for (way, slot) in ways.filter(|(_, slot)| slot.label() == label) {
                match self.fit(arg, &slot.shape) {
                    Ok(bound) if self.place(placing, rest, index + 1, progress + bound.size) => {
                        placing.placed[index] = Some(Argument { way, bound });
                        return true;
                    }
                    Ok(_) => {}
                    Err(miss) => placing.furthest.keep_furthest(miss.after(progress)),
                }
            }
        }
        let cause = Cause::Unexpected {
            form,
            ludeme,
            arg,
            param: first,
        };
        placing.furthest.keep_furthest(Miss::new(progress, cause));
        false
    }

    /// Puts a blank into the latest parameter that lets the rest fit.
    /// The latest is a piece's moves and not its owner, so the piece can still be declared.
    fn place_blank(
        &mut self,
        placing: &mut Placing<'a>,
        args: &'a [Node],
        open: RangeInclusive<usize>,
        progress: usize,
    ) -> bool {
        let params = placing.ludeme.params.iter().enumerate();
        let mut params = Vec::from_iter(params.filter(|(index, _)| open.contains(index)).rev());
        params.sort_by_cached_key(|(_, param)| {
            param.ways[0].label().is_some() != args[0].label.is_some()
        });
        for (index, param) in params {
            if let Ok(bound) = self.fit(&args[0], &param.ways[0].shape)
                && self.place(placing, &args[1..], index + 1, progress + 1)
            {
                placing.placed[index] = Some(Argument { way: 0, bound });
                return true;
            }
        }
        let cause = Cause::Unexpected {
            form: placing.form,
            ludeme: placing.ludeme,
            arg: &args[0],
            param: *open.start(),
        };
        placing.furthest.keep_furthest(Miss::new(progress, cause));
        false
    }
}

/// The bare word that a form's arguments begin with.
pub fn keyword(args: &[Node]) -> Option<&str> {
    match args.first()? {
        Node {
            label: None,
            kind: Kind::Word(word),
            ..
        } => Some(word),
        _ => None,
    }
}

/// The miss for a ludeme or word of this type that Ludii itself cannot play, or else a plain one.
fn broken_name<'a>(
    node: &'a Node,
    term: &TermShape,
    head: &str,
    keyword: Option<&str>,
) -> Miss<'a> {
    broken::find(term.name, head, keyword).map_or_else(Miss::default, |name| {
        Miss::new(name.split(' ').count(), Cause::Broken { node, name })
    })
}
