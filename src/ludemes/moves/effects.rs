//! Effects that move no piece.

use super::{Moves, act_on};
use crate::bind::{Rule, Table, Uses};
use crate::board::Site;
use crate::engine::{Action, Bindings, Flow, GO_ON, Machine, MoveKind, OFF, Sink};
use crate::ludemes::players::{Numbered, Role, Who};
use crate::ludemes::variables::Variable;
use crate::ludemes::{Int, Sites};

pub enum Effect {
    Set(Variable, Rule<Int>),
    Increase(Variable, Rule<Int>),
    /// Sets one field of a site. A negative number leaves it as it is.
    OnSite(fn(Site, i32) -> Action, Rule<Int>, Rule<Int>),
    Pend(Sites),
    MovesNext(Who),
}

impl Effect {
    #[inline]
    pub fn generate<'g>(&self, m: &mut Machine<'g>, at: Bindings, sink: &mut Sink<'_, 'g>) -> Flow {
        let action = match self {
            Self::Set(variable, value) => variable
                .register(m, at)
                .map(|register| Action::Set(register, value.eval(m, at))),
            Self::Increase(variable, by) => variable
                .register(m, at)
                .map(|register| Action::Increase(register, by.eval(m, at))),
            Self::OnSite(set, site, value) => {
                let value = value.eval(m, at);
                site.site(m, at)
                    .filter(|_| value >= 0)
                    .map(|site| set(site, value))
            }
            Self::Pend(Sites::Left(value)) => Some(Action::AddPending(value.eval(m, at))),
            Self::Pend(sites) => {
                let (sites, start) = (sites.eval(m, at), m.actions.len());
                m.actions
                    .extend(sites.iter().map(|site| Action::AddPending(site.into())));
                return sink.accept(m, m.draft(start, MoveKind::Other, OFF, OFF));
            }
            Self::MovesNext(who) => who
                .owner(m, at)
                .filter(|&who| m.equipment().is_player(who))
                .map(Action::SetNext),
        };
        action.map_or(GO_ON, |action| {
            act_on(OFF, MoveKind::Other, action, m, sink)
        })
    }
}

pub fn declare(table: &mut Table) {
    for (name, doc, set) in [
        (
            "set State",
            "Sets the state of a site.",
            Action::SetState as fn(Site, i32) -> Action,
        ),
        (
            "set Value",
            "Sets the value of the piece on a site.",
            Action::SetValue,
        ),
        (
            "set Count",
            "Sets how many pieces stand on a site.",
            Action::SetCount,
        ),
    ] {
        table.add(name, doc, move |args| {
            args.site_kind("kind");
            let site = args.slot("at:");
            args.refuse::<Rule<Int>>("level:");
            Moves::Effect(Effect::OnSite(set, site, args.slot("number"))).then(args)
        });
    }
    table.add("moveAgain", "Lets the mover move next.", |args| {
        Moves::Effect(Effect::MovesNext(Who::Left(Role::Mover))).then(args)
    });
    table.add("set NextPlayer", "Says who moves next.", |args| {
        let Numbered(player) = args.slot("player");
        Moves::Effect(Effect::MovesNext(Who::Right(player))).without_then(args)
    });
    for name in ["move Pass", "pass"] {
        table.add(name, "Passes.", |args| {
            // A lone player's pass would otherwise end the game.
            let is_alone = args.resolve(|scope| Ok(scope.equipment().players == 1));
            args.uses_if(is_alone, Uses::PASSES);
            Moves::Pass.then(args)
        });
    }
}
