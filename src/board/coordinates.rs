//! Rows, columns and labels such as `C4`, found from where the sites lie.

use std::collections::HashMap;

use super::geometry::{Bounds, cheapest, distance_to_line, ranking};
use super::{Point, Site};

/// The row, column and label of each site.
#[derive(Clone, Debug, Default)]
pub struct Coordinates {
    pub rows: Bands,
    pub columns: Bands,
    pub labels: Vec<String>,
    /// The first site in each row and column.
    sites: HashMap<(usize, usize), Site>,
}

/// A division of the sites into rows, or into columns.
#[derive(Clone, Debug, Default)]
pub struct Bands {
    /// The band of each site.
    pub of: Vec<usize>,
    pub count: usize,
}

impl Coordinates {
    pub fn new(positions: &[Point]) -> Self {
        let (rows, columns) = slanted_bands(positions);
        let slanted = Self::from_bands(rows, columns);
        if slanted.sites.len() == positions.len() {
            return slanted;
        }
        // Two sites would share a label, so every distinct height is a row.
        let distinct = |axis: fn(&Point) -> f64| {
            let values: Vec<f64> = positions.iter().map(axis).collect();
            Bands::group(&values, 0.001).0
        };
        Self::from_bands(distinct(|at| at.y), distinct(|at| at.x))
    }

    fn from_bands(rows: Bands, columns: Bands) -> Self {
        let mut labels = Vec::new();
        let mut sites = HashMap::new();
        for (site, (&row, &column)) in (0..).zip(rows.of.iter().zip(&columns.of)) {
            labels.push(format!("{}{}", column_name(column), row + 1));
            sites.entry((row, column)).or_insert(Site(site));
        }
        Self {
            rows,
            columns,
            labels,
            sites,
        }
    }

    pub fn site_at(&self, row: usize, column: usize) -> Option<Site> {
        self.sites.get(&(row, column)).copied()
    }

    pub fn find(&self, label: &str) -> Option<Site> {
        let (letters, digits) = label.split_at(label.find(|c: char| !c.is_ascii_alphabetic())?);
        let column = letters.bytes().try_fold(0_usize, |number, letter| {
            let value = letter.to_ascii_uppercase() - b'A' + 1;
            number.checked_mul(26)?.checked_add(value.into())
        })?;
        let row: usize = digits.parse().ok()?;
        let site = self.site_at(row.checked_sub(1)?, column.checked_sub(1)?)?;
        self.labels[site.index()]
            .eq_ignore_ascii_case(label)
            .then_some(site)
    }
}

/// `A` to `Z`, then `AA`, `AB` and so on.
pub fn column_name(column: usize) -> String {
    let mut name = (column / 26)
        .checked_sub(1)
        .map(column_name)
        .unwrap_or_default();
    name.push(char::from(b'A' + (column % 26) as u8));
    name
}

/// The rows and columns, at whichever of a few slopes lines the sites up best.
fn slanted_bands(positions: &[Point]) -> (Bands, Bands) {
    let bounds = Bounds::of(positions.iter().copied());
    let (size, middle) = (bounds.size(), bounds.centre());
    let spacing = size.element_sum() / (2.0 * (positions.len() as f64).sqrt());
    let best = |anchor: Point, slopes: &[f64]| {
        let candidates = slopes.iter().map(|&slope| {
            // Ludii's line is as long as the board is wide: a mere point for a single column.
            let end = anchor + Point::from_angle(slope.to_radians()) * size.x;
            let distance = |&at: &Point| distance_to_line(at, anchor, end);
            let distances: Vec<f64> = positions.iter().map(distance).collect();
            (slope, Bands::group(&distances, 0.6 * spacing))
        });
        let (slope, (bands, _)) = cheapest(candidates, |(_, (_, cost))| *cost).unwrap_or_default();
        (slope, bands)
    };
    let below = Point::new(middle.x, bounds.min.y - size.y);
    let beside = Point::new(bounds.min.x - size.x, middle.y);
    let (slope, rows) = best(below, &[0.0, 15.0, 30.0, 45.0, 60.0]);
    let (_, columns) = best(beside, &[slope + 90.0, slope + 105.0, slope + 120.0]);
    (rows, columns)
}

impl Bands {
    /// Groups values that are within `margin` of their group's mean, and prices the result:
    /// few, tight bands are cheap.
    fn group(values: &[f64], margin: f64) -> (Self, f64) {
        let order = ranking(values);
        let mut bands = Self {
            of: vec![0; values.len()],
            count: 0,
        };
        let mut cost = 0.0;
        let mut sites = order.into_iter().peekable();
        while let Some(first) = sites.next() {
            bands.of[first] = bands.count;
            let (mut last, mut sum, mut size) = (values[first], values[first], 1.0);
            while let Some(site) = sites.next_if(|&site| values[site] - sum / size <= margin) {
                bands.of[site] = bands.count;
                (last, sum, size) = (values[site], sum + values[site], size + 1.0);
            }
            // Ludii measures a band's spread by its last site alone.
            cost += 0.01 + (last - sum / size).powi(2) / size;
            bands.count += 1;
        }
        (bands, cost)
    }
}
