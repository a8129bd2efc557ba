//! Cat and Mice (Fox and Hounds), solved exactly, with graded players.
