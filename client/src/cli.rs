//! The command line.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::Failure;
use crate::launch::Launch;
use crate::register;
use crate::tools::{bench, bot, inspect, lists, output, simulate, tournament, verify};
#[cfg(feature = "gui")]
use crate::window::run as open_window;

/// An online strategy game of ant swarms, played with nest doors. With no command, opens the menu, or the
/// invite, link or file that is given.
#[derive(Parser, Debug)]
#[command(name = "antfront", version, propagate_version = true)]
pub struct Cli {
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Subcommand, Debug)]
enum Job {
    #[command(flatten)]
    Window(Launch),
    /// Join a match as a computer player, with no window
    Bot(bot::Args),
    /// Simulate a replay and check every hash in it
    Verify(verify::Args),
    /// Show what a replay holds
    Inspect(inspect::Args),
    /// Run a battle from a scenario file
    Simulate(simulate::Args),
    /// Play bots against each other
    Tournament(tournament::Args),
    /// List the built-in maps
    Maps(lists::Args),
    /// List the built-in challenges, with your medals
    Challenges(lists::Args),
    /// Time the simulation on a large battle
    Bench(bench::Args),
    /// Have this desktop open invites and replays with the game
    Register(register::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    /// A lone invite, link or file stands for `open`. A mistyped command is still told which one it is like.
    pub fn from_arguments(mut arguments: Vec<OsString>) -> Result<Self, clap::Error> {
        let is_no_word =
            |given: &OsString| given.to_string_lossy().contains([':', '.', '/', '\\']) || Path::new(given).is_file();
        match (Self::try_parse_from(&arguments), &arguments[..]) {
            (Err(error), [_, given]) if error.kind() == ErrorKind::InvalidSubcommand && is_no_word(given) => {
                arguments.insert(1, "open".into());
                Self::try_parse_from(arguments)
            }
            (parsed, _) => parsed,
        }
    }

    pub fn run(self) -> Result<(), Failure> {
        match self.job {
            None => open_window(None),
            Some(Job::Window(command)) => open_window(Some(command)),
            Some(Job::Bot(args)) => bot::run(args),
            Some(Job::Verify(args)) => verify::run(args),
            Some(Job::Inspect(args)) => inspect::run(args),
            Some(Job::Simulate(args)) => simulate::run(args),
            Some(Job::Tournament(args)) => tournament::run(args),
            Some(Job::Maps(args)) => lists::maps(args),
            Some(Job::Challenges(args)) => lists::challenges(args),
            Some(Job::Bench(args)) => bench::run(args),
            Some(Job::Register(args)) => register::run(args),
            Some(Job::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "antfront", &mut script);
                output::line(String::from_utf8_lossy(&script))
            }
        }
    }
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Option<Launch>) -> Result<(), Failure> {
    Err(Failure::input(
        "this build has no window: it was made without the `gui` feature. Build without `--no-default-features` \
         to play, or see `antfront --help` for the commands that need no window",
    ))
}
