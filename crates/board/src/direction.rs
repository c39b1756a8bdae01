//! The ways to name a step: by compass point, by relation, or from a piece's point of view.

use smallvec::SmallVec;

use super::{Compass, CompassSet, Special};

/// How two sites are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Relation {
    /// Cells that share an edge, or vertices joined by one, however it slopes.
    Orthogonal,
    /// Cells that face each other across a vertex or along an edge, or vertices across a cell.
    Diagonal,
    /// Cells that share only a vertex and do not face each other across it.
    OffDiagonal,
    /// Cells that touch, or vertices joined by an edge.
    #[default]
    Adjacent,
    /// Any of the others.
    All,
}

impl Relation {
    pub const ALL: [Self; 5] = [
        Self::Orthogonal,
        Self::Diagonal,
        Self::OffDiagonal,
        Self::Adjacent,
        Self::All,
    ];
}

/// A choice among the steps from a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// The steps that head this way, whatever their relation.
    Compass(Compass),
    Relation(Relation),
    Special(Special),
}

impl Direction {
    pub(super) const COUNT: usize = Compass::ALL.len() + Relation::ALL.len() + Special::NAMED.len();

    /// Every direction, in order of [`index`](Self::index).
    pub fn all() -> impl Iterator<Item = Self> {
        let points = Compass::ALL.map(Self::Compass);
        let special = Special::NAMED.map(|(_, way)| Self::Special(way));
        points
            .into_iter()
            .chain(Relation::ALL.map(Self::Relation))
            .chain(special)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        match self {
            Self::Compass(point) => point as usize,
            Self::Relation(relation) => Compass::ALL.len() + relation as usize,
            Self::Special(way) => Compass::ALL.len() + Relation::ALL.len() + way as usize,
        }
    }

    /// Its place among its own family, if it is one way and not a choice of several.
    pub(super) fn rank(self) -> Option<usize> {
        match self {
            Self::Compass(point) => Some(point as usize),
            Self::Relation(_) => None,
            Self::Special(way) => way.rank(),
        }
    }

    /// The direction of the steps back. A relation is its own opposite.
    pub fn opposite(self) -> Self {
        match self {
            Self::Compass(point) => Self::Compass(point.opposite()),
            Self::Relation(_) => self,
            Self::Special(way) => Self::Special(way.opposite()),
        }
    }
}

/// A set of directions, such as all those that one step goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct DirectionSet(u64);

impl DirectionSet {
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.index() & 1 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn points(self) -> CompassSet {
        CompassSet::from_bits(self.0 as u16)
    }

    /// Those that are one way and not a choice of several. As in Ludii, each family is in its own
    /// order, and the families take turns.
    pub fn bearings(self) -> SmallVec<[Direction; 8]> {
        let special = Special::NAMED.into_iter().map(|(_, way)| way.into());
        let special = special.filter(|&way: &Direction| self.contains(way) && way.rank().is_some());
        let points = self.points().iter().map(Direction::Compass);
        let mut bearings: SmallVec<[Direction; 8]> = points.chain(special).collect();
        bearings.sort_by_cached_key(|bearing| bearing.rank());
        bearings
    }
}

impl FromIterator<Direction> for DirectionSet {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        let singletons = directions
            .into_iter()
            .map(|direction| Self(1 << direction.index()));
        singletons.fold(Self::default(), Self::union)
    }
}

impl From<Special> for Direction {
    fn from(way: Special) -> Self {
        Self::Special(way)
    }
}

impl From<Compass> for Direction {
    fn from(point: Compass) -> Self {
        Self::Compass(point)
    }
}

impl From<Relation> for Direction {
    fn from(relation: Relation) -> Self {
        Self::Relation(relation)
    }
}

/// A direction as a piece sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Relative {
    #[default]
    Forward,
    Backward,
    Rightward,
    Leftward,
    /// Anything less than a right angle from forward; likewise the next three.
    Forwards,
    Backwards,
    Rightwards,
    Leftwards,
    /// `FL`: the first point anticlockwise from forward.
    ForwardLeft,
    /// `FR`: the first point clockwise from forward.
    ForwardRight,
    /// `BL`: the first point anticlockwise from backward. As in Ludii, left is as seen after
    /// turning round, so for a piece that faces north this is south-east.
    BackwardLeft,
    /// `BR`: the first point clockwise from backward.
    BackwardRight,
}

impl Relative {
    /// The points among `supported` that this means to a piece with the given facing.
    #[inline]
    pub fn resolve(self, facing: Compass, supported: CompassSet) -> CompassSet {
        let (right, back, left) = (facing.turned(4), facing.opposite(), facing.turned(-4));
        let exactly = |point| supported.contains(point).then_some(point);
        let point = match self {
            Self::Forwards => return supported.towards(facing),
            Self::Backwards => return supported.towards(back),
            Self::Rightwards => return supported.towards(right),
            Self::Leftwards => return supported.towards(left),
            Self::Forward => exactly(facing),
            Self::Backward => exactly(back),
            Self::Rightward => exactly(right),
            Self::Leftward => exactly(left),
            Self::ForwardLeft => supported.anticlockwise_from(facing),
            Self::ForwardRight => supported.clockwise_from(facing),
            Self::BackwardLeft => supported.anticlockwise_from(back),
            Self::BackwardRight => supported.clockwise_from(back),
        };
        point.into_iter().collect()
    }
}

/// One instruction of a turtle's walk, such as the knight's `{F F R F}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stride {
    #[default]
    /// Takes one step.
    Forward,
    /// Turns on the spot to the next orthogonal direction anticlockwise.
    Left,
    /// Turns on the spot to the next orthogonal direction clockwise.
    Right,
}

impl Default for Direction {
    fn default() -> Self {
        Self::Relation(Relation::Adjacent)
    }
}

#[cfg(test)]
mod tests {
    use super::Compass::*;
    use super::*;

    fn resolved(relative: Relative, facing: Compass, supported: &[Compass]) -> Vec<Compass> {
        let supported = supported.iter().copied().collect();
        relative.resolve(facing, supported).iter().collect()
    }

    #[test]
    fn relative_directions_on_squares() {
        let squares = [N, NE, E, SE, S, SW, W, NW];
        assert_eq!(resolved(Relative::Forwards, N, &squares), [N, NE, NW]);
        assert_eq!(resolved(Relative::Leftwards, S, &squares), [NE, E, SE]);
        assert_eq!(resolved(Relative::Rightward, W, &squares), [N]);
        assert_eq!(resolved(Relative::ForwardLeft, N, &squares), [NW]);
        assert_eq!(resolved(Relative::ForwardRight, NW, &squares), [N]);
        assert_eq!(resolved(Relative::BackwardRight, N, &squares), [SW]);
        assert_eq!(resolved(Relative::BackwardLeft, N, &squares), [SE]);
    }

    #[test]
    fn relative_directions_keep_to_what_the_board_supports() {
        let hexagons = [NNE, E, SSE, SSW, W, NNW];
        assert_eq!(resolved(Relative::Forward, N, &hexagons), []);
        assert_eq!(resolved(Relative::Forwards, N, &hexagons), [NNE, NNW]);
        assert_eq!(resolved(Relative::ForwardRight, N, &[N, E, S, W]), [E]);
        assert_eq!(resolved(Relative::ForwardRight, N, &[]), []);
    }
}
