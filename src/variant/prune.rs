//! Clears rulesets and metadata of the items that are no longer offered.

use std::collections::HashSet;

use crate::diagnostic::Result;
use crate::expand::Options;
use crate::syntax::{Kind, Node, Tree};

/// The names of items and rulesets, in lower case. Any other name can never hold.
struct Names {
    offered: HashSet<String>,
    /// These always hold, and so need not be named.
    fixed: HashSet<String>,
}

/// With `fixed_ruleset`, no ruleset is left to choose.
pub fn prune(tree: &mut Tree, fixed_ruleset: Option<&str>) -> Result<()> {
    let options = Options::read(tree)?;
    let offered = options.declared.iter().flat_map(|option| {
        let (heading, items) = (&option.summary.heading, &option.summary.items);
        (items.iter()).map(move |item| key(&format!("{heading}/{}", item.name)))
    });
    let fixed = options.fixed.iter().map(|it| key(&it.summary.choice()));
    let mut names = Names {
        offered: offered.collect(),
        fixed: fixed.chain(fixed_ruleset.map(key)).collect(),
    };
    tree.nodes.retain_mut(|form| {
        !form.is("rulesets") || (fixed_ruleset.is_none() && names.prune_rulesets(form))
    });
    for form in tree.nodes.iter_mut().filter(|form| form.is("metadata")) {
        names.prune_conditions(form);
    }
    Ok(())
}

fn key(name: &str) -> String {
    let parts = name.split('/').map(str::trim);
    Vec::from_iter(parts).join("/").to_lowercase()
}

impl Names {
    fn is_offered(&self, name: &Node) -> bool {
        name.string()
            .is_none_or(|name| self.offered.contains(&key(&name)))
    }

    /// Keeps those of `names` that are still a choice, and says whether all of them can hold.
    fn narrow(&self, names: &mut Vec<Node>) -> bool {
        let is_fixed =
            |name: &Node| (name.string()).is_some_and(|it| self.fixed.contains(&key(&it)));
        let can_hold = (names.iter()).all(|name| self.is_offered(name) || is_fixed(name));
        names.retain(|name| self.is_offered(name));
        can_hold
    }

    /// Says whether any ruleset is left. Those that are left count as offered.
    fn prune_rulesets(&mut self, form: &mut Node) -> bool {
        let Some([_, list]) = form.children_mut().map(Vec::as_mut_slice) else {
            return true;
        };
        let Kind::List(rulesets) = &mut list.kind else {
            return true;
        };
        let mut is_kept = true;
        rulesets.retain_mut(|node| {
            // Stars share the fate of the ruleset before them.
            if !node.is_stars() {
                is_kept = self.prune_ruleset(node);
            }
            is_kept
        });
        !rulesets.is_empty()
    }

    fn prune_ruleset(&mut self, ruleset: &mut Node) -> bool {
        let Some([_, name, rest @ ..]) = ruleset.children_mut().map(Vec::as_mut_slice) else {
            return true;
        };
        for (index, part) in rest.iter_mut().enumerate() {
            // A later list is of `variations:`, which the ruleset does not need.
            if let Kind::List(choices) = &mut part.kind
                && !self.narrow(choices)
                && index == 0
            {
                return false;
            }
        }
        self.offered.extend(name.string().as_deref().map(key));
        true
    }

    /// Unwraps each `(useFor names body...)` that always holds, and removes each that never can.
    fn prune_conditions(&self, node: &mut Node) {
        let Some(children) = node.children_mut() else {
            return;
        };
        for mut child in std::mem::take(children) {
            self.prune_conditions(&mut child);
            let is_condition = child.is("useFor");
            let parts = child.children_mut().filter(|_| is_condition);
            let Some([_, condition, body @ ..]) = parts.map(Vec::as_mut_slice) else {
                children.push(child);
                continue;
            };
            let mut only = vec![condition.clone()];
            let names = condition.children_mut().unwrap_or(&mut only);
            match (self.narrow(names), names.is_empty()) {
                (true, true) => children.extend_from_slice(body),
                (true, false) => children.push(child),
                (false, _) => {}
            }
        }
    }
}
