//! Captures by flanking: between two pieces, of two pieces by going between them, or on every side.

use krida_board::{Direction, Relation, Site};

use super::{Add, Alter, Moves, Remove, Sequence};
use crate::bind::{Table, Uses};
use crate::compile::SiteTest;
use crate::engine::{Bindings, Flow, GO_ON, Machine, Sink, Var};
use crate::ludemes::build::{Args, Rule};
use crate::ludemes::clauses::{Apply, Between, PieceClause, Source, Target, When};
use crate::ludemes::families::eval_or;
use crate::ludemes::{Bool, Int, Sites, Standing};

pub struct Flank {
    pub from: Rule<Int>,
    pub direction: Direction,
    prey: Prey,
    manner: Manner,
}

enum Manner {
    /// A run of prey that ends at a friend.
    Custodial { run: Between, is_friend: Rule<Bool> },
    /// A run of prey on each side.
    Intervene { run: Between },
    /// A neighbour whose own neighbours are friends.
    Surround(Surround),
}

struct Surround {
    is_friend: Rule<Bool>,
    exceptions: Option<Rule<Int>>,
    /// A piece that has to be among them.
    with: Option<Rule<Int>>,
}

/// What may be captured, and what is done to it.
pub struct Prey {
    var: Var,
    condition: Rule<Bool>,
    effect: Rule<Moves>,
}

impl Prey {
    pub fn new(var: Var, condition: Option<Rule<Bool>>, apply: Apply, args: &Args) -> Self {
        let remove = || {
            Rule::implied(
                Moves::Remove(Remove::from(Sites::Left(Rule::var(var)))),
                Uses::INPUTS,
            )
        };
        Self {
            var,
            condition: condition.unwrap_or_else(|| by_number(Standing::Enemy, var)),
            effect: Apply {
                effect: Some(apply.effect.unwrap_or_else(remove)),
                ..apply
            }
            .into_rule(args),
        }
    }

    pub fn between(between: &Between, args: &Args) -> Self {
        let Between {
            condition, apply, ..
        } = between.clone();
        Self::new(Var::Between, condition, apply, args)
    }

    #[inline(always)]
    pub fn test(&self, m: &Machine) -> SiteTest<'_> {
        SiteTest::new(&self.condition, self.var, m)
    }

    /// Whether taking a piece is just to remove it at once.
    pub fn is_removed(&self) -> bool {
        matches!(&*self.effect, Moves::Remove(remove)
            if remove.when == When::StartOfTurn && self.is_named_by(&remove.sites))
    }

    /// Whether taking a piece is sure to yield a move for the mover.
    fn surely_yields(&self, m: &mut Machine) -> bool {
        match &*self.effect {
            Moves::Promote(promote) => promote.is_sure_on(self.var, m),
            _ => self.is_removed() && self.test(m).asks_only_for_pieces(m),
        }
    }

    fn is_named_by(&self, sites: &Sites) -> bool {
        matches!(sites, Sites::Left(site) if matches!(**site, Int::Var(var) if var == self.var))
    }

    pub fn take<'g>(
        &self,
        sites: &[Site],
        m: &mut Machine<'g>,
        at: Bindings,
        sink: &mut Sink<'_, 'g>,
    ) -> Flow {
        (sites.iter()).try_for_each(|&site| self.effect.generate(m, at.with(self.var, site), sink))
    }
}

/// Ludii's default for a condition, which takes a site's number for a player's.
fn by_number(standing: Standing, var: Var) -> Rule<Bool> {
    Rule::implied(Bool::Player(standing, Rule::var(var)), Uses::INPUTS)
}

impl Flank {
    /// If it is custodial, its conditions on prey and on friends, each with the binding that it asks of.
    pub fn custody(&self) -> Option<[(&Rule<Bool>, Var); 2]> {
        let Manner::Custodial { is_friend, .. } = &self.manner else {
            return None;
        };
        Some([(&self.prey.condition, self.prey.var), (is_friend, Var::To)])
    }

    /// Whether it has a move for the mover wherever a run of prey, of any length, ends at a friend.
    pub fn takes_every_run(&self, m: &mut Machine) -> bool {
        matches!(&self.manner, Manner::Custodial { run, .. } if run.range.is_none())
            && self.prey.surely_yields(m)
    }

    /// What it adds, if it takes runs of any length and does just that and a flip for each prey.
    pub fn addition_with_flips(&self) -> Option<&Add> {
        if let Manner::Custodial { run, .. } = &self.manner
            && run.range.is_none()
            && let Moves::Sequence(Sequence::Paired(first, second)) = &*self.prey.effect
            && let (Moves::Add(add), Moves::Alter(alter)) = (&**first, &**second)
            && let Alter::Flip(site) = &**alter
            && let Int::Var(Var::Between) = **site
        {
            return Some(add);
        }
        None
    }

    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        let Some(from) = self.from.board_site(m, at) else {
            return GO_ON;
        };
        let (board, prey) = (&m.equipment().board, &self.prey);
        let is_prey = prey.test(m);
        match &self.manner {
            Manner::Custodial { .. } | Manner::Surround(_)
                if !is_prey.may_hold_of_any(board.steps(from, self.direction), m) => {}
            Manner::Custodial { run, is_friend } => {
                let is_friend = SiteTest::new(is_friend, Var::To, m);
                let lengths = run.lengths((1, usize::MAX), m, at);
                for ray in board.rays(from, self.direction) {
                    if let [first, _, ..] = *ray
                        && is_prey.may_hold_of_any(&[first], m)
                        && let Some(run @ [_, ..]) = is_prey.run(ray, lengths, m, at)
                        && let Some(&end) = ray.get(run.len())
                        && is_friend.holds(end, m, at)
                    {
                        prey.take(run, m, at.with(Var::To, end), sink)?;
                    }
                }
            }
            Manner::Intervene { run } => {
                let lengths = run.lengths((1, 1), m, at);
                for [ray, opposite] in board.axes(from, self.direction) {
                    if let Some(near) = is_prey.run(ray, lengths, m, at)
                        && let Some(far) = is_prey.run(opposite, lengths, m, at)
                        && !opposite.is_empty()
                    {
                        prey.take(far, m, at, sink)?;
                        prey.take(near, m, at, sink)?;
                    }
                }
            }
            Manner::Surround(surround) => {
                for &site in board.steps(from, self.direction) {
                    let at = at.with(Var::Between, site);
                    let others = board.steps(site, self.direction);
                    if is_prey.holds(site, m, at) && surround.is_closed(others, from, m, at) {
                        prey.take(&[site], m, at, sink)?;
                    }
                }
            }
        }
        GO_ON
    }
}

impl Surround {
    fn is_closed(&self, ring: &[Site], from: Site, m: &mut Machine, at: Bindings) -> bool {
        let is_gap =
            |&&site: &&Site| site != from && !self.is_friend.holds(m, at.with(Var::To, site));
        let gaps = ring.iter().filter(is_gap).count() as i32;
        gaps <= eval_or(&self.exceptions, 0, m, at)
            && self.with.as_ref().is_none_or(|piece| {
                let piece = piece.eval(m, at);
                (ring.iter()).any(|&site| i32::from(m.state.at(site).piece) == piece)
            })
    }
}

pub fn declare(table: &mut Table) {
    table
        .add(
            "custodial",
            "Captures each run of pieces between a site, `(last To)` by default, and a friend.",
            custodial,
        )
        .uses(Uses::INPUTS);
    table
        .add(
            "intervene",
            "Captures the pieces on two opposite sides of a site, `(last To)` by default.",
            intervene,
        )
        .uses(Uses::INPUTS);
    table
        .add(
            "surround",
            "Captures each neighbour of a site that has friends on all its other sides.",
            surround,
        )
        .uses(Uses::INPUTS);
}

fn custodial(args: &mut Args) -> Moves {
    let (from, direction) = (args.one_source(Args::last_to), args.direction());
    let (run, to) = (args.or_default("between"), args.or_default("to"));
    let flank = Flank {
        from,
        direction,
        prey: Prey::between(&run, args),
        manner: Manner::Custodial {
            run,
            is_friend: friend(to),
        },
    };
    Moves::Flank(Box::new(flank)).then(args)
}

fn intervene(args: &mut Args) -> Moves {
    let (from, direction) = (args.one_source(Args::last_to), args.direction());
    let (mut run, to): (Between, Target) = (args.or_default("between"), args.or_default("to"));
    // As in Ludii, a run of at most so many may be of none, so one side is enough.
    if let Some(range) = run.range.as_mut().filter(|range| range.is_open_below) {
        range.min = Rule::constant(0);
    }
    let flank = Flank {
        from,
        direction,
        prey: Prey::new(Var::To, to.condition, to.apply, args),
        manner: Manner::Intervene { run },
    };
    Moves::Flank(Box::new(flank)).then(args)
}

fn surround(args: &mut Args) -> Moves {
    let from = args.one_source(|_| Rule::var(Var::From));
    let direction = args.or_default::<Relation>("relation").into();
    let (between, to) = (args.or_default("between"), args.or_default("to"));
    let (exceptions, with) = (
        args.slot("except:"),
        args.or_default::<PieceClause>("with:"),
    );
    let surround = Surround {
        is_friend: friend(to),
        exceptions,
        with: args.resolve(|scope| Ok(with.numbers(None, scope)?.into_iter().next())),
    };
    let flank = Flank {
        from,
        direction,
        prey: Prey::between(&between, args),
        manner: Manner::Surround(surround),
    };
    Moves::Flank(Box::new(flank)).without_then(args)
}

fn friend(to: Target) -> Rule<Bool> {
    (to.condition).unwrap_or_else(|| by_number(Standing::Mover, Var::To))
}

impl Args<'_> {
    /// The next argument: an optional `from` that names one site.
    pub fn one_source(&mut self, default: fn(&mut Self) -> Rule<Int>) -> Rule<Int> {
        let from: Option<Source> = self.slot("from");
        let site = self.resolve(|_| from.map(Source::single_site).transpose());
        site.unwrap_or_else(|| default(self))
    }
}
