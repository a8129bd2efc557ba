//! Figures and playable pages for solved pursuit games.
