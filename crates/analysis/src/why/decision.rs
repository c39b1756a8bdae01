//! The end rule that has decided a game, and which of its conditions held.

use krida_core::bind::Part;
use krida_core::engine::{Finding, Inquiry, Player, RuleKind, Var};
use krida_game::Position;
use krida_game::build::Unbuilt;
use krida_syntax::source::Origin;

use super::Explainer;

pub struct Decision {
    description: Unbuilt,
    rule: Origin,
    /// Every answer that a condition gave as the last move was played, in order.
    answers: Vec<Finding>,
}

impl Decision {
    /// There is none unless the last move is known, and an end rule took effect in it.
    pub fn of(end: &Position) -> Option<Self> {
        let (chosen, mut before) = (end.last_moves(1).pop()?, end.clone());
        before.undo();
        let explainer = Explainer::of(end.game()).ok()?;
        let mut m = explainer.machine_at(before.state());
        m.chance.given = end.chance().throw();
        // Within a rule, an inquiry only listens.
        m.inquiry = Some(Box::new(Inquiry {
            is_within: true,
            ..Inquiry::default()
        }));
        (m.retrace(before.state(), chosen.draft, &chosen.actions)).ok()?;
        let fired = m
            .fired
            .iter()
            .map(|tag| &m.rules.trace.rules[tag.0 as usize]);
        let (_, rule) = fired.rev().find(|(kind, _)| *kind == RuleKind::End)?;
        Some(Self {
            description: explainer.0.reading().unbuilt().ok()?,
            rule: rule.clone(),
            answers: m.inquiry?.findings,
        })
    }

    /// The rule, after the end rules that enclose it.
    pub fn rules(&self) -> Vec<Part<'_>> {
        let whole = self.description.description.part();
        let is_decisive = |part: Part| is_same_place(part.origin(), &self.rule);
        let Some(rule) = whole.all().find(|&part| is_decisive(part)) else {
            return Vec::new();
        };
        let peers = whole.all().filter(|part| part.yields() == rule.yields());
        peers.filter(|part| part.all().any(is_decisive)).collect()
    }

    /// Whether one of their conditions, or a part of one, was found to hold.
    pub fn holds(&self, condition: Part) -> bool {
        self.last_yes(condition).is_some()
    }

    /// The `(player)` of whom it was.
    pub fn player(&self, condition: Part) -> Option<Player> {
        let number = self.last_yes(condition)?.occasion.at.get(Var::Player);
        number.try_into().ok().map(Player)
    }

    fn last_yes(&self, condition: Part) -> Option<&Finding> {
        let mut waiting = Vec::from_iter(&self.answers);
        while let Some(finding) = waiting.pop() {
            if finding.occasion.answer.is_yes {
                if is_same_place(&finding.origin, condition.origin()) {
                    return Some(finding);
                }
                waiting.extend(&finding.parts);
            }
        }
        None
    }
}

/// They may come from two readings of the same text.
fn is_same_place(a: &Origin, b: &Origin) -> bool {
    fn places(origin: &Origin) -> impl Iterator<Item = (u32, u32, &str)> {
        let all = std::iter::once(origin).chain(origin.uses().map(|used| &used.at));
        all.map(|Origin { span, .. }| (span.start, span.end, &*span.source.name))
    }
    places(a).eq(places(b))
}
