//! From a command line to an open window.
//!
//! Whatever can fail is done before the window opens, so that it ends as one message and an exit status.

use std::thread;
use std::time::Duration;

use antfront_server::config::Config;
use bevy::prelude::*;

use super::screens::lab;
use super::screens::menu::Menu;
use super::session::{Session, hosting_config};
use super::settings::{self, Loaded};
use super::shell::{self, Folders, Screen, check_display};
use super::viewer::Viewer;
use super::{field, screens, session, tutorial, viewer};
use crate::failure::Failure;
use crate::home::Home;
use crate::launch::{HostArgs, JoinArgs, Launch, PlayArgs};
use crate::net::JoinOptions;
use crate::tools::output;

struct Player {
    home: Home,
    settings: Loaded,
}

pub fn run(launch: Option<Launch>) -> Result<(), Failure> {
    let home = Home::locate();
    match launch {
        None => Player::at(home)?.show(Menu::new),
        Some(Launch::Play(args)) => play(args, Player::at(home)?),
        Some(Launch::Host(args)) => host(*args, home),
        Some(Launch::Join(args)) => join(args, Player::at(home)?),
        Some(Launch::Replay { file, at }) => {
            let viewer = Viewer::load(&file)?;
            let viewer = if let Some(time) = at { viewer.starting_at(time)? } else { viewer };
            Player::at(home)?.show(|_| viewer)
        }
        Some(Launch::Lab { scenario, seed }) => {
            let lab = lab::load(&scenario, seed)?;
            Player::at(home)?.show(|_| lab)
        }
    }
}

fn play(args: PlayArgs, player: Player) -> Result<(), Failure> {
    let config = Config { bots: args.bot, map: args.map, seed: args.seed, ..default() };
    config.validate().map_err(Failure::input)?;
    let session = Session::skirmish(config, player.name(&None), &player.home)?;
    player.show_once_let_in(session)
}

fn host(args: HostArgs, home: Home) -> Result<(), Failure> {
    let config = hosting_config(args.server, &home)?;
    let player = Player::at(home)?;
    let session = Session::host(config, player.name(&args.name), &player.home)?;
    if let Some(events) = session.server_events() {
        thread::spawn(move || {
            events
                .into_iter()
                .try_for_each(|event| if args.json { output::json(&event.to_json()) } else { output::line(event) })
        });
    }
    player.show_once_let_in(session.ready(args.ready))
}

fn join(args: JoinArgs, player: Player) -> Result<(), Failure> {
    let usual = JoinOptions::new(args.invite, player.name(&args.name));
    let session = Session::join(JoinOptions { password: args.password, watch: args.watch, ..usual }, &player.home);
    player.show_once_let_in(session.ready(args.ready && !args.watch))
}

impl Player {
    fn at(home: Home) -> Result<Self, Failure> {
        check_display()?;
        field::start_making_pictures();
        Ok(Self { settings: Loaded::from(&home), home })
    }

    fn name<'a>(&'a self, given: &'a Option<String>) -> &'a str {
        given.as_deref().unwrap_or(&self.settings.settings.name)
    }

    /// The client gives up by itself if the server does not answer.
    fn show_once_let_in(self, session: Session) -> Result<(), Failure> {
        loop {
            match session.answer() {
                Some(answer) => return answer.map_err(Failure::job).and_then(|()| self.show(|_| session)),
                None => thread::sleep(Duration::from_millis(10)),
            }
        }
    }

    fn show<S: Screen>(self, first_screen: impl FnOnce(&Home) -> S) -> Result<(), Failure> {
        let first_screen = first_screen(&self.home);
        let mut app = shell::new_app()?;
        app.insert_resource(Folders(self.home)).add_plugins(shell::plugin);
        settings::install(&mut app, self.settings);
        app.add_plugins((field::plugin, screens::plugin, session::plugin, viewer::plugin, tutorial::plugin));
        shell::open(app.world_mut(), first_screen);
        match app.run() {
            AppExit::Success => Ok(()),
            AppExit::Error(code) if code.get() == INTERRUPTED => Ok(()),
            AppExit::Error(_) => Err(Failure::job("the window closed after an error; the lines above say which")),
        }
    }
}

/// What Bevy exits with after Ctrl+C, which is one more way to quit.
const INTERRUPTED: u8 = 130;
