//! The views, on a small game that is stated here. The browser's part is in `browser-tests`.

mod chase;
mod explain;
mod figure;
mod page;
mod play;
