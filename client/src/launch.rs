//! The commands that open a window.

use crate::failure::Failure;

#[derive(clap::Subcommand, Debug)]
pub enum Launch {}

/// Opens the window: on the menu, when there is no command.
pub fn run(_launch: Option<Launch>) -> Result<(), Failure> {
    Err(Failure::job("this command is not built yet"))
}
