//! `antfront-server`.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use antfront_server::config::{Config, DEFAULT_TOML, Flags, Settings, tidy_environment};
use antfront_server::ops::{AdminCommand, AdminPorts, Log, Sidecar, Signals, send_admin_command, stop};
use antfront_server::reach::{Listing, PortMapping};
use antfront_server::report::Event;
use antfront_server::storage::StorageError;
use antfront_server::{Server, ServerHandle, StartError};
use clap::{CommandFactory, Parser, Subcommand};

/// How long a server that has been told to stop waits for the reader of its events.
const LAST_EVENTS_TIME: Duration = Duration::from_secs(1);

/// Antfront's dedicated server. With no arguments it listens on port 26870, and prints an invite and a link.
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

/// Why the program failed, and its exit status.
struct Failure(String, u8);

impl Failure {
    fn job(cause: impl Display) -> Self {
        Self(cause.to_string(), 1)
    }

    /// A wrong call or an unreadable input, which trying again will not mend.
    fn input(cause: impl Display) -> Self {
        Self(cause.to_string(), 2)
    }
}

type Outcome = Result<(), Failure>;

#[allow(unsafe_code)]
fn main() -> ExitCode {
    // SAFETY: there is no other thread yet.
    unsafe { tidy_environment() };
    let Err(Failure(cause, status)) = run(Cli::parse()) else { return ExitCode::SUCCESS };
    writeln!(std::io::stderr(), "error: {cause}").ok();
    ExitCode::from(status)
}

fn run(cli: Cli) -> Outcome {
    let load = || load(&cli.flags);
    match cli.job {
        Some(Job::Completions { shell }) => print_completions(shell),
        _ if cli.print_config => print(DEFAULT_TOML.trim_end()),
        _ if cli.check => check(&load()?.0, cli.json),
        Some(Job::Admin(command)) => admin(&load()?.1, command, cli.json),
        None => serve(load()?.1, cli.json),
    }
}

/// Warnings do not go through the log, so that no setting can hide them.
fn load(flags: &Flags) -> Result<(Settings, Config), Failure> {
    let (settings, config) = Settings::load(flags).map_err(Failure::input)?;
    for warning in &config.warnings {
        writeln!(std::io::stderr(), "warning: {warning}").ok();
    }
    Ok((settings, config))
}

fn print(text: impl Display) -> Outcome {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Failure::job(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

fn print_completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "antfront-server", &mut script);
    print(String::from_utf8_lossy(&script))
}

fn check(settings: &Settings, json: bool) -> Outcome {
    if json {
        print(serde_json::to_string(settings).map_err(Failure::job)?)
    } else {
        print(toml::to_string(settings).map_err(Failure::job)?.trim_end())
    }
}

fn admin(config: &Config, command: AdminCommand, json: bool) -> Outcome {
    let answer = send_admin_command(&config.data_dir, command).map_err(Failure::job)?;
    if json { print(serde_json::to_string(&answer).map_err(Failure::job)?) } else { print(answer) }
}

/// Dropping a server ends its matches, as when a hosting player quits. A dedicated one keeps them for its next start,
/// however it comes to exit.
struct KeepMatches(ServerHandle);

impl Drop for KeepMatches {
    fn drop(&mut self) {
        self.0.stop();
    }
}

fn serve(mut config: Config, json: bool) -> Outcome {
    let agones = Sidecar::from_environment().map_err(Failure::input)?;
    let _log = Log::start();
    if let (Some(sidecar), None) = (agones, &config.advertise) {
        config.advertise = Some(sidecar.public_address().map_err(Failure::job)?);
    }
    let signals = Signals::catch().map_err(Failure::job)?;
    let mut server = Server::start(config.clone()).map_err(|error| match error {
        StartError::Storage(StorageError::DamagedKey(_)) | StartError::Certificate(_) => Failure::input(error),
        _ => Failure::job(error),
    })?;
    let _keep = KeepMatches(server.handle());
    let (stopped, over) = mpsc::channel();
    let (handle, printed) = (server.handle(), stopped.clone());
    let drain_seconds = config.drain_seconds.or(agones.map(|_| Sidecar::DRAIN_SECONDS));
    let reloading = server.handle();
    let reload = move || match reloading.reload() {
        Ok(_) => tracing::info!("SIGHUP reloads the configuration. To stop the server, send SIGTERM"),
        Err(cause) => tracing::error!("SIGHUP: {cause}"),
    };
    signals.act(reload, move || {
        stop(&handle, drain_seconds.map(|seconds| Duration::from_secs(seconds.into())));
        std::thread::sleep(LAST_EVENTS_TIME);
        stopped.send(()).ok();
    });

    let _admin = AdminPorts::open(&server).map_err(Failure::job)?;
    let idle_time = Duration::from_secs(config.limits.abandoned_match_seconds.into());
    let _reporter = agones.map(|sidecar| sidecar.report_on(&server, idle_time));
    let _mapping = config.upnp.then(|| PortMapping::request(server.address(), server.serves_tcp()));
    let _listing = config.lan.then(|| {
        Listing::announce(server.address(), "Dedicated server", &server.invite().to_string(), config.password.is_some())
    });

    // On a thread of its own, since printing blocks for as long as nobody reads.
    let events = server.events();
    std::thread::spawn(move || {
        print_events(events, json);
        printed.send(()).ok();
    });
    over.recv().ok();
    Ok(())
}

fn print_events(events: Receiver<Event>, json: bool) {
    for event in events {
        if let Err(Failure(cause, _)) = if json { print(event.to_json()) } else { print(event) } {
            tracing::warn!("{cause}");
        }
    }
}
