//! The Cat and Mouse II game on a grid, solved exactly.
