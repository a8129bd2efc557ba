use crate::{Bytes, Game, LimitError, Limits, Node, Player, Rank};

/// Breadth first along predecessor lists, with a counter at each node. O(nodes + edges).
pub(super) fn ranks(game: &Game, limits: &Limits) -> Result<Vec<Option<Rank>>, LimitError> {
    let predecessors = game.predecessors(limits)?;
    let _memory = limits.reserve(Bytes::of::<(Rank, u32, Node)>(game.node_count() as u64))?;
    let mut ranks = vec![None; game.node_count()];
    let mut won = Vec::with_capacity(game.node_count());
    let mut wins_needed = vec![0; game.node_count()];
    for node in game.nodes() {
        if game.is_won_at_once(node) {
            ranks[node.index()] = Some(Rank::ZERO);
            won.push(node);
        } else if game.owner(node) == Player::Zero {
            wins_needed[node.index()] = 1;
        } else {
            wins_needed[node.index()] = game.successors(node).len() as u32;
        }
    }
    let mut next = 0;
    while let Some(&head) = won.get(next) {
        limits.check()?;
        next += 1;
        for &tail in predecessors.of(head) {
            let needed = &mut wins_needed[tail.index()];
            if *needed == 1 {
                ranks[tail.index()] = ranks[head.index()].map(Rank::next);
                won.push(tail);
            }
            *needed = needed.saturating_sub(1);
        }
    }
    Ok(ranks)
}
