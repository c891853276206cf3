//! The traffic between the client and the field.

use std::time::Instant;

use antfront_format::protocol::{Audience, Request};
use bevy::prelude::*;

use super::Session;
use super::results::Results;
use crate::field::{Connection, Ordered, PingAsked, PingShown, Quality, Role, Scene, Sound};
use crate::model::settings::Action;
use crate::model::{Current, Dialog, Keys, Notices};
use crate::model::words::colony_names;
use crate::session::{ClientEvent, Control, GameView, Link, View};

pub fn show_world(mut session: ResMut<Session>, mut scene: ResMut<Scene>, mut current: ResMut<Current>) {
    let view = session.client.view();
    if view.game.as_ref().map(|game| game.id) != session.view.game.as_ref().map(|game| game.id) {
        session.results = Results::default();
    }
    session.view = view.clone();
    if session.owes_ready && view.lobby.is_some() {
        session.owes_ready = false;
        if view.lobby.as_ref().is_some_and(|lobby| !lobby.playing) {
            session.client.request(Request::Ready(true));
        }
    }
    current.on_field = view.game.is_some();
    let Some(game) = &view.game else { return };
    scene.world = Some(game.world.clone());
    scene.fraction = game.blend(Instant::now());
    scene.names = names(game);
    scene.connection = (!session.solo).then(|| connection(&view));
    scene.role = match game.colony {
        _ if game.result.is_some() && session.results.covers_field() => Role::Backdrop,
        Some(colony) if is_playing(game) => Role::Player(colony),
        _ => Role::Watcher,
    };
}

pub fn names(game: &GameView) -> Vec<String> {
    colony_names(game.players.iter().map(|player| (player.name.as_str(), player.control == Control::Bot)))
}

fn has_resigned(game: &GameView) -> bool {
    game.colony.is_some_and(|colony| game.players[colony.index()].control == Control::Resigned)
}

/// Whether the player has a colony, and can still give it orders.
pub fn is_playing(game: &GameView) -> bool {
    let is_alive = game.colony.is_some_and(|colony| game.world.colony(colony).is_alive());
    is_alive && game.result.is_none() && !has_resigned(game)
}

fn connection(view: &View) -> Connection {
    let rtt_ms = view.rtt.as_millis().try_into().unwrap_or(u32::MAX);
    let quality = if view.link != Link::Online || rtt_ms > 250 || view.late_share > 0.10 {
        Quality::Poor
    } else if rtt_ms > 120 || view.late_share > 0.03 {
        Quality::Fair
    } else {
        Quality::Good
    };
    Connection { rtt_ms, quality }
}

pub fn hear_events(
    time: Res<Time>,
    mut session: ResMut<Session>,
    mut scene: ResMut<Scene>,
    mut notices: ResMut<Notices>,
    mut dialog: ResMut<Dialog>,
    mut sounds: MessageWriter<Sound>,
    mut pings: MessageWriter<PingShown>,
) {
    session.chat.age(time.delta());
    if session.view.game.as_ref().is_some_and(|game| game.result.is_some()) {
        session.results.since_end += time.delta();
    }
    for event in session.client.events() {
        match event {
            ClientEvent::World(events) => scene.events.extend(events),
            ClientEvent::Ping { colony, at } => drop(pings.write(PingShown { at, by: colony })),
            ClientEvent::Notice(text) => notices.warn(text),
            ClientEvent::Rejoined { .. } => notices.say("You are back in the match."),
            ClientEvent::Chat(line) if !session.solo => {
                sounds.write(Sound::Chat);
                session.chat.hear(line);
            }
            ClientEvent::Started => *dialog = Dialog::None,
            ClientEvent::Ended(end) => {
                let game = session.view.game.as_ref();
                let my_team = game.and_then(|game| Some(game.players[game.colony?.index()].team));
                sounds.write(if my_team.is_none() || my_team == end.winner { Sound::Victory } else { Sound::Defeat });
                *dialog = Dialog::None;
            }
            _ => {}
        }
    }
}

pub fn send_orders(session: Res<Session>, mut orders: MessageReader<Ordered>, mut pings: MessageReader<PingAsked>) {
    for Ordered(command) in orders.read() {
        session.client.command(*command);
    }
    session.ask(pings.read().map(|PingAsked(at)| Request::Ping(*at)));
}

pub fn obey_keys(mut session: ResMut<Session>, mut keys: Keys) {
    let is_running = session.is_running();
    for tap in keys.taps().into_iter().filter(|_| is_running) {
        match tap.action {
            Action::Pause => session.vote_to_change_pause(),
            Action::Chat if !session.solo => session.chat.open(Audience::All),
            Action::TeamChat if !session.solo => session.chat.open(Audience::Team),
            _ => {}
        }
    }
}

/// A player who is alone expects the game to wait while a menu is open.
pub fn pause_for_menu(mut session: ResMut<Session>, dialog: Res<Dialog>) {
    let may_pause = |game: &&GameView| session.solo && game.result.is_none() && !has_resigned(game);
    let Some(game) = session.view.game.as_ref().filter(may_pause) else {
        session.paused_by_menu = false;
        return;
    };
    let in_menu = *dialog != Dialog::None;
    let paused_by_hand = game.pause.paused && !session.paused_by_menu;
    if in_menu != session.paused_by_menu && !paused_by_hand {
        session.paused_by_menu = in_menu;
        session.client.request(Request::VotePause(in_menu));
    }
}

impl Session {
    pub(super) fn resign(&mut self) {
        // First, since one who has resigned has no vote with which to end the pause.
        if self.solo {
            self.paused_by_menu = false;
            self.client.request(Request::VotePause(false));
        }
        self.client.request(Request::Resign);
    }

    /// Votes to pause a running match or to resume a paused one, or takes that vote back.
    pub(super) fn vote_to_change_pause(&self) {
        if let (Some(game), Some(me)) = (&self.view.game, self.view.me) {
            self.client.request(Request::VotePause(!game.pause.votes.contains(&me)));
        }
    }
}
