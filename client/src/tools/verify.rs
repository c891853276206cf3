//! `antfront verify`.

use crate::failure::Failure;

#[derive(clap::Args, Debug)]
pub struct Args {}

pub fn run(_args: Args) -> Result<(), Failure> {
    Err(Failure::job("this command is not built yet"))
}
