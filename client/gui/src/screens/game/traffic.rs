//! The traffic between the connection and the field.

use antfront_client_core::{ClientEvent, Control, GameView, Label, Link, SessionView};
use antfront_format::protocol::{Audience, ReplayLink, Request};
use bevy::prelude::*;
use web_time::Instant;

use super::outcome::Outcome;
use super::{GameScreen, medal};
use crate::model::settings::{Action, Settings};
use crate::model::shell::Machine;
use crate::model::words::colony_names;
use crate::model::{
    Connection, Dialog, Keys, Notices, OnField, Ordered, Party, PingAsked, PingShown, Quality, Role, Scene, Sound,
};

/// The speeds that a skirmish can be given as it runs.
pub const HURRIES: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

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

pub fn names(game: &GameView) -> Vec<String> {
    colony_names(game.players.iter().map(|player| (player.name.as_str(), player.control == Control::Bot)), game.colours)
}

fn has_resigned(game: &GameView) -> bool {
    game.colony.is_some_and(|colony| game.players[colony.index()].control == Control::Resigned)
}

/// Whether the player has a colony, and can still give it orders.
pub fn is_playing(game: &GameView) -> bool {
    let is_alive = game.colony.is_some_and(|colony| game.world.colony(colony).is_alive());
    is_alive && game.result.is_none() && !has_resigned(game)
}

fn connection(view: &SessionView) -> Connection {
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

pub fn send_orders(party: Res<Party>, mut orders: MessageReader<Ordered>, mut pings: MessageReader<PingAsked>) {
    orders.read().for_each(|Ordered(command)| party.command(*command));
    pings.read().for_each(|PingAsked(at)| party.ask(Request::Ping(*at)));
}

pub fn obey_keys(party: Res<Party>, mut screen: ResMut<GameScreen>, mut keys: Keys) {
    for tap in keys.taps().into_iter().filter(|_| party.is_running()) {
        match tap.action {
            Action::Pause => vote_to_change_pause(&party),
            Action::Chat if !party.is_solo() => screen.chat.open(Audience::All),
            Action::TeamChat if !party.is_solo() => screen.chat.open(Audience::Team),
            Action::Slower | Action::Faster if party.is_solo() => {
                let (now, mut speeds) = (screen.hurry.unwrap_or(1.0), HURRIES.into_iter());
                let is_faster = tap.action == Action::Faster;
                let next = if is_faster { speeds.find(|&it| it > now) } else { speeds.rfind(|&it| it < now) };
                hurry(&party, &mut screen, next.unwrap_or(now));
            }
            _ => {}
        }
    }
}

pub fn hurry(party: &Party, screen: &mut GameScreen, times: f32) {
    party.hurry(times);
    screen.hurry = Some(times).filter(|&times| times != 1.0);
}

/// A player who is alone expects the game to wait while a menu is open.
pub fn pause_for_menu(party: Res<Party>, mut screen: ResMut<GameScreen>, dialog: Res<Dialog>) {
    let may_pause = |game: &&GameView| party.is_solo() && game.result.is_none() && !has_resigned(game);
    let Some(game) = party.view.game.as_ref().filter(may_pause) else {
        screen.paused_by_menu = false;
        return;
    };
    let in_menu = *dialog != Dialog::None;
    let paused_by_hand = game.pause.paused && !screen.paused_by_menu;
    if in_menu != screen.paused_by_menu && !paused_by_hand {
        screen.paused_by_menu = in_menu;
        party.ask(Request::VotePause(in_menu));
    }
}

pub fn resign(party: &Party, screen: &mut GameScreen) {
    // First, since one who has resigned has no vote with which to end the pause.
    if party.is_solo() {
        screen.paused_by_menu = false;
        party.ask(Request::VotePause(false));
    }
    party.ask(Request::Resign);
}

/// Votes to pause a running match or to resume a paused one, or takes that vote back.
pub fn vote_to_change_pause(party: &Party) {
    if let (Some(game), Some(me)) = (&party.view.game, party.view.me) {
        party.ask(Request::VotePause(!game.pause.votes.contains(&me)));
    }
}
