//! Options, rulesets, defines and ranges, expanded on the tree.

mod node;

pub use node::{Kind, Name, Node};
