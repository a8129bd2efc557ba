//! Cops and Robbers.
