//! The commands that draw.

use std::ffi::OsString;
use std::path::PathBuf;

use antfront_format::protocol::{Invite, InviteError, ReplayLink};
use antfront_server::config::Flags;
use antfront_sim::bots::Strategy;
use antfront_sim::clock::Clock;
use antfront_sim::{Percent, Size};
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::value_parser;
use url::Url;

#[derive(clap::Subcommand, Debug)]
pub enum Launch {
    /// Open an invite, a link or a file. The word `open` may be left out
    Open {
        /// A file may be a replay, a scenario, a map or a challenge
        #[arg(value_name = "INVITE-LINK-OR-FILE", value_parser = OsStringValueParser::new().try_map(Opening::named))]
        what: Option<Opening>,
    },
    /// Play a match against a bot, or a challenge
    Play(PlayArgs),
    /// Host a game for friends, and show its invite
    Host(Box<HostArgs>),
    /// Play or watch a game that someone hosts
    Join(JoinArgs),
    /// Watch a replay
    Replay {
        /// An .antreplay file, or a link to a match
        file: PathBuf,
        /// The time to start from
        #[arg(long, value_name = "M:SS")]
        at: Option<Clock>,
    },
    /// Draw part of a replay as a GIF, with no display
    Clip(ClipArgs),
    /// Watch a scenario, with the swarm's rules switchable
    Lab {
        /// A scenario file, or the name of an example such as `clash`
        scenario: PathBuf,
        /// The seed of the battle
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    File(PathBuf),
    Replay(ReplayLink),
    Match(Invite),
    /// And why. One may have been clicked on, with no terminal to say that in.
    BrokenInvite(String),
}

impl Opening {
    fn named(given: OsString) -> Result<Self, String> {
        let text = given.to_string_lossy();
        // A desktop may hand a file over as a URL.
        let as_url =
            Url::parse(&text).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
        let path = as_url.clone().unwrap_or_else(|| given.clone().into());
        let has_port = text.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
        if path.is_file() {
            Ok(Self::File(path))
        } else if text.to_ascii_lowercase().contains(ReplayLink::PAGE_PATH) {
            text.parse().map(Self::Replay).map_err(|cause| cause.to_string())
        } else if as_url.is_none() && (text.contains("://") || text.contains('#') || has_port) {
            Ok(text.parse().map_or_else(|cause: InviteError| Self::BrokenInvite(cause.to_string()), Self::Match))
        } else {
            // A server's bare name looks just like a file's.
            Err("there is no such file. To join a server by its name alone, use `antfront join`".into())
        }
    }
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

#[derive(clap::Args, Debug)]
pub struct ClipArgs {
    /// An .antreplay file, or a link to a match
    pub file: PathBuf,
    /// The time to start from [default: the link's, or the start]
    #[arg(long, value_name = "M:SS")]
    pub at: Option<Clock>,
    /// How long it lasts, up to 60
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..=60))]
    pub seconds: u32,
    /// Where to write it
    #[arg(long, value_name = "FILE.gif")]
    pub out: PathBuf,
    /// In pixels, from 160 to 1280. The picture is 16 by 9
    #[arg(long, value_name = "N", default_value_t = 640, value_parser = value_parser!(u16).range(160..=1280))]
    pub width: u16,
    /// The middle of the picture and its width, in u [default: wherever the action is]
    #[arg(long, value_name = "X,Y,WIDTH", allow_hyphen_values = true, value_parser = view)]
    pub view: Option<[f32; 3]>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

fn view(text: &str) -> Result<[f32; 3], &'static str> {
    let numbers: Result<Vec<f32>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    let is_on_a_map =
        |&[x, y, width]: &[f32; 3]| x.abs() <= 4000.0 && y.abs() <= 4000.0 && (8.0..=8000.0).contains(&width);
    let view = numbers.ok().and_then(|numbers| numbers.try_into().ok()).filter(is_on_a_map);
    view.ok_or("give a place within 4,000 u of the middle and a width from 8 to 8,000, such as -20,0,80")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_opened_is_told_by_its_form() {
        let (named, folder) = (|text: &str| Opening::named(text.into()), tempfile::tempdir().unwrap());
        let file = folder.path().join("Zoë's match #2");
        std::fs::write(&file, "").unwrap();
        for written in [file.to_str().unwrap(), Url::from_file_path(&file).unwrap().as_str()] {
            assert_eq!(named(written), Ok(Opening::File(file.clone())));
        }
        for invite in ["antfront://ants.example.org/den/", "<https://ants.example.org/den?watch>", "192.0.2.1:26870"] {
            assert_eq!(named(invite), Ok(Opening::Match(invite.parse().unwrap())));
        }
        let link = format!("http://ants.example.org/_/watch/{}?at=1:00", "ab".repeat(16));
        assert_eq!(named(&link), Ok(Opening::Replay(link.parse().unwrap())));
        assert!(matches!(named("antfront://ants.example.org#12"), Ok(Opening::BrokenInvite(_))));
        for missing in ["gone.antreplay", "file:///gone.antreplay", "C:\\gone"] {
            assert!(named(missing).unwrap_err().contains("no such file"), "{missing}");
        }
    }
}
