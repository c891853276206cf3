//! `antfront bot`: a client with no window, whose commands come from a bot.

use std::time::Duration;

use antfront_client_core::{ClientEvent, Connection, JoinOptions, SessionView};
use antfront_format::protocol::{ChatLine, Invite, MatchCode};
use antfront_format::replay::End;
use antfront_sim::bots::Strategy;
use antfront_sim::clock::Clock;

use super::output;
use crate::failure::Failure;
use crate::home::Home;
use crate::net::Client;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The server's invite or link, or HOST[:PORT]
    invite: Invite,
    /// How to play: open, turtle, rusher, boomer, pulser, raider, counter, adaptive-easy, adaptive or adaptive-hard
    #[arg(long, value_name = "NAME", default_value = "adaptive")]
    strategy: Strategy,
    /// The name to play under. Started again with the same name, a bot takes its seat back [default: the link's, or Bot]
    #[arg(long, allow_hyphen_values = true)]
    name: Option<String>,
    /// Spectate, and take no seat
    #[arg(long)]
    watch: bool,
    /// The match to join, in place of the invite's
    #[arg(long = "match", value_name = "CODE")]
    code: Option<MatchCode>,
    /// The server's or the match's password
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    password: Option<String>,
    /// Flip one bit of this client's world after each of these ticks, to see a desync repaired
    #[arg(long, value_name = "TICK,…", value_delimiter = ',')]
    corrupt_at: Vec<u32>,
    /// Print each event as a line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let invite = Invite { code: args.code.or(args.invite.code), ..args.invite };
    let invited = JoinOptions::named(invite, args.name, "Bot");
    let options = JoinOptions {
        password: args.password,
        watch: args.watch || invited.watch,
        ready: true,
        one_game: true,
        is_unseen: true,
        autopilot: Some(args.strategy),
        corrupt_at: args.corrupt_at,
        ..invited
    };
    let client = Client::join(options, &Home::locate());
    loop {
        for event in client.wait_for_events(Duration::from_secs(60)) {
            if args.json {
                if let Some(object) = event.to_json(&client.view()) {
                    output::json(&object)?;
                }
            } else if let Some(text) = sentence(&event, &client.view()) {
                output::line(text)?;
            }
            match event {
                ClientEvent::Ended(_) => return Ok(()),
                ClientEvent::Closed(problem) => return Err(Failure::job(problem)),
                ClientEvent::Notice(text) | ClientEvent::Chat(ChatLine { from: None, text, .. }) => {
                    output::remark(format_args!("* {text}"))
                }
                ClientEvent::Chat(ChatLine { from: Some(name), text, .. }) => {
                    output::remark(format_args!("<{name}> {text}"))
                }
                _ => {}
            }
        }
    }
}

/// The line that a person reads in place of the JSON object. Some events have neither.
fn sentence(event: &ClientEvent, view: &SessionView) -> Option<String> {
    Some(match *event {
        ClientEvent::Joined { colony: Some(colony) } => format!("Joined as colony {}", colony.number()),
        ClientEvent::Joined { colony: None } => "Joined as a spectator".into(),
        ClientEvent::Started => "The match has started".into(),
        ClientEvent::Rejoined { tick } => format!("Rejoined at {}", Clock(tick)),
        ClientEvent::Repaired { tick } => format!("Repaired at {}", Clock(tick)),
        ClientEvent::Status { tick, hash, input_delay } => {
            let delay = input_delay.map(|delay| format!("  input delay {} ms", delay.as_millis())).unwrap_or_default();
            format!("{}  {hash}  round trip {} ms{delay}", Clock(tick), view.rtt.as_millis())
        }
        ClientEvent::Ended(End { tick, hash, winner, by }) => {
            let winner = winner.map_or("nobody".into(), |team| format!("team {}", team.0));
            format!("Ended at {} with hash {hash}: {winner} won ({})", Clock(tick), by.name())
        }
        _ => return None,
    })
}
