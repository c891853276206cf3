//! The commands that open a window.

use std::path::PathBuf;

use antfront_format::protocol::Invite;
use antfront_server::config::Flags;
use antfront_sim::bots::Strategy;
use antfront_sim::clock::Clock;
use antfront_sim::{Percent, Size};

#[derive(clap::Subcommand, Debug)]
pub enum Launch {
    /// Play a match against a bot, or a challenge
    Play(PlayArgs),
    /// Host a game for friends, and show its invite
    Host(Box<HostArgs>),
    /// Play or watch a game that someone hosts
    Join(JoinArgs),
    /// Watch a replay
    Replay {
        /// An .antreplay file
        file: PathBuf,
        /// The time to start from
        #[arg(long, value_name = "M:SS")]
        at: Option<Clock>,
    },
    /// Watch a scenario, with the swarm's rules switchable
    Lab {
        /// A scenario file, or the name of an example such as `clash`
        scenario: PathBuf,
        /// The seed of the battle
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
}

#[derive(clap::Args, Debug)]
pub struct PlayArgs {
    /// The bot to play against. Several, with commas between, make a larger match. In a challenge, they are on your
    /// side [default: adaptive-easy, or in a challenge, none]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub bot: Vec<Strategy>,
    /// One of the maps that `antfront maps` lists, or a file
    #[arg(long, value_name = "NAME-OR-FILE", default_value = "meadow")]
    pub map: String,
    /// How many ants there are: normal, large or vast
    #[arg(long, default_value_t)]
    pub size: Size,
    /// Each colony's income, yours first. 100 is even
    #[arg(long, value_name = "PERCENT,…", value_delimiter = ',', value_parser = Percent::handicap)]
    pub handicap: Vec<Percent>,
    /// Play one of the challenges that `antfront challenges` lists, or a file
    #[arg(long, value_name = "NAME-OR-FILE", conflicts_with_all = ["map", "size", "handicap"])]
    pub challenge: Option<String>,
    /// The seed of the map and the match [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(clap::Args, Debug)]
pub struct HostArgs {
    /// Your name [default: the one in the settings]
    #[arg(long)]
    pub name: Option<String>,
    /// Be ready at once
    #[arg(long)]
    pub ready: bool,
    /// Print the server's events as JSON, one a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten, next_help_heading = "Server")]
    pub server: Flags,
}

#[derive(clap::Args, Debug)]
pub struct JoinArgs {
    /// An invite, or HOST[:PORT] to trust that server on first use
    pub invite: Invite,
    /// Your name [default: the one in the settings]
    #[arg(long)]
    pub name: Option<String>,
    /// The game's password, if it has one
    #[arg(long, value_name = "P")]
    pub password: Option<String>,
    /// Be ready at once
    #[arg(long)]
    pub ready: bool,
    /// Watch, and take no seat
    #[arg(long)]
    pub watch: bool,
}
