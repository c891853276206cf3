//! `antfront inspect`.

mod stats;

use std::path::PathBuf;

use antfront_client_core::playback::Summary;
use antfront_format::replay::EndReason;
use antfront_format::replay::{Recorded, Replay, Tail};
use antfront_sim::clock::Clock;
use antfront_sim::{Command, TICKS_PER_SECOND};
use serde_json::{Value, json};

use super::output;
use crate::failure::Failure;
use crate::tools::input::open_replay;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A replay's file, or its link
    file: PathBuf,
    /// List the commands, in place of the summary
    #[arg(long)]
    commands: bool,
    /// List the joins, drops, pauses and chat, in place of the summary
    #[arg(long)]
    notes: bool,
    /// Also play the replay, and write each colony's figures over time
    #[arg(long, value_name = "FILE.csv")]
    stats: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let replay = open_replay(&args.file)?;
    let print = |object: Value, text: String| if args.json { output::json(&object) } else { output::line(text) };
    let timed = |tick, text| format!("{:>6}  tick {tick:<6}  {text}", Clock(tick).to_string());
    if args.commands {
        for recorded @ Recorded { tick, colony, command } in replay.commands() {
            print(command_object(recorded), timed(*tick, format!("colony {}  {command}", colony.number())))?;
        }
    }
    if args.notes {
        for (tick, note) in replay.notes() {
            let (kind, colony) = note.topic();
            let colony = colony.map(|colony| colony.number());
            let object = json!({ "tick": tick, "kind": kind, "colony": colony, "note": note.to_string() });
            print(object, timed(*tick, note.to_string()))?;
        }
    }
    if !args.commands && !args.notes {
        let summary = Summary::of(&replay);
        print(summary_object(&replay, &summary), summary_text(&replay, &summary))?;
    }
    let mut fault = args.stats.map(|path| stats::write(&replay, &path)).transpose()?.flatten();
    if let Tail::Damaged(damage) = replay.tail() {
        fault.get_or_insert(damage);
    }
    fault.map_or(Ok(()), |fault| Err(Failure::job(format!("{}: {fault}", args.file.display()))))
}

fn command_object(&Recorded { tick, colony, command }: &Recorded) -> Value {
    let colony = colony.number();
    match command {
        Command::Door { chamber, toward } => json!({
            "tick": tick, "colony": colony, "command": "door", "chamber": chamber.name(),
            "open": toward.is_some(), "toward": toward.map(|target| target.number()),
        }),
        Command::Gather { chamber, site, feeds } => json!({
            "tick": tick, "colony": colony, "command": "gather", "chamber": chamber.name(),
            "site": site.number(), "feeds": feeds.name(),
        }),
    }
}

fn summary_object(replay: &Replay, summary: &Summary) -> Value {
    let header = replay.header();
    let players = summary.players.iter().zip(&summary.teams).zip(1..).map(|((player, team), colony): (_, u8)| {
        let handicap = header.setup.handicap(antfront_sim::ColonyId(colony - 1));
        json!({ "colony": colony, "name": player.name, "team": team.0, "bot": player.bot, "handicap": handicap })
    });
    json!({
        "match": summary.code,
        "started": jiff::Timestamp::from_second(summary.started_unix).ok().map(|time| time.to_string()),
        "players": players.collect::<Vec<_>>(),
        "map": summary.map,
        "size": header.setup.size.name(),
        "seed": header.setup.seed,
        "first_tick": summary.first_tick,
        "ticks": summary.last_tick,
        "seconds": summary.last_tick / TICKS_PER_SECOND,
        "complete": summary.complete,
        "damaged": summary.damaged,
        "winner": summary.end.and_then(|end| end.winner).map(|team| team.0),
        "by": summary.end.map(|end| end.by.name()),
        "countdown": summary.end.is_some_and(|end| end.by == EndReason::Countdown),
        "goal": summary.end.is_some_and(|end| end.by == EndReason::Goal),
        "challenge": header.setup.challenge.as_ref().map(|challenge| &challenge.name),
        "hash": summary.end.map(|end| end.hash.to_string()),
        "commands": replay.commands().len(),
        "format_version": replay.format_version(),
        "rules_revision": header.setup.revision,
        "game_version": header.game_version,
    })
}

fn summary_text(replay: &Replay, summary: &Summary) -> String {
    let header = replay.header();
    let mut rows = vec![
        ("Match".to_owned(), format!("{}, {}", summary.code, summary.date)),
        ("Map".to_owned(), format!("{}, seed {}", summary.map, header.setup.seed)),
    ];
    rows.extend(
        (header.setup.size != antfront_sim::Size::Normal).then(|| ("Size".to_owned(), header.setup.size.to_string())),
    );
    rows.extend(header.setup.challenge.iter().map(|challenge| ("Challenge".to_owned(), challenge.title.clone())));
    for ((player, team), colony) in summary.players.iter().zip(&summary.teams).zip(1..) {
        let mut kind = if player.bot { ", a bot" } else { "" }.to_owned();
        kind.extend(header.setup.handicaps.get(colony - 1).map(|income| format!(", income {income}")));
        rows.push((format!("Colony {colony}"), format!("{} (team {}{kind})", player.name, team.0)));
    }
    let start =
        if summary.first_tick > 0 { format!(", recorded from {}", Clock(summary.first_tick)) } else { "".into() };
    let (format, rules) = (replay.format_version(), header.setup.revision);
    rows.extend([
        ("Length".to_owned(), format!("{} ({} ticks){start}", summary.length(), summary.last_tick)),
        ("Result".to_owned(), summary.result()),
        ("Versions".to_owned(), format!("Antfront {}, format {format}, rules revision {rules}", header.game_version)),
    ]);
    rows.iter().map(|(label, value)| format!("{label:<10}{value}")).collect::<Vec<_>>().join("\n")
}
