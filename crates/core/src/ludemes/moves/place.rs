//! Moves that name their sites outright: carrying, adding, promoting and selecting.

use krida_board::Site;

use super::{Lift, Moves, declare_both, lay};
use crate::bind::{Table, Uses};
use crate::compile::{Assuming, Compiler, SiteTest};
use crate::engine::{
    Action, Bindings, Draft, Flow, GO_ON, HistoryFlags, Level, Machine, MoveKind, OFF, Piece,
    Register, Rules, Sink, SiteSet, TALLEST, Var,
};
use crate::ludemes::build::{Args, Rule};
use crate::ludemes::clauses::{Apply, PieceClause, Source, Target};
use crate::ludemes::families::{affirms, allows, eval_or};
use crate::ludemes::players::{Role, Who};
use crate::ludemes::tiles::Rotations;
use crate::ludemes::{Bool, Int, Sites};

/// A piece goes from any of some sites to any of others.
#[derive(Clone)]
pub struct FromTo {
    pub from: Source,
    pub ends: Sites,
    pub to: Target,
    pub count: Option<Rule<Int>>,
    pub is_copy: Option<Rule<Bool>>,
    pub lift: Lift,
}

impl FromTo {
    /// Whether it moves just one piece, as a step would.
    pub fn is_plain(&self) -> bool {
        self.count.is_none() && self.is_copy.is_none()
    }

    /// Whether it has no conditions or effects either, and neither stacks nor large pieces matter.
    pub fn is_journey(&self, rules: &Rules) -> bool {
        self.is_plain()
            && self.from.condition.is_none()
            && self.to.is_bare()
            && !self.lift.matters(rules)
            && !rules.equipment.has_large_pieces()
    }

    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        self.lift.generate(m, at, sink, |m, sink| {
            self.for_each_source(m, at, |m, from, at| {
                if m.equipment().is_large(m.state.at(from).piece) {
                    return lay::carry(self, from, m, at, sink);
                }
                self.ends.for_each_end(sink.target, m, at, |m, to| {
                    sink.built(m, |m| self.try_landing(from, to, m, at))
                })
            })
        })
    }

    pub fn try_landing(
        &self,
        from: Site,
        to: Site,
        m: &mut Machine,
        at: Bindings,
    ) -> Option<Draft> {
        let draft = self.to.try_landing(from, to, m, at)?;
        let instead = match self.count.as_ref().map(|count| count.eval(m, at)) {
            Some(count) => Action::Carry { from, to, count },
            None if affirms(&self.is_copy, m, at) => Action::Copy { from, to },
            None => return Some(draft),
        };
        *m.actions.last_mut()? = instead;
        Some(draft)
    }

    #[inline]
    pub fn for_each_source<'g>(
        &self,
        m: &mut Machine<'g>,
        at: Bindings,
        mut visit: impl FnMut(&mut Machine<'g>, Site, Bindings) -> Flow,
    ) -> Flow {
        self.from.for_each(m, at, |m, from, at| {
            if m.state.at(from).is_empty() {
                GO_ON
            } else {
                visit(m, from, at)
            }
        })
    }
}

#[derive(Clone)]
pub struct Add {
    pub pieces: Vec<Rule<Int>>,
    pub(super) state: Option<Rule<Int>>,
    count: Option<Rule<Int>>,
    pub ends: Sites,
    pub to: Target,
}

impl Add {
    /// Whether it has just one move for each site.
    pub fn is_plain(&self) -> bool {
        self.to.apply.effect.is_none() && self.pieces.len() == 1
    }

    /// Whether it just puts one piece on any of its sites.
    pub fn is_bare(&self) -> bool {
        self.state.is_none() && self.count.is_none() && self.to.is_bare()
    }

    /// The piece and its state, if they follow from the mover, and it just puts that one on `site`.
    pub fn fixed_at(&self, site: Var, m: &mut Machine) -> Option<(Piece, i32)> {
        let (Sites::Left(end), [piece]) = (&self.ends, &self.pieces[..]) else {
            return None;
        };
        let is_fixed = matches!(**end, Int::Var(var) if var == site)
            && self.count.is_none()
            && self.to.is_bare()
            && (self.state.iter().chain([piece])).all(Rule::depends_only_on_mover);
        if !is_fixed {
            return None;
        }
        let piece = m.equipment().piece(piece.eval(m, Bindings::NONE))?;
        Some((piece, eval_or(&self.state, OFF, m, Bindings::NONE)))
    }

    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        // Two quirks of Ludii's: one site takes only the first piece, and a region with an effect
        // yields each move twice, which weighs in random play.
        let (kinds, times) = match self.ends {
            Sites::Left(_) => (1, 1),
            Sites::Right(_) => (
                self.pieces.len(),
                1 + usize::from(self.to.apply.effect.is_some()),
            ),
        };
        for piece in self.pieces.iter().take(kinds) {
            let Some(piece) = m.equipment().piece(piece.eval(m, at)) else {
                continue;
            };
            if m.equipment().is_large(piece) {
                lay::add(self, piece, m, at, sink)?;
                continue;
            }
            self.ends.for_each_end(sink.target, m, at, |m, site| {
                (0..times).try_for_each(|_| sink.built(m, |m| self.try_site(piece, site, m, at)))
            })?;
        }
        GO_ON
    }

    #[inline]
    pub fn try_site(
        &self,
        piece: Piece,
        site: Site,
        m: &mut Machine,
        at: Bindings,
    ) -> Option<Draft> {
        let (count, at) = (eval_or(&self.count, 1, m, at), at.with(Var::To, site));
        if count < 1 || !allows(&self.to.condition, m, at) {
            return None;
        }
        let (state, start) = (eval_or(&self.state, OFF, m, at), m.actions.len());
        self.to.apply.run(m, at.with(Var::From, site));
        match self
            .to
            .level
            .as_ref()
            .map(|level| Level::of(level.eval(m, at)))
        {
            None => m.actions.push(Action::Add {
                site,
                piece,
                count,
                state,
            }),
            Some(level) => {
                let insert = Action::Insert {
                    site,
                    level,
                    piece,
                    state,
                };
                m.actions.extend(std::iter::repeat_n(
                    insert,
                    (count as usize).min(TALLEST + 1),
                ));
            }
        }
        Some(m.draft(start, MoveKind::Add(piece), site, site))
    }
}

pub struct Promote {
    site: Rule<Int>,
    pub(super) pieces: Vec<Rule<Int>>,
}

impl Promote {
    /// Whether it has a move for the mover whichever site a binding is.
    pub fn is_sure_on(&self, site: Var, m: &mut Machine) -> bool {
        matches!(*self.site, Int::Var(var) if var == site)
            && self.pieces.iter().any(|piece| {
                let number = Assuming::MOVER.number(&Compiler(m).number(piece), m);
                number.is_some_and(|number| m.equipment().piece(number).is_some())
            })
    }

    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        let Some(site) = self.site.site(m, at) else {
            return GO_ON;
        };
        self.pieces.iter().try_for_each(|piece| {
            let piece = m.equipment().piece(piece.eval(m, at));
            sink.built(m, |m| {
                piece.map(|piece| {
                    m.act_on(site, MoveKind::Promote(piece), Action::Promote(site, piece))
                })
            })
        })
    }
}

/// A move that changes nothing, but whose sites its consequences can read.
#[derive(Clone)]
pub struct Select {
    pub from: Source,
    pub to: Option<(Sites, Target)>,
}

impl Select {
    pub fn is_of_one_site(&self) -> bool {
        self.to.is_none()
    }

    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        self.from.sites.for_each(m, at, |m, from| {
            let Some((ends, target)) = &self.to else {
                return sink.built(m, |m| self.try_site(from, m, at));
            };
            let Some(at) = self.starting_at(from, m, at) else {
                return GO_ON;
            };
            let test = (target.condition.as_ref()).map(|it| SiteTest::new(it, Var::To, m));
            ends.for_each(m, at, |m, to| {
                let is_allowed = target.kind.has(to, m.equipment())
                    && test.as_ref().is_none_or(|test| test.holds(to, m, at));
                sink.built(m, |m| is_allowed.then(|| self.build(from, to, m, at)))
            })
        })
    }

    /// The sites that can be selected alone.
    pub fn open_sites(&self, m: &mut Machine, at: Bindings) -> SiteSet {
        let mut open = m.equipment().no_sites();
        for site in self.from.sites.eval(m, at).iter() {
            open.insert_if(site, self.starting_at(site, m, at).is_some());
        }
        open
    }

    pub fn has_open_site(&self, m: &mut Machine, at: Bindings) -> bool {
        (self.from.sites.eval(m, at).iter()).any(|site| self.starting_at(site, m, at).is_some())
    }

    /// The move that selects just `site`, if it is allowed.
    #[inline]
    pub fn try_site(&self, site: Site, m: &mut Machine, at: Bindings) -> Option<Draft> {
        let at = self.starting_at(site, m, at)?;
        Some(self.build(site, site, m, at))
    }

    #[inline]
    fn starting_at(&self, from: Site, m: &mut Machine, at: Bindings) -> Option<Bindings> {
        let at = at.with(Var::From, from).with(Var::To, from);
        (self.from.kind.has(from, m.equipment()) && allows(&self.from.condition, m, at))
            .then_some(at)
    }

    /// Its levels make a difference only in a game that asks for them.
    fn build(&self, from: Site, to: Site, m: &mut Machine, at: Bindings) -> Draft {
        let start = m.actions.len();
        if m.rules.history_flags.contains(HistoryFlags::LEVELS) {
            let to_level = self
                .to
                .as_ref()
                .map_or(&self.from.level, |(_, target)| &target.level);
            for (register, level, site) in [
                (Register::LEVEL_FROM, &self.from.level, from),
                (Register::LEVEL_TO, to_level, to),
            ] {
                let level = eval_or(level, m.state.height(site) as i32 - 1, m, at);
                m.actions.push(Action::Set(register, level.max(0)));
            }
        }
        m.draft(start, MoveKind::Select, from, to)
    }
}

pub fn declare(table: &mut Table) {
    declare_both(
        table,
        ["move", "fromTo"],
        "Moves a piece from any of some sites to any of others.",
        from_to,
    );
    declare_both(
        table,
        ["move Add", "add"],
        "Puts a new piece on a site: by default, the piece whose number is the mover's.",
        add,
    );
    declare_both(
        table,
        ["move Claim", "claim"],
        "Takes a site, by putting a new piece on it.",
        claim,
    );
    declare_both(
        table,
        ["move Promote", "promote"],
        "Replaces the piece on a site, `(to)` by default.",
        promote,
    );
    declare_both(
        table,
        ["move Select", "select"],
        "Picks a site or two, for a consequence to act on.",
        select,
    );
}

fn from_to(args: &mut Args) -> Moves {
    let (from, to): (Source, Target) = (args.slot("from"), args.slot("to"));
    let (count, is_copy): (Option<_>, Option<_>) = (args.slot("count:"), args.slot("copy:"));
    // As in Ludii, the whole stack goes only if nothing else says which part of it should.
    let is_whole = args.stack_flag()
        && (to.level.is_some() || from.level.is_none() && count.is_none() && is_copy.is_none());
    args.uses_if(from.level.is_some(), Uses::STACKS);
    let lift = Lift {
        level: from.level.clone(),
        to_level: to.level.clone(),
        is_whole,
    };
    let (chooser, rotations) = (chooser(args), to.rotations.clone());
    let mut moves = Moves::FromTo(Box::new(FromTo {
        from,
        ends: to.sites_or_current(),
        to,
        count,
        is_copy,
        lift,
    }));
    if let Some(Rotations(rotations)) = rotations {
        args.uses_if(true, Uses::ROTATIONS | Uses::LABELS);
        moves = Moves::Turned(args.rule(moves), rotations);
    }
    moves.by(chooser, args).then(args)
}

fn add(args: &mut Args) -> Moves {
    let clause: Option<PieceClause> = args.slot("piece");
    let (to, count): (Target, Option<Rule<Int>>) = (args.slot("to"), args.slot("count:"));
    args.stack_flag();
    adding(clause, to, count, args)
}

fn claim(args: &mut Args) -> Moves {
    let (clause, to): (_, Target) = (args.slot("piece"), args.slot("to"));
    args.warn_if_given(to.apply.effect.is_some(), "`apply`");
    let to = Target {
        apply: Apply::default(),
        ..to
    };
    adding(clause, to, None, args)
}

fn adding(
    clause: Option<PieceClause>,
    to: Target,
    count: Option<Rule<Int>>,
    args: &mut Args,
) -> Moves {
    args.uses_if(
        count
            .as_deref()
            .is_some_and(|count| !matches!(count, Int::Const(1))),
        Uses::PILES,
    );
    args.uses_if(to.level.is_some(), Uses::STACKS);
    args.warn_if_given(to.rotations.is_some(), "a rotation of `to`");
    let pieces = args.resolve(|scope| match &clause {
        Some(clause) => clause.numbers(None, scope),
        None => Ok(vec![Rule::implied(Int::Role(Role::Mover), Uses::MOVER)]),
    });
    let state = clause.and_then(|clause| clause.state);
    Moves::Add(Box::new(Add {
        pieces,
        state,
        count,
        ends: to.sites_or_current(),
        to,
    }))
    .then(args)
}

fn promote(args: &mut Args) -> Moves {
    let (kind, site): (_, Option<_>) = (args.kind("kind"), args.slot("site"));
    let site = kind.site(site.unwrap_or_else(|| Rule::var(Var::To)));
    let (clause, owner): (PieceClause, _) = (args.slot("piece"), args.maybe_player("owner"));
    args.warn_if_given(clause.state.is_some(), "`state:`");
    let pieces = args.resolve(|scope| clause.numbers(owner, scope));
    Moves::Promote(Promote { site, pieces }).then(args)
}

fn select(args: &mut Args) -> Moves {
    let (from, to): (Source, Option<Target>) = (args.slot("from"), args.slot("to"));
    let chooser = chooser(args);
    args.warn_if_given(
        to.as_ref().is_some_and(|to| to.apply.effect.is_some()),
        "`apply`",
    );
    let to = to.map(|to| (to.sites_or_current(), to));
    Moves::Select(Box::new(Select { from, to }))
        .by(chooser, args)
        .then(args)
}

/// Reads the role that says whose move this is when all move at once.
fn chooser(args: &mut Args) -> Option<Who> {
    let role: Option<Role> = args.slot("mover");
    let is_other = role.is_some_and(|role| role != Role::Mover);
    let take_turns = args.resolve(|scope| Ok(!scope.is_simultaneous));
    args.warn_if_given(
        is_other && take_turns,
        "another mover, where players take turns,",
    );
    role.map(Who::Left)
}
