//! The three kinds of expression: numbers, conditions and regions. Their `match`es only dispatch.
//!
//! The enums that are matched most have `repr(u8)`, because a tag in a niche takes longer to read.

use super::areas::GeometryRegion;
use super::chance;
use super::clauses::Range;
use super::contents::{ContentsInt, ContentsRegion, ContentsTest};
use super::counters;
use super::dice::{DiceInt, DiceTest};
use super::distance::{Distant, Steps};
use super::geometry::GeometryInt;
use super::groups::{GroupInt, GroupRegion, GroupTest};
use super::hidden::Secret;
use super::history::{HistoryInt, HistoryTest};
use super::lines::{Line, LongestLine};
use super::logic::Logic;
use super::look_ahead::{LookAhead, MoveSites, legal_moves};
use super::math::{Arithmetic, Comparison};
use super::memory::Recollection;
use super::named::NamedInt;
use super::nearby::Nearby;
use super::networks::NetworkTest;
use super::patterns::{Arrangement, Pattern};
use super::pieces::{Census, PiecesRegion, Where};
use super::players::{Role, Standing, Who};
use super::sets::{SetInt, SetRegion, SetTest};
use super::sight::Sight;
use super::stacks::{Levels, StackInt};
use super::topology::{Incident, TopologyInt};
use super::tracks::{TrackInt, TrackRegion};
use super::variables::{VariableInt, pending_sites};
use super::watched;
use super::winning::Winning;
use super::{boardless, edges, kinds, large};
use crate::bind::{Either, Family, Profile, Rule, Scope, Term, Uses};
use crate::board::{Site, SiteKind};
use crate::engine::{Bindings, Flow, GO_ON, Machine, OFF, SiteSet, Var};
use crate::expand::Kind;
use crate::lower::fold::{self, Holding, Total};

#[repr(u8)]
pub enum Int {
    Const(i32),
    Var(Var),
    Role(Role),
    /// A number for each owner, or [`OFF`](OFF) for anything else.
    ByOwner(Who, Vec<i32>),
    If(Rule<Bool>, Rule<Int>, Rule<Int>),
    After(Rule<Int>),
    Arithmetic(Arithmetic),
    Contents(ContentsInt),
    Geometry(GeometryInt),
    History(HistoryInt),
    /// The engine's site for a number of some kind, and the reverse.
    OfKind(SiteKind, Rule<Int>),
    Numbered(Rule<Int>),
    Edge([Rule<Int>; 2]),
    Covering(Sites),
    /// A site, unless that is off the board.
    OnBoard(Rule<Int>),
    LegalMoves,
    /// How many players have yet to win or lose.
    Active,
    Named(NamedInt),
    Count(Census),
    Where(Where),
    Group(Box<GroupInt>),
    LongestLine(LongestLine),
    Steps(Box<Steps>),
    Set(SetInt),
    Topology(TopologyInt),
    Variable(VariableInt),
    Track(Box<TrackInt>),
    Dice(DiceInt),
    Random(Range),
    Stack(Box<StackInt>),
}

impl Int {
    #[inline]
    pub fn eval(&self, m: &mut Machine, at: Bindings) -> i32 {
        match self {
            Self::Const(number) => *number,
            Self::Var(var) => at.get(*var),
            Self::History(rule) => rule.eval(m),
            _ => self.compute(m, at),
        }
    }

    /// The site, on the board or in a hand, that this number names.
    #[inline]
    pub fn site(&self, m: &mut Machine, at: Bindings) -> Option<Site> {
        m.equipment().site(self.eval(m, at))
    }

    #[inline]
    pub fn board_site(&self, m: &mut Machine, at: Bindings) -> Option<Site> {
        m.equipment().board_site(self.eval(m, at))
    }

    fn compute(&self, m: &mut Machine, at: Bindings) -> i32 {
        if !m.burn(1) {
            return OFF;
        }
        match self {
            Self::Const(number) => *number,
            Self::Var(var) => at.get(*var),
            Self::Role(role) => role.number(m, at),
            Self::ByOwner(who, numbers) => who.pick(numbers, m, at).copied().unwrap_or(OFF),
            Self::If(condition, yes, no) => {
                if condition.holds(m, at) { yes } else { no }.eval(m, at)
            }
            Self::After(number) => m.after(|m| number.eval(m, at)),
            Self::Arithmetic(rule) => rule.eval(m, at),
            Self::Contents(rule) => rule.eval(m, at),
            Self::Geometry(rule) => rule.eval(m, at),
            Self::History(rule) => rule.eval(m),
            Self::OfKind(kind, number) => kinds::site(*kind, number, m, at),
            Self::Numbered(site) => m.equipment().number(site.eval(m, at)),
            Self::Edge(ends) => edges::joining(ends, m, at),
            Self::Covering(sites) => large::size(sites, m, at),
            Self::OnBoard(site) => site.board_site(m, at).map_or(OFF, i32::from),
            Self::LegalMoves => legal_moves(m),
            Self::Active => m.state.turn.active.len().into(),
            Self::Named(rule) => rule.eval(m, at),
            Self::Count(census) => census.count(m, at),
            Self::Where(rule) => rule.eval(m, at),
            Self::Group(rule) => rule.eval(m, at),
            Self::LongestLine(rule) => rule.eval(m, at),
            Self::Steps(rule) => rule.eval(m, at),
            Self::Set(rule) => rule.eval(m, at),
            Self::Topology(rule) => rule.eval(m, at),
            Self::Variable(rule) => rule.eval(m, at),
            Self::Track(rule) => rule.eval(m, at),
            Self::Dice(rule) => rule.eval(m, at),
            Self::Random(range) => chance::number(range, m, at),
            Self::Stack(rule) => rule.eval(m, at),
        }
    }
}

impl Rule<Int> {
    pub fn constant(number: i32) -> Self {
        Self::implied(Int::Const(number), Uses::empty())
    }

    pub fn var(var: Var) -> Self {
        Self::implied(Int::Var(var), Uses::BINDINGS)
    }
}

impl Default for Int {
    fn default() -> Self {
        Self::Const(0)
    }
}

impl Term for Int {
    const NAME: &'static str = "int";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        i32::words().map(|(word, number)| (word, Self::Const(number)))
    }

    fn literal(kind: &Kind) -> Option<Self> {
        i32::literal(kind).map(Self::Const)
    }
}

impl Family for Int {
    fn lowered(rule: &Rule<Self>, scope: &mut Scope) -> Option<Self> {
        fold::int(rule, scope)
    }
}

#[repr(u8)]
pub enum Bool {
    Const(bool),
    After(Rule<Bool>),
    Logic(Logic),
    Compare(Comparison, Rule<Int>, Rule<Int>),
    Contents(ContentsTest),
    History(HistoryTest),
    Arrangement(Box<Arrangement>),
    Group(Box<GroupTest>),
    Line(Box<Line>),
    LookAhead(LookAhead),
    NoPieces(Census),
    Player(Standing, Rule<Int>),
    Recollection(Recollection),
    Set(SetTest),
    Dice(DiceTest),
    Crossing(Rule<Int>, Rule<Int>),
    Network(Box<NetworkTest>),
    Hidden(Rule<Int>, Box<Secret>),
    /// Two lowered comparisons.
    Total(Total),
    Holding(Holding),
    /// The questioned tier has this round every condition.
    Watched(Rule<Bool>),
}

impl Bool {
    #[inline]
    pub fn holds(&self, m: &mut Machine, at: Bindings) -> bool {
        match self {
            Self::Total(total) => total.holds(m, at),
            Self::Holding(holding) => holding.holds(m, at),
            _ => self.decide(m, at),
        }
    }

    fn decide(&self, m: &mut Machine, at: Bindings) -> bool {
        if !m.burn(1) {
            return false;
        }
        match self {
            Self::Total(total) => total.holds(m, at),
            Self::Holding(holding) => holding.holds(m, at),
            Self::Const(value) => *value,
            Self::After(condition) => m.after(|m| condition.holds(m, at)),
            Self::Logic(rule) => rule.holds(m, at),
            Self::Compare(comparison, a, b) => comparison.holds(a.eval(m, at), b.eval(m, at)),
            Self::Contents(rule) => rule.holds(m, at),
            Self::History(rule) => rule.holds(m),
            Self::Arrangement(rule) => rule.holds(m, at),
            Self::Group(rule) => rule.holds(m, at),
            Self::Line(line) => line.holds(m, at),
            Self::LookAhead(rule) => rule.holds(m, at),
            Self::NoPieces(census) => census.count(m, at) == 0,
            Self::Player(standing, player) => standing.holds(player.eval(m, at), m),
            Self::Recollection(rule) => rule.holds(m, at),
            Self::Set(rule) => rule.holds(m, at),
            Self::Dice(rule) => rule.holds(m, at),
            Self::Crossing(a, b) => {
                edges::cross(a.eval(m, at), b.eval(m, at), &m.equipment().board)
            }
            Self::Network(rule) => rule.holds(m, at),
            Self::Hidden(site, secret) => site
                .site(m, at)
                .is_some_and(|site| secret.is_kept(site, m, at)),
            Self::Watched(rule) => watched::holds(rule, m, at),
        }
    }
}

/// Whether an optional condition holds. One that is absent does.
#[inline]
pub fn allows(condition: &Option<Rule<Bool>>, m: &mut Machine, at: Bindings) -> bool {
    condition
        .as_ref()
        .is_none_or(|condition| condition.holds(m, at))
}

/// Whether an optional condition holds. One that is absent does not.
#[inline]
pub fn affirms(condition: &Option<Rule<Bool>>, m: &mut Machine, at: Bindings) -> bool {
    condition
        .as_ref()
        .is_some_and(|condition| condition.holds(m, at))
}

/// The value of an optional number.
#[inline]
pub fn eval_or(number: &Option<Rule<Int>>, default: i32, m: &mut Machine, at: Bindings) -> i32 {
    number.as_ref().map_or(default, |number| number.eval(m, at))
}

impl Default for Bool {
    fn default() -> Self {
        Self::Const(false)
    }
}

impl Term for Bool {
    const NAME: &'static str = "condition";

    fn words() -> impl Iterator<Item = (&'static str, Self)> {
        bool::words().map(|(word, value)| (word, Self::Const(value)))
    }

    fn literal(kind: &Kind) -> Option<Self> {
        bool::literal(kind).map(Self::Const)
    }
}

impl Family for Bool {
    fn lowered(rule: &Rule<Self>, scope: &mut Scope) -> Option<Self> {
        fold::condition(rule, scope)
    }

    fn watched(rule: &Rule<Self>) -> Option<Self> {
        Some(Self::Watched(rule.clone()))
    }

    fn narrow(&self, profile: &mut Profile) {
        if let Self::Compare(comparison, a, b) = self
            && let Some((counter, horizon)) = counters::horizon(*comparison, a, b)
        {
            profile.horizons[counter as usize] = horizon;
        }
    }
}

#[derive(Default)]
#[repr(u8)]
pub enum Region {
    #[default]
    Nowhere,
    Const(SiteSet),
    /// A region for each owner.
    ByOwner(Who, Vec<Rule<Region>>),
    If(Rule<Bool>, Rule<Region>, Rule<Region>),
    After(Rule<Region>),
    Captured,
    Contents(ContentsRegion),
    Geometry(GeometryRegion),
    /// The engine's sites for numbers of some kind, and the reverse.
    OfKind(SiteKind, Rule<Region>),
    Numbered(Rule<Region>),
    Crossing(Rule<Int>, Who),
    /// All that the pieces on some sites cover, and the sites of the board that none does.
    Covered(Sites),
    Uncovered,
    Playable,
    Incident(Box<Incident>),
    MoveSites(MoveSites),
    Nearby(Box<Nearby>),
    Distant(Box<Distant>),
    Group(Box<GroupRegion>),
    Pattern(Box<Pattern>),
    Sight(Box<Sight>),
    Winning(Winning),
    Pending,
    Pieces(PiecesRegion),
    Set(SetRegion),
    Track(Box<TrackRegion>),
    Random(Rule<Region>, Option<Rule<Int>>),
    Levels(Box<Levels>),
    Hidden(Box<Secret>),
    /// The questioned tier has this round every region.
    Watched(Rule<Region>),
}

impl Region {
    pub fn eval(&self, m: &mut Machine, at: Bindings) -> SiteSet {
        // Finding a region, or going through it afterwards, may take in the whole board.
        if !m.burn(4 + m.equipment().capacity / 2) {
            return m.equipment().no_sites();
        }
        match self {
            Self::Nowhere => m.equipment().no_sites(),
            Self::Const(sites) => sites.to_owned(),
            Self::ByOwner(who, regions) => match who.pick(regions, m, at) {
                Some(region) => region.eval(m, at),
                None => m.equipment().no_sites(),
            },
            Self::If(condition, yes, no) => {
                if condition.holds(m, at) { yes } else { no }.eval(m, at)
            }
            Self::Contents(rule) => rule.eval(m, at),
            Self::Geometry(rule) => rule.eval(m, at),
            Self::After(region) => m.after(|m| region.eval(m, at)),
            Self::Captured => m.captured(),
            Self::OfKind(kind, numbers) => kinds::region(*kind, numbers, m, at),
            Self::Numbered(sites) => kinds::numbers(sites, m, at),
            Self::Crossing(edge, who) => edges::crossing_edges(edge, who, m, at),
            Self::Covered(sites) => {
                let sites = sites.eval(m, at);
                m.covered_from(&sites)
            }
            Self::Uncovered => m.uncovered(),
            Self::Playable => boardless::playable(m),
            Self::Incident(rule) => rule.eval(m, at),
            Self::MoveSites(rule) => rule.eval(m, at),
            Self::Nearby(rule) => rule.eval(m, at),
            Self::Distant(rule) => rule.eval(m, at),
            Self::Group(rule) => rule.eval(m, at),
            Self::Pattern(rule) => rule.sites(m, at),
            Self::Sight(rule) => rule.eval(m, at),
            Self::Winning(rule) => rule.eval(m, at),
            Self::Pending => pending_sites(m),
            Self::Pieces(rule) => rule.eval(m, at),
            Self::Track(rule) => rule.eval(m, at),
            Self::Random(region, count) => chance::sites(region, count, m, at),
            Self::Levels(rule) => rule.eval(m, at),
            Self::Hidden(secret) => secret.sites(m, at),
            Self::Set(rule) => rule.eval(m, at),
            Self::Watched(rule) => watched::sites(rule, m, at),
        }
    }

    #[inline]
    pub fn contains(&self, number: i32, m: &mut Machine, at: Bindings) -> bool {
        let site = m.equipment().site(number);
        match self {
            Self::Const(sites) => site.is_some_and(|site| sites.contains(site)),
            Self::ByOwner(who, regions) => who
                .pick(regions, m, at)
                .is_some_and(|region| region.contains(number, m, at)),
            // Games leave any number pending, not just sites, and ask for it this way.
            Self::Pending => m.state.pending().contains(&number),
            Self::Watched(rule) => watched::contains(rule, number, m, at),
            _ => site.is_some_and(|site| self.has_site(site, m, at)),
        }
    }

    /// Finds no more of the region than it has to.
    pub(super) fn has_site(&self, site: Site, m: &mut Machine, at: Bindings) -> bool {
        let answer = match self {
            _ if !m.burn(1) => Some(false),
            Self::Const(sites) => Some(sites.contains(site)),
            Self::ByOwner(..) => Some(self.contains(site.into(), m, at)),
            Self::If(condition, yes, no) => {
                Some(if condition.holds(m, at) { yes } else { no }.has_site(site, m, at))
            }
            Self::Contents(ContentsRegion::Empty) => {
                Some(m.equipment().on_board.contains(site) && m.state.at(site).is_empty())
            }
            Self::Set(rule) => rule.has_site(site, m, at),
            _ => None,
        };
        answer.unwrap_or_else(|| self.eval(m, at).contains(site))
    }

    #[inline]
    pub fn meets(&self, sites: &SiteSet, m: &mut Machine, at: Bindings) -> bool {
        match self {
            Self::Const(own) => own.meets(sites),
            _ => self.eval(m, at).meets(sites),
        }
    }
}

impl Term for Region {
    const NAME: &'static str = "region";
}

impl Family for Region {
    fn lowered(rule: &Rule<Self>, scope: &mut Scope) -> Option<Self> {
        fold::region(rule, scope)
    }

    fn watched(rule: &Rule<Self>) -> Option<Self> {
        Some(Self::Watched(rule.clone()))
    }
}

/// One site or a region, which many ludemes take alike.
pub type Sites = Either<Rule<Int>, Rule<Region>>;

impl Sites {
    pub fn eval(&self, m: &mut Machine, at: Bindings) -> SiteSet {
        match self {
            Self::Left(site) => m.equipment().set_of(site.site(m, at)),
            Self::Right(region) => region.eval(m, at),
        }
    }

    /// Visits the sites that a move could end on, which with a `target` is that one at most.
    #[inline]
    pub fn for_each_end<'g>(
        &self,
        target: Option<Site>,
        m: &mut Machine<'g>,
        at: Bindings,
        mut visit: impl FnMut(&mut Machine<'g>, Site) -> Flow,
    ) -> Flow {
        match (self, target) {
            (Self::Right(region), Some(target)) if region.has_site(target, m, at) => {
                visit(m, target)
            }
            (Self::Right(_), Some(_)) => GO_ON,
            _ => self.for_each(m, at, visit),
        }
    }

    /// Visits the sites in ascending order.
    #[inline]
    pub fn for_each<'g>(
        &self,
        m: &mut Machine<'g>,
        at: Bindings,
        mut visit: impl FnMut(&mut Machine<'g>, Site) -> Flow,
    ) -> Flow {
        match self {
            Self::Left(site) => site.site(m, at).map_or(GO_ON, |site| visit(m, site)),
            Self::Right(region) => region
                .eval(m, at)
                .iter()
                .try_for_each(|site| visit(m, site)),
        }
    }
}
