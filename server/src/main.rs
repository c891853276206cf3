//! `antfront-server`.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use antfront_server::config::{Config, DEFAULT_TOML, Flags, Settings};
use antfront_server::ops::{self, AdminCommand, Desk, Event, Log, Sidecar, Signals};
use antfront_server::reach::{Listing, PortMapping};
use antfront_server::{Server, ServerHandle};
use clap::{CommandFactory, Parser, Subcommand};

/// Antfront's dedicated server. With no arguments it listens on UDP port 26870 and prints an invite.
#[derive(Parser)]
#[command(name = "antfront-server", version, propagate_version = true, args_override_self = true)]
struct Cli {
    #[command(flatten)]
    flags: Flags,
    /// Check the configuration, print the settings in force, and exit
    #[arg(long)]
    check: bool,
    /// Print a commented configuration holding every default, and exit
    #[arg(long, conflicts_with = "check")]
    print_config: bool,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    /// Give a command to the server that is running with this data folder
    #[command(subcommand)]
    Admin(AdminCommand),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    if let Some(Job::Completions { shell }) = cli.job {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "antfront-server", &mut script);
        return finish(print(String::from_utf8_lossy(&script)));
    }
    if cli.print_config {
        return finish(print(DEFAULT_TOML.trim_end()));
    }
    let (settings, config) = match Settings::load(&cli.flags) {
        Ok(loaded) => loaded,
        Err(error) => return fail(error, 2),
    };
    finish(match cli.job {
        Some(Job::Admin(command)) => admin(&config, command, cli.json),
        _ if cli.check => check(&settings, cli.json),
        _ => {
            Sidecar::from_environment().map_or_else(|cause| Err(cause.into()), |agones| serve(config, agones, cli.json))
        }
    })
}

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn finish(outcome: Outcome) -> ExitCode {
    outcome.map_or_else(|cause| fail(cause, 1), |()| ExitCode::SUCCESS)
}

fn fail(cause: impl Display, status: u8) -> ExitCode {
    writeln!(std::io::stderr(), "error: {cause}").ok();
    ExitCode::from(status)
}

fn print(text: impl Display) -> Outcome {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

fn check(settings: &Settings, json: bool) -> Outcome {
    print(if json { serde_json::to_string(settings)? } else { toml::to_string(settings)?.trim_end().to_owned() })
}

fn admin(config: &Config, command: AdminCommand, json: bool) -> Outcome {
    let answer = ops::send(&config.data_dir, command)?;
    if json { print(serde_json::to_string(&answer)?) } else { print(answer) }
}

/// Dropping a server ends its matches, as when a hosting player quits. A dedicated one keeps them for its next start,
/// however it comes to exit.
struct KeepMatches(ServerHandle);

impl Drop for KeepMatches {
    fn drop(&mut self) {
        self.0.stop();
    }
}

fn serve(mut config: Config, agones: Option<Sidecar>, json: bool) -> Outcome {
    let _log = Log::start();
    if let (Some(sidecar), None) = (agones, &config.advertise) {
        config.advertise = Some(sidecar.public_address()?);
    }
    let signals = Signals::catch()?;
    let mut server = Server::start(config.clone())?;
    let _keep = KeepMatches(server.handle());
    let handle = server.handle();
    signals.on_stop(move || handle.stop());

    let desk = Desk::open(&server, config.metrics)?;
    let idle_time = Duration::from_secs(config.limits.abandoned_match_seconds.into());
    let _attendance = agones.map(|sidecar| sidecar.attend(&server, idle_time));
    let _mapping = config.upnp.then(|| PortMapping::request(server.address()));
    let _listing = config.lan.then(|| {
        Listing::announce(server.address(), "Dedicated server", &server.invite().to_string(), config.password.is_some())
    });

    for event in server.events() {
        let mut object = event.to_json();
        if let (Event::Listening { .. }, Some(address)) = (&event, desk.metrics_address()) {
            object["metrics"] = address.to_string().into();
        }
        // Matches go on whether or not anyone reads this.
        if let Err(error) = if json { print(object) } else { print(event) } {
            tracing::warn!("{error}");
        }
    }
    Ok(())
}
