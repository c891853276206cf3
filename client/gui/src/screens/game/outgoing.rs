//! What the player sends to the game: orders, pings, votes, a speed or a resignation.

use antfront_client_core::GameView;
use antfront_format::protocol::{Audience, Request};
use bevy::prelude::*;

use super::GameScreen;
use super::players::has_resigned;
use crate::model::settings::Action;
use crate::model::{Dialog, Keys, Ordered, Party, PingAsked};

/// The speeds that a skirmish can be given as it runs.
pub const SKIRMISH_SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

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
                let (now, mut speeds) = (screen.hurry.unwrap_or(1.0), SKIRMISH_SPEEDS.into_iter());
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
