//! From a command line to an open window.
//!
//! Whatever can fail is done before the window opens, so that it ends as one message and an exit status.

mod clip;
mod desktop;
mod display;
mod fonts;
mod hosting;
mod icon;

use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use antfront_client_core::JoinOptions;
use antfront_gui::app::{self, FirstScreen};
use antfront_gui::model::settings::stored_name;
use antfront_gui::model::{Experiment, Party, ToWatch};
use antfront_server::config::Config;
use antfront_server::report::Event;
use antfront_sim::MapPlan;
use antfront_sim::bots::Strategy;
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::clock::Clock;

use crate::failure::Failure;
use crate::home::Home;
use crate::launch::{HostArgs, JoinArgs, Launch, Opening, PlayArgs};
use crate::tools::{input, output};
use desktop::Desktop;
use hosting::{Hosting, hosting_config};

pub fn run(launch: Option<Launch>) -> Result<(), Failure> {
    let desktop = Desktop { home: Home::locate() };
    let first = match launch {
        None | Some(Launch::Open { what: None }) => FirstScreen::Menu,
        Some(Launch::Open { what: Some(what) }) => open(what, &desktop)?,
        Some(Launch::Play(args)) => play(args, &desktop)?,
        Some(Launch::Host(args)) => host(*args, &desktop)?,
        Some(Launch::Join(args)) => join(args, &desktop)?,
        Some(Launch::Replay { file, at }) => replay(&file, at)?,
        Some(Launch::Clip(args)) => return clip::run(args),
        Some(Launch::Lab { scenario, seed }) => lab(&scenario, seed)?,
    };
    display::check()?;
    let mut window = display::new_app()?;
    app::install(&mut window, Box::new(desktop), first);
    if app::is_on_purpose(&window.run()) {
        Ok(())
    } else {
        Err(Failure::job("the window closed after an error; the lines above say which"))
    }
}

/// After a click on an invite or a file there is no terminal to read, so the window itself says what is wrong.
fn open(what: Opening, desktop: &Desktop) -> Result<FirstScreen, Failure> {
    Ok(match what {
        Opening::File(path) => FirstScreen::File(path),
        Opening::Replay(link) => replay(link.to_string().as_ref(), None)?,
        Opening::BrokenInvite(cause) if std::io::stderr().is_terminal() || display::check().is_err() => {
            return Err(Failure::input(cause));
        }
        Opening::BrokenInvite(cause) => FirstScreen::Problem(cause),
        Opening::Match(invite) => FirstScreen::Join(JoinOptions::named(invite, None, &stored_name(&desktop.home))),
    })
}

fn play(args: PlayArgs, Desktop { home }: &Desktop) -> Result<FirstScreen, Failure> {
    let challenge = args.challenge.map(|word| input::chosen(&word, ChallengePlan::from_file)).transpose()?;
    let config = Config {
        players: 1,
        bots: if args.bot.is_empty() && challenge.is_none() { vec![Strategy::AdaptiveEasy] } else { args.bot },
        map: input::chosen(&args.map, MapPlan::from_file)?,
        size: args.size,
        handicaps: args.handicap,
        challenge,
        seed: args.seed,
        ..Config::default()
    };
    config.validate().map_err(Failure::input)?;
    Ok(FirstScreen::Game(Party::solo(config.host_settings(), &stored_name(home), Arc::new(home.clone()))))
}

fn host(args: HostArgs, desktop: &Desktop) -> Result<FirstScreen, Failure> {
    let config = hosting_config(args.server, &desktop.home)?;
    display::check()?;
    let name = args.name.unwrap_or_else(|| stored_name(&desktop.home));
    let mut hosting = Hosting::start(config, &name, &desktop.home)?;
    let events = hosting.events();
    let print = move |event: Event| if args.json { output::json(&event.to_json()) } else { output::line(event) };
    thread::spawn(move || events.into_iter().try_for_each(print));
    once_let_in(Party::host(desktop, Box::new(hosting)).ready(args.ready))
}

fn join(args: JoinArgs, desktop: &Desktop) -> Result<FirstScreen, Failure> {
    display::check()?;
    let wished = JoinOptions::named(args.invite, args.name, &stored_name(&desktop.home));
    let watch = args.watch || wished.watch;
    let ready = (args.ready || wished.ready) && !watch;
    once_let_in(
        Party::join(desktop, JoinOptions { password: args.password, watch, ready: false, ..wished }).ready(ready),
    )
}

/// The client gives up by itself if the server does not answer.
fn once_let_in(party: Party) -> Result<FirstScreen, Failure> {
    loop {
        match party.answer() {
            Some(answer) => return answer.map(|()| FirstScreen::Game(party)).map_err(Failure::job),
            None => thread::sleep(Duration::from_millis(10)),
        }
    }
}

fn replay(file: &Path, at: Option<Clock>) -> Result<FirstScreen, Failure> {
    let replay = input::open_replay(file)?;
    let (tick, link) = (input::moment(file, at, &replay)?, input::link_in(file)?);
    let opened = ToWatch::new(replay, tick).map_err(|fault| Failure::job(format!("{}: {fault}", file.display())))?;
    Ok(FirstScreen::Replay(Box::new(ToWatch { link, ..opened })))
}

/// `scenario` is a file, or the name of an example.
fn lab(scenario: &Path, seed: u64) -> Result<FirstScreen, Failure> {
    let title = scenario.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let experiment = Experiment::new(title, input::scenario(scenario)?, seed).map_err(Failure::input)?;
    Ok(FirstScreen::Lab(Box::new(experiment)))
}
