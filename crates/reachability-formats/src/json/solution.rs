use std::io::{self, Write};

use pursuit_text::TextReader;
use reachability::{Bytes, Limits, Node, Player, Rank, Solution};

use super::value::Value;
use super::{Quoted, VERSION, comma};
use crate::error::excerpt;
use crate::{NamedGame, ReadError, document};

type Entry = (Option<Rank>, Option<Node>);

pub(crate) fn read_solution(
    named: &NamedGame,
    mut text: TextReader<'_>,
    limits: &Limits,
) -> Result<Solution, ReadError> {
    if text.peek(64).trim_ascii_start().starts_with(b"paritysol") {
        return Err(ReadError::invalid(
            None,
            "a paritysol file has no ranks: only a JSON solution can be verified",
        ));
    }
    let game = named.game();
    let (text, mut memory) = document::read(text, 1, limits)?;
    let [version, dead_ends, nodes] =
        Value::document(&text, "a solution", ["version", "dead_ends", "nodes"])?;
    let (Some(_), Some(nodes)) = (version, nodes) else {
        return Err(ReadError::invalid(None, "a solution has a `version` and `nodes`"));
    };
    if let Some(stated) = dead_ends {
        let [theirs, ours] = [stated.dead_ends()?, game.dead_ends()].map(|dead_ends| dead_ends.name());
        if theirs != ours {
            return Err(
                stated.error(format!("the solution takes dead ends as {theirs}, but the game as {ours}"))
            );
        }
    }

    memory.add(Bytes::of::<(Option<Entry>, Rank, Node)>(game.node_count() as u64))?;
    let mut entries = vec![None; game.node_count()];
    let name = |node| excerpt(&named.name(node).to_string());
    nodes.for_each_member("the nodes", |key, value| {
        limits.check()?;
        let node = key.node(named.names())?;
        match entries[node.index()].replace(read_entry(named, value)?) {
            Some(_) => Err(key.error(format!("node {} is solved twice", name(node)))),
            None => Ok(()),
        }
    })?;
    if let Some(missing) = entries.iter().position(Option::is_none) {
        return Err(ReadError::invalid(
            None,
            format!("the solution leaves out node {}", name(Node::new(missing))),
        ));
    }
    Solution::from_nodes(entries.into_iter().map(Option::unwrap_or_default)).map_err(ReadError::no_game)
}

fn read_entry(named: &NamedGame, value: Value<'_>) -> Result<Entry, ReadError> {
    let [winner, rank, next] = value.members("a solved node", ["winner", "rank", "move"])?;
    let winner = winner.ok_or_else(|| value.error("this node has no `winner`"))?.player()?;
    let rank = rank.map(|rank| rank.parse::<Rank>("a rank")).transpose()?;
    match (winner, rank) {
        (Player::Zero, None) => Err(value.error("this node is given to Player 0, but has no rank")),
        (Player::One, Some(_)) => Err(value.error("this node is given to Player 1, but has a rank")),
        _ => Ok((rank, next.map(|next| next.node(named.names())).transpose()?)),
    }
}

pub(crate) fn write_solution(named: &NamedGame, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    let name = |node| Quoted(named.names().of(node));
    let dead_ends = named.game().dead_ends().name();
    write!(out, "{{\n  \"version\": {VERSION},\n  \"dead_ends\": \"{dead_ends}\",\n  \"nodes\": {{")?;
    for node in named.game().nodes() {
        write!(out, "{}\n    {}: ", comma(node.index()), name(node))?;
        match solution.rank(node) {
            Some(rank) => write!(out, "{{\"winner\": 0, \"rank\": {rank}")?,
            None => write!(out, "{{\"winner\": 1, \"rank\": null")?,
        }
        match solution.best_move(node) {
            Some(next) => write!(out, ", \"move\": {}}}", name(next))?,
            None => write!(out, ", \"move\": null}}")?,
        }
    }
    writeln!(out, "\n  }}\n}}")
}
