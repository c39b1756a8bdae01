//! Colours as numbers, so that nothing of an author's text can reach an attribute.

use std::fmt;

/// Colours nearer than this, as points of red, green and blue, are mistaken for each other.
const ALIKE: f64 = 70.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub rgb: [u8; 3],
    /// From 0, which is not seen, to 255.
    pub opacity: u8,
}

impl Colour {
    pub const CLEAR: Self = Self {
        rgb: [0; 3],
        opacity: 0,
    };

    /// As in `0xff8000`.
    pub const fn hex(number: u32) -> Self {
        let [_, red, green, blue] = number.to_be_bytes();
        Self {
            rgb: [red, green, blue],
            opacity: u8::MAX,
        }
    }

    pub(crate) fn is_clear(self) -> bool {
        self.opacity == 0
    }

    /// What is seen when it is painted on an opaque colour.
    pub(crate) fn over(self, beneath: Self) -> Self {
        beneath.towards(self, f64::from(self.opacity) / 255.0)
    }

    /// The colour that is `part` of the way to another.
    pub(crate) fn towards(self, other: Self, part: f64) -> Self {
        let rgb = [0, 1, 2].map(|channel| {
            let [own, other] = [self, other].map(|it| f64::from(it.rgb[channel]));
            (own + (other - own) * part).round() as u8
        });
        Self { rgb, ..self }
    }

    /// The ratio of their brightnesses, from 1 to 21, much as WCAG has it.
    pub(crate) fn contrast(self, other: Self) -> f64 {
        let [a, b] = [self, other].map(|it| it.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    pub(crate) fn is_dark(self) -> bool {
        self.luminance() < 0.23
    }

    pub(crate) fn is_red(self) -> bool {
        let [red, green, blue] = self.rgb;
        red / 2 > green.max(blue)
    }

    pub(crate) fn is_like(self, other: Self) -> bool {
        let square = |(a, b): (u8, u8)| f64::from(a.abs_diff(b)).powi(2);
        let squares = self.rgb.into_iter().zip(other.rgb).map(square);
        squares.sum::<f64>() < ALIKE * ALIKE
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.rgb.map(|level| (f64::from(level) / 255.0).powf(2.2));
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        match self.opacity {
            0 => f.write_str("none"),
            u8::MAX => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            opacity => write!(f, "#{red:02x}{green:02x}{blue:02x}{opacity:02x}"),
        }
    }
}

impl From<Colour> for svg::node::Value {
    fn from(colour: Colour) -> Self {
        colour.to_string().into()
    }
}
