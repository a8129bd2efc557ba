//! The serde forms. A game or solution is read back through its constructor, so it is checked as any other.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{DeadEnds, Game, GameBuilder, Node, Player, Rank, Solution};

const VERSION: u32 = 1;

/// Written first, so that a newer form is refused for its version and not for its shape.
struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VERSION.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            VERSION => Ok(Self),
            other => Err(D::Error::custom(format!(
                "this is version {other} of the format, and this release reads only version {VERSION}"
            ))),
        }
    }
}

/// A sequence that is made as it is written.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGame<Nodes> {
    version: Version,
    dead_ends: DeadEnds,
    nodes: Nodes,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredNode<Successors> {
    owner: Player,
    target: bool,
    successors: Successors,
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let nodes = (0..self.node_count()).map(Node::new).map(|node| StoredNode {
            owner: self.owner(node),
            target: self.is_target(node),
            successors: Streamed(self.successors(node).iter().map(|next| next.index() as u32)),
        });
        StoredGame { version: Version, dead_ends: self.dead_ends(), nodes: Streamed(nodes) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredGame::<Vec<StoredNode<Vec<u32>>>>::deserialize(deserializer)?;
        let mut builder = GameBuilder::default();
        for StoredNode { owner, target, successors } in stored.nodes {
            builder
                .add_node(owner, target, successors.into_iter().map(Node::from))
                .map_err(D::Error::custom)?;
        }
        Ok(builder.build().map_err(D::Error::custom)?.with_dead_ends(stored.dead_ends))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSolution<Ranks, Moves> {
    version: Version,
    ranks: Ranks,
    moves: Moves,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let nodes = || (0..self.node_count()).map(Node::new);
        let ranks = Streamed(nodes().map(|node| self.rank(node)));
        let moves = Streamed(nodes().map(|node| self.best_move(node).map(|next| next.index() as u32)));
        StoredSolution { version: Version, ranks, moves }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSolution::<Vec<Option<Rank>>, Vec<Option<u32>>> { ranks, moves, .. } =
            Deserialize::deserialize(deserializer)?;
        if ranks.len() != moves.len() {
            return Err(D::Error::custom(format!(
                "there are {} ranks but {} moves",
                ranks.len(),
                moves.len()
            )));
        }
        let moves = moves.into_iter().map(|next| next.map(Node::from));
        Self::from_nodes(ranks.into_iter().zip(moves)).map_err(D::Error::custom)
    }
}

/// As 0 or 1.
impl Serialize for Player {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

impl<'de> Deserialize<'de> for Player {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let index = u8::deserialize(deserializer)?;
        let player = Self::BOTH.get(usize::from(index)).copied();
        player.ok_or_else(|| D::Error::custom(format!("a player is 0 or 1, not {index}")))
    }
}

/// As its number of plies.
impl Serialize for Rank {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.plies())
    }
}

impl<'de> Deserialize<'de> for Rank {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let plies = u32::deserialize(deserializer)?;
        let rank = Some(Self::new(plies)).filter(|rank| rank.plies() == plies);
        rank.ok_or_else(|| D::Error::custom(format!("no game has a rank of {plies}")))
    }
}
