//! Carries the connection's view and events to the scene and the screen.

use antfront_client_core::{ClientEvent, Label, Link, SessionView};
use antfront_format::protocol::{ReplayLink, Request};
use bevy::prelude::*;
use web_time::Instant;

use super::outcome::Outcome;
use super::players::{is_playing, names};
use super::{GameScreen, medal};
use crate::model::settings::Settings;
use crate::model::shell::Machine;
use crate::model::{ConnectionStatus, Dialog, Notices, OnField, Party, PingShown, Quality, Role, Scene, Sound};

pub fn follow_party(mut party: ResMut<Party>, mut screen: ResMut<GameScreen>, mut settings: ResMut<Settings>) {
    party.refresh();
    if std::mem::take(&mut party.is_new) {
        *screen = GameScreen::default();
        settings.who_can_join = party.server().map_or(settings.who_can_join, |server| server.reach());
    }
    let game_id = party.view.game.as_ref().map(|game| game.id);
    if game_id != screen.game_id {
        (screen.game_id, screen.results) = (game_id, default());
    }
    if let Some(playing) = party.view.lobby.as_ref().map(|lobby| lobby.playing)
        && std::mem::take(&mut party.owes_ready)
        && !playing
    {
        party.ask(Request::Ready(true));
    }
}

/// The link is stored with the replay, so that it can be shared from there on any later day.
pub fn keep_link(party: Res<Party>, mut screen: ResMut<GameScreen>, machine: Res<Machine>) {
    let Some(game) = party.view.game.as_ref().filter(|_| screen.results.link.is_none()) else { return };
    let Some(key) = game.replay_key else { return };
    let server = match (party.server(), machine.page()) {
        (Some(server), _) => server.access().far.link.and_then(|link| link.parse().ok()),
        (None, Some(page)) => Some(page.server()),
        (None, None) => party.options().map(|options| options.invite.clone()),
    };
    let Some(link) = server.map(|server| ReplayLink::new(&server, key)) else { return };
    let name = Label::name_for(game.started_unix, game.world.setup().seed);
    // A store that cannot be written has been reported already, for the seat.
    Label::change(&*machine.store(), &name, |label| label.set_link(&link)).ok();
    screen.results.link = Some(link);
}

pub fn show_world(party: Res<Party>, screen: Res<GameScreen>, mut scene: ResMut<Scene>, mut on_field: ResMut<OnField>) {
    on_field.0 = party.view.game.is_some();
    let Some(game) = &party.view.game else { return };
    scene.world = Some(game.world.clone());
    scene.fraction = game.blend(Instant::now());
    (scene.names, scene.colours) = (names(game), game.colours);
    (scene.story, scene.hurry) = (Some(game.story.clone()), screen.hurry);
    scene.connection = (!party.is_solo()).then(|| connection(&party.view));
    scene.role = match game.colony {
        _ if game.result.is_some_and(|end| screen.results.covers_field(end)) => Role::Backdrop,
        Some(colony) if is_playing(game) => Role::Player(colony),
        _ => Role::Watcher,
    };
}

fn connection(view: &SessionView) -> ConnectionStatus {
    let rtt_ms = view.rtt.as_millis().try_into().unwrap_or(u32::MAX);
    let quality = if view.link != Link::Online || rtt_ms > 250 || view.late_share > 0.10 {
        Quality::Poor
    } else if rtt_ms > 120 || view.late_share > 0.03 {
        Quality::Fair
    } else {
        Quality::Good
    };
    ConnectionStatus { rtt_ms, quality }
}

pub fn hear_events(
    (time, party, machine): (Res<Time>, Res<Party>, Res<Machine>),
    mut screen: ResMut<GameScreen>,
    (mut scene, mut notices, mut dialog): (ResMut<Scene>, ResMut<Notices>, ResMut<Dialog>),
    (mut sounds, mut pings): (MessageWriter<Sound>, MessageWriter<PingShown>),
    mut events: Local<Vec<ClientEvent>>,
) {
    let game = party.view.game.as_ref();
    screen.chat.age(time.delta());
    if let Some((game, end)) = game.and_then(|game| Some((game, game.result?))) {
        if screen.results.since_end.is_none() {
            let kept = medal::keep(game, &*machine.store());
            screen.results.best_before = kept.map_err(|problem| notices.warn(problem)).unwrap_or_default();
            let has_lost = Outcome::of(game, end) == Outcome::Defeat && medal::earned(game).is_none();
            sounds.write(if has_lost { Sound::Defeat } else { Sound::Victory });
            *dialog = Dialog::None;
        }
        *screen.results.since_end.get_or_insert_default() += time.delta();
    }
    party.events(&mut events);
    for event in events.drain(..) {
        match event {
            ClientEvent::World(event) => scene.events.push(event),
            ClientEvent::Ping { colony, at } => drop(pings.write(PingShown { at, by: colony })),
            ClientEvent::Notice(text) => notices.warn(text),
            ClientEvent::Rejoined { .. } => notices.say("You are back in the match."),
            ClientEvent::Chat(line) if !party.is_solo() => {
                sounds.write(Sound::Chat);
                screen.chat.hear(line);
            }
            ClientEvent::Started | ClientEvent::Closed(_) => *dialog = Dialog::None,
            _ => {}
        }
    }
}
