//! The Cat and Mouse game on a graph, solved exactly.
