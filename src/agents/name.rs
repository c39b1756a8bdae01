//! Agents as text, such as `uct:1000`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Agent;
use crate::diagnostic::did_you_mean;

const NAMES: [&str; 4] = ["human", "random", "uct", "alphabeta"];

/// The number after a search's name, which says how hard it tries.
struct Effort {
    noun: &'static str,
    default: u32,
    most: u32,
}

const ITERATIONS: Effort = Effort {
    noun: "number of iterations",
    default: 1000,
    most: 100_000_000,
};

const DEPTH: Effort = Effort {
    noun: "depth",
    default: 3,
    most: 64,
};

impl Effort {
    fn read(&self, text: Option<&str>) -> Result<u32, String> {
        match text.map(str::parse) {
            None => Ok(self.default),
            Some(Ok(number)) if (1..=self.most).contains(&number) => Ok(number),
            Some(_) => Err(format!(
                "the {} must be a whole number from 1 to {}",
                self.noun, self.most
            )),
        }
    }
}

impl FromStr for Agent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let (name, effort) = match text.split_once(':') {
            Some((name, effort)) => (name, Some(effort)),
            None => (text.as_str(), None),
        };
        match name {
            "human" | "random" if effort.is_some() => Err(format!("`{name}` takes no number")),
            "human" => Ok(Self::Human),
            "random" => Ok(Self::Random),
            "uct" => Ok(Self::Uct {
                iterations: ITERATIONS.read(effort)?,
            }),
            "alphabeta" => Ok(Self::AlphaBeta {
                depth: DEPTH.read(effort)?,
            }),
            _ => Err(format!(
                "the agents are `human`, `random`, `uct:ITERATIONS` and `alphabeta:DEPTH`{}",
                did_you_mean(name, NAMES).map_or_else(String::new, |hint| format!("; {hint}"))
            )),
        }
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.pad("human"),
            Self::Random => f.pad("random"),
            Self::Uct { iterations } => f.pad(&format!("uct:{iterations}")),
            Self::AlphaBeta { depth } => f.pad(&format!("alphabeta:{depth}")),
        }
    }
}

impl Serialize for Agent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Agent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}
