//! Cops and Robbers and its variants: cop numbers, capture times and optimal strategies.
