//! `fieldwright completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::{Exit, Failure};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fieldwright completions bash > ~/.local/share/bash-completion/completions/fieldwright
  fieldwright completions fish > ~/.config/fish/completions/fieldwright.fish")]
pub struct Args {
    /// The shell that will run the script
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "fieldwright", &mut script);
    crate::print(&String::from_utf8_lossy(&script))
}
