//! `pursuit completions`.

use clap::Args;
use clap_complete::Shell;

use crate::error::Result;
use crate::{Cli, output};

/// Print a script that makes a shell complete pursuit's commands and options
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pursuit completions bash > ~/.local/share/bash-completion/completions/pursuit
  pursuit completions fish > ~/.config/fish/completions/pursuit.fish")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::in_full(), "pursuit", &mut script);
        output::print_bytes(&script)
    }
}
