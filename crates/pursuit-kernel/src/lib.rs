//! A bit-parallel attractor for a team of pursuers against one evader.
