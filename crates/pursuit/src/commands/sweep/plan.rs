//! What a sweep counts: the arguments that a folder is bound to.

use cops_and_robbers::Variant;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::commands::cops::{CopRange, rules_name};
use crate::error::{Error, Result};

/// Of the manifest and the shard files alike.
pub(super) const VERSION: u32 = 1;
pub(super) const MAX_SHARDS: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub(super) source: String,
    pub(super) shards: u32,
    #[serde(with = "as_text")]
    pub(super) rules: Variant,
    pub(super) keep: Option<CopRange>,
}

impl Plan {
    /// What is wrong with it, if anything.
    pub(super) fn fault(&self) -> Option<String> {
        if !(1..=MAX_SHARDS).contains(&self.shards) {
            return Some(format!("a sweep has from 1 to {MAX_SHARDS} shards, not {}", self.shards));
        }
        let modulus =
            |word: &str| word.trim_matches(['"', '\'', ';', '|']).strip_prefix("{shard}/")?.parse().ok();
        let mut moduli = self.source.split_whitespace().filter_map(modulus);
        if let Some(parts) = moduli.find(|&parts: &u32| parts != self.shards) {
            return Some(format!(
                "the source splits its graphs into {parts} parts, but --shards is {}, so the totals would be \
                 wrong; write {{shard}}/{{shards}}",
                self.shards
            ));
        }
        (self.shards > 1 && !self.source.contains("{shard}"))
            .then(|| "the source has no {shard} in it, so every shard would count the same graphs".into())
    }

    /// The command that writes a shard's graphs.
    pub(super) fn source_of(&self, shard: u32) -> String {
        self.source.replace("{shard}", &shard.to_string()).replace("{shards}", &self.shards.to_string())
    }

    /// The first option in which `other` differs, with both values.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let differing = self.options().into_iter().zip(other.options()).find(|(ours, theirs)| ours != theirs);
        differing.map(|(ours, theirs)| format!("{ours}, not {theirs}"))
    }

    fn options(&self) -> [String; 4] {
        [
            format!("--source '{}'", self.source),
            format!("--shards {}", self.shards),
            format!("--rules {}", rules_name(self.rules)),
            self.keep.map_or("no --keep".into(), |range| format!("--keep {range}")),
        ]
    }
}

/// Parses JSON that has a `version`. The outer error is for a later version, whatever else it holds.
pub(super) fn parse_versioned<T: DeserializeOwned>(json: &[u8]) -> Result<serde_json::Result<T>> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    match serde_json::from_slice(json) {
        Ok(Versioned { version }) if version > VERSION.into() => {
            let cause =
                format!("this is version {version} of the sweep format, and pursuit reads up to {VERSION}");
            Err(Error::failed(cause).with_hint("use a newer pursuit"))
        }
        versioned => Ok(versioned.and_then(|_| serde_json::from_slice(json))),
    }
}

/// Rules are stored as `--rules` spells them, which is as fixed as the command line.
mod as_text {
    use cops_and_robbers::Variant;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(rules: &Variant, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&super::rules_name(*rules))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Variant, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
