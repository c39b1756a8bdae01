//! The ways to name a step: by compass point, by relation, or from a piece's point of view.

use super::{Compass, CompassSet};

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
}

impl Direction {
    pub(super) const COUNT: usize = Compass::ALL.len() + Relation::ALL.len();

    /// Every direction, in order of [`index`](Self::index).
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let points = Compass::ALL.map(Self::Compass);
        points.into_iter().chain(Relation::ALL.map(Self::Relation))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        match self {
            Self::Compass(point) => point as usize,
            Self::Relation(relation) => Compass::ALL.len() + relation as usize,
        }
    }

    /// The direction of the steps back. A relation is its own opposite.
    pub fn opposite(self) -> Self {
        match self {
            Self::Compass(point) => Self::Compass(point.opposite()),
            Self::Relation(_) => self,
        }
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
