//! `antfront bot`: a client with no window, whose commands come from a bot.

use std::time::Duration;

use antfront_format::protocol::{ChatLine, Invite, MatchCode};
use antfront_format::replay::End;
use antfront_sim::bots::Strategy;
use antfront_sim::clock::Clock;
use serde_json::{Value, json};

use super::output;
use crate::failure::Failure;
use crate::home::Home;
use crate::net::{Client, JoinOptions};
use crate::session::{ClientEvent, View};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The server's invite, or HOST[:PORT]
    invite: Invite,
    /// How to play: open, turtle, rusher, boomer, pulser, raider, counter, adaptive-easy, adaptive or adaptive-hard
    #[arg(long, value_name = "NAME", default_value = "adaptive")]
    strategy: Strategy,
    /// The name to play under. Started again with the same name, a bot takes its seat back
    #[arg(long, default_value = "Bot", allow_hyphen_values = true)]
    name: String,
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
    let options = JoinOptions {
        password: args.password,
        watch: args.watch,
        ready: true,
        one_game: true,
        autopilot: Some(args.strategy),
        corrupt_at: args.corrupt_at,
        ..JoinOptions::new(invite, args.name)
    };
    let client = Client::join(options, &Home::locate());
    loop {
        for event in client.wait_for_events(Duration::from_secs(60)) {
            match describe(&event, &client.view()) {
                Some((json, _)) if args.json => output::json(&json)?,
                Some((_, sentence)) => output::line(sentence)?,
                None => {}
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

/// An event for a script and for a person, if it is a result.
fn describe(event: &ClientEvent, view: &View) -> Option<(Value, String)> {
    let milliseconds = |time: Duration| (time.as_secs_f64() * 1e4).round() / 10.0;
    Some(match *event {
        ClientEvent::Joined { colony } => {
            let colony = colony.map(|colony| colony.number());
            let role = colony.map_or("a spectator".into(), |number| format!("colony {number}"));
            (json!({ "event": "joined", "colony": colony }), format!("Joined as {role}"))
        }
        ClientEvent::Started => (json!({ "event": "started" }), "The match has started".into()),
        ClientEvent::Rejoined { tick } => {
            (json!({ "event": "rejoined", "tick": tick }), format!("Rejoined at {}", Clock(tick)))
        }
        ClientEvent::Repaired { tick } => {
            (json!({ "event": "repaired", "tick": tick }), format!("Repaired at {}", Clock(tick)))
        }
        ClientEvent::Status { tick, hash, input_delay } => {
            let status = json!({
                "event": "status",
                "tick": tick,
                "hash": hash.to_string(),
                "rtt_ms": milliseconds(view.rtt),
                "input_delay_ms": input_delay.map(milliseconds),
                "sent_bytes": view.sent_bytes,
                "received_bytes": view.received_bytes,
            });
            let delay = input_delay.map(|delay| format!("  input delay {} ms", delay.as_millis())).unwrap_or_default();
            (status, format!("{}  {hash}  round trip {} ms{delay}", Clock(tick), view.rtt.as_millis()))
        }
        ClientEvent::Ended(End { tick, hash, winner, by }) => {
            let ended = json!({
                "event": "ended",
                "tick": tick,
                "hash": hash.to_string(),
                "winner": winner.map(|team| team.0),
                "by": by.name(),
                "replay": view.replay.as_ref().map(|path| path.to_string_lossy()),
            });
            let winner = winner.map_or("nobody".into(), |team| format!("team {}", team.0));
            (ended, format!("Ended at {} with hash {hash}: {winner} won ({})", Clock(tick), by.name()))
        }
        _ => return None,
    })
}
