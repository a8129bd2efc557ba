//! What exploring a game stores about its positions. Both stores pay the budget before they grow.

use std::hash::BuildHasher;

use fixedbitset::FixedBitSet;
use hashbrown::HashTable;

use crate::digraph::MAX_COUNT;
use crate::{Bytes, LimitError, Limits, Node, Player, Reservation, Rules};

pub(crate) const EXPLORING_STAGE: &str = "exploring positions";

/// Canonical positions, numbered as they are met.
pub(crate) struct Positions<R: Rules> {
    list: Vec<R::Position>,
    list_memory: Reservation,
    /// What the positions own on the heap, paid for a little ahead to keep threads off the shared counter.
    heap: Bytes,
    heap_memory: Reservation,
    table: HashTable<Node>,
    table_memory: Reservation,
    hasher: foldhash::fast::RandomState,
}

impl<R: Rules> Positions<R> {
    pub(crate) fn starting_with(
        rules: &R,
        starts: impl IntoIterator<Item = R::Position>,
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let mut positions = Self {
            list: Vec::new(),
            list_memory: limits.reserve(Bytes(0))?,
            heap: Bytes(0),
            heap_memory: limits.reserve(Bytes(0))?,
            table: HashTable::new(),
            table_memory: limits.reserve(Bytes(0))?,
            hasher: foldhash::fast::RandomState::default(),
        };
        for start in starts {
            limits.check()?;
            positions.insert(rules, start, limits)?;
        }
        Ok(positions)
    }

    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn get(&self, index: usize) -> Option<&R::Position> {
        self.list.get(index)
    }

    pub(crate) fn as_slice(&self) -> &[R::Position] {
        &self.list
    }

    pub(crate) fn find(&self, canonical: &R::Position) -> Option<Node> {
        self.find_hashed(canonical, self.hasher.hash_one(canonical))
    }

    fn find_hashed(&self, canonical: &R::Position, hash: u64) -> Option<Node> {
        self.table.find(hash, |node| self.list[node.index()] == *canonical).copied()
    }

    /// The node of `position`'s canonical form, which is added if it is new.
    pub(crate) fn insert(
        &mut self,
        rules: &R,
        position: R::Position,
        limits: &Limits,
    ) -> Result<Node, LimitError> {
        let position = rules.canonical(position);
        let hash = self.hasher.hash_one(&position);
        if let Some(node) = self.find_hashed(&position, hash) {
            return Ok(node);
        }
        if self.len() == MAX_COUNT {
            return Err(LimitError::TooMany { what: "positions", most: MAX_COUNT as u64 });
        }
        if self.len() == self.table.capacity() {
            self.enlarge_table(limits)?;
        }
        self.pay_for_heap(rules.heap_size(&position))?;
        self.list_memory.grow(&mut self.list, 1)?;
        let node = Node::new(self.len());
        self.list.push(position);
        self.enter(node, hash);
        Ok(node)
    }

    fn enter(&mut self, node: Node, hash: u64) {
        self.table.insert_unique(hash, node, |node| self.hasher.hash_one(&self.list[node.index()]));
    }

    fn pay_for_heap(&mut self, bytes: usize) -> Result<(), LimitError> {
        /// What a usual allocator adds to a block.
        const BLOCK_OVERHEAD: Bytes = Bytes(16);
        if bytes > 0 {
            self.heap = self.heap + Bytes(bytes as u64) + BLOCK_OVERHEAD;
            if self.heap > self.heap_memory.bytes() {
                self.heap_memory.resize(self.heap + Bytes(self.heap.0 / 64))?;
            }
        }
        Ok(())
    }

    /// Builds the table anew from the list: the old one can go first, and the work can be cancelled.
    #[cold]
    fn enlarge_table(&mut self, limits: &Limits) -> Result<(), LimitError> {
        // A slot is a node and a control byte, and seven in eight are used.
        let slots = (self.len() * 2).next_power_of_two().max(16);
        let needed = (Bytes::of::<Node>(1) + Bytes(1)) * slots as u64 + Bytes(32);
        self.table_memory.resize(needed)?;
        self.table = HashTable::new();
        self.table.try_reserve(slots / 8 * 7, |_| 0).map_err(|_| LimitError::Allocation { needed })?;
        for index in 0..self.len() {
            limits.check()?;
            self.enter(Node::new(index), self.hasher.hash_one(&self.list[index]));
        }
        Ok(())
    }
}

/// Who moves and who has won at each position.
pub(crate) struct Sides {
    list: Vec<(Player, Option<Player>)>,
    memory: Reservation,
}

impl Sides {
    pub(crate) fn new(limits: &Limits) -> Result<Self, LimitError> {
        Ok(Self { list: Vec::new(), memory: limits.reserve(Bytes(0))? })
    }

    /// Adds the next position, and returns its winner.
    pub(crate) fn push<R: Rules>(
        &mut self,
        rules: &R,
        position: &R::Position,
    ) -> Result<Option<Player>, LimitError> {
        let winner = rules.winner(position);
        self.memory.grow(&mut self.list, 1)?;
        self.list.push((rules.turn(position), winner));
        Ok(winner)
    }

    pub(crate) fn owned_by_one(&self) -> FixedBitSet {
        self.nodes_where(|turn, _| turn == Player::One)
    }

    pub(crate) fn won_by(&self, player: Player) -> FixedBitSet {
        self.nodes_where(|_, winner| winner == Some(player))
    }

    fn nodes_where(&self, wanted: impl Fn(Player, Option<Player>) -> bool) -> FixedBitSet {
        let mut set = FixedBitSet::with_capacity(self.list.len());
        for (node, &(turn, winner)) in self.list.iter().enumerate() {
            set.set(node, wanted(turn, winner));
        }
        set
    }
}
