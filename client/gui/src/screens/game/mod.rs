//! A game on a server, from its lobby to its results. A skirmish is one too, on a server inside the process.

mod banners;
mod chat;
mod feed;
mod history;
mod hosting;
mod lobby;
mod match_menu;
mod post_mortem;
mod results;
mod verdict;

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use antfront_format::protocol::{Invite, Member, Request};
use antfront_server::config::Config;
use antfront_server::report::Event;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::field;
use super::parts::map_picker::MapPicker;
use super::settings::{Reach, Settings};
use super::shell::{Dialog, Gui, Screen, Stage};
use crate::failure::Failure;
use crate::home::Home;
use crate::net::{Client, JoinOptions};
use crate::session::{Link, Problem, View};
use chat::ChatBox;
use hosting::Hosting;
pub use hosting::{hosting_config, was_hosted_here};
use results::Results;

#[derive(Resource)]
pub struct Session {
    /// Dropped before the client, whose replay then ends with the server's last word.
    hosting: Option<Hosting>,
    client: Client,
    options: JoinOptions,
    /// As of the start of this frame.
    view: Arc<View>,
    /// Nobody else can join: there is no lobby or chat, and the menu pauses.
    solo: bool,
    /// Held back until the window is up, so that the match does not start unseen.
    owes_ready: bool,
    paused_by_menu: bool,
    chat: ChatBox,
    map: MapPicker,
    results: Results,
}

impl Screen for Session {}

impl Session {
    pub fn join(options: JoinOptions, home: &Home) -> Self {
        let client = Client::join(options.clone(), home);
        Self {
            hosting: None,
            view: client.view(),
            client,
            options,
            solo: false,
            owes_ready: false,
            paused_by_menu: false,
            chat: default(),
            map: default(),
            results: default(),
        }
    }

    pub fn host(config: Config, name: &str, home: &Home) -> Result<Self, Failure> {
        let password = config.password.clone();
        let hosting = Hosting::for_friends(config, name, home)?;
        let options = JoinOptions { password, ..JoinOptions::new(hosting.server().local_invite(), name) };
        Ok(Self { hosting: Some(hosting), ..Self::join(options, home) })
    }

    pub fn skirmish(config: Config, name: &str, home: &Home) -> Result<Self, Failure> {
        let hosting = Hosting::for_one(config)?;
        let options = JoinOptions { remember: false, ..JoinOptions::new(hosting.server().local_invite(), name) };
        Ok(Self { hosting: Some(hosting), solo: true, ..Self::join(options, home) }.ready(true))
    }

    /// Says that the player is ready, as soon as the window shows.
    pub fn ready(self, owes_ready: bool) -> Self {
        Self { owes_ready, ..self }
    }

    /// Whether the server has let the player in, once that is known.
    pub fn answer(&self) -> Option<Result<(), Problem>> {
        let view = self.client.view();
        match &view.link {
            Link::Closed(problem) => Some(Err(problem.clone())),
            _ => view.lobby.is_some().then_some(Ok(())),
        }
    }

    /// What to give to a friend.
    pub fn invite(&self) -> Invite {
        self.hosting.as_ref().map_or_else(|| self.options.invite.clone(), Hosting::invite)
    }

    /// How far the game is opened, if this player hosts it for others.
    fn reach(&self) -> Option<Reach> {
        self.hosting.as_ref().filter(|_| !self.solo).map(Hosting::reach)
    }

    /// Whether a match is under way.
    pub fn is_running(&self) -> bool {
        let view = self.client.view();
        !matches!(view.link, Link::Closed(_)) && view.game.as_ref().is_some_and(|game| game.result.is_none())
    }

    /// What the hosted server reports. It can be taken once.
    pub fn server_events(&self) -> Option<Receiver<Event>> {
        self.hosting.as_ref().map(|hosting| hosting.server().events())
    }

    /// Whether leaving would matter to anyone else.
    pub fn has_company(&self) -> bool {
        !self.solo && !matches!(self.view.link, Link::Closed(_))
    }

    fn me(&self) -> Option<&Member> {
        self.view.lobby.as_ref()?.member(self.view.me?)
    }

    fn ask(&self, requests: impl IntoIterator<Item = Request>) {
        requests.into_iter().for_each(|request| self.client.request(request));
    }
}

pub fn plugin(app: &mut App) {
    let open = resource_exists::<Session>;
    app.add_systems(Update, (feed::show_world, feed::hear_events).chain().in_set(Stage::Feed).run_if(open))
        .add_systems(
            Update,
            (feed::send_orders, feed::obey_keys, feed::pause_for_menu).in_set(Stage::Send).run_if(open),
        )
        .add_systems(Update, remember_reach.run_if(resource_added::<Session>))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(open));
}

fn remember_reach(session: Res<Session>, mut settings: ResMut<Settings>) {
    settings.who_can_join = session.reach().unwrap_or(settings.who_can_join);
}

fn draw(mut gui: Gui, mut session: ResMut<Session>, field: Res<field::View>) {
    let view = session.view.clone();
    let over = view.game.as_ref().and_then(|game| Some((game, game.result?)));
    if *gui.dialog != Dialog::None {
        return match_menu::show(&mut gui, &mut session);
    }
    match (&view.link, &view.lobby, &view.game, over) {
        (_, _, _, Some((game, end))) if !session.results.in_lobby => results::show(&mut gui, &mut session, game, end),
        (Link::Closed(problem), ..) => banners::disconnected(&mut gui, &session, problem),
        (_, _, Some(game), None) => {
            banners::show(&mut gui, &mut session, game);
            if !session.solo {
                chat::over_field(&mut gui, &mut session, field.covered_below());
            }
            match_menu::show(&mut gui, &mut session);
        }
        (_, Some(lobby), ..) if !session.solo && !lobby.playing => lobby::show(&mut gui, &mut session, lobby),
        _ => banners::waiting(&mut gui, &session),
    }
}
