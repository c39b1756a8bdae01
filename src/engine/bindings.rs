//! The values that enclosing rules bind, such as `(from)` and `(to)`.

use crate::board::Site;

/// The language's number for "no site" and "no value".
pub const OFF: i32 = -1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Var {
    From,
    To,
    Between,
    Site,
    Value,
    Player,
}

/// Passed by value, so that a binding ends with the rule that made it.
#[derive(Clone, Copy, Debug)]
pub struct Bindings([i32; 6]);

impl Bindings {
    pub const NONE: Self = Self([OFF; 6]);

    #[inline]
    pub fn get(self, var: Var) -> i32 {
        self.0[var as usize]
    }

    #[inline]
    pub fn with(mut self, var: Var, value: impl Into<i32>) -> Self {
        self.0[var as usize] = value.into();
        self
    }
}

impl From<Site> for i32 {
    #[inline]
    fn from(site: Site) -> Self {
        site.0 as i32
    }
}
