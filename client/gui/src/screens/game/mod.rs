//! A game, from its lobby to its results: on a server, or on a `LocalHost` against bots.

mod banners;
mod chat;
mod history;
mod incoming;
mod lobby;
mod match_menu;
mod medal;
mod outcome;
mod outgoing;
mod people;
mod players;
mod post_mortem;
mod results;
mod series;
mod sharing;
mod tables;
mod verdict;

use antfront_client_core::Link;
use antfront_format::protocol::MemberId;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::model::{Dialog, Gui, Party, Screen, Stage};
use crate::theme;
use chat::ChatBox;
use lobby::LobbyPage;
use results::Results;
use sharing::Sharing;

/// What the screen keeps of one party. It outlasts a visit to the replay viewer.
#[derive(Resource, Default)]
struct GameScreen {
    /// Of the match that `results` belongs to.
    game_id: Option<u64>,
    results: Results,
    lobby: LobbyPage,
    sharing: Sharing,
    chat: ChatBox,
    /// Whom the player has asked to kick, until they confirm it.
    kicking: Option<MemberId>,
    paused_by_menu: bool,
    /// The speed of a skirmish, if the player has changed it.
    hurry: Option<f32>,
}

pub fn plugin(app: &mut App) {
    let open = || in_state(Screen::Game).and_then(resource_exists::<Party>);
    let feed = (incoming::follow_party, incoming::keep_link, incoming::show_world, incoming::hear_events)
        .chain()
        .in_set(Stage::Feed);
    let send = (outgoing::send_orders, outgoing::obey_keys, outgoing::pause_for_menu).in_set(Stage::Send);
    app.init_resource::<GameScreen>()
        .add_systems(Update, (feed, send).run_if(open()))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Stage::Screens).run_if(open()));
}

fn draw(mut gui: Gui, party: Res<Party>, mut screen: ResMut<GameScreen>) {
    let (gui, screen, view) = (&mut gui, &mut *screen, &party.view);
    if view.game.is_none() || screen.results.in_lobby {
        theme::wear_colours(&gui.ctx(), view.terms.colours);
    }
    let over = view.game.as_ref().and_then(|game| Some((game, game.result?)));
    match (&view.link, &view.lobby, &view.game, over) {
        _ if *gui.dialog != Dialog::None => match_menu::show(gui, &party, screen),
        (_, _, _, Some((game, end))) if !screen.results.in_lobby => results::show(gui, &party, screen, game, end),
        (Link::Closed(problem), ..) => banners::disconnected(gui, &party, problem),
        (_, _, Some(game), None) => {
            banners::show(gui, &party, game, &mut screen.results.asks_why);
            if !party.is_solo() {
                screen.chat.over_field(gui, &party);
            }
            match_menu::show(gui, &party, screen);
        }
        (_, Some(lobby), ..) if !party.is_solo() && !lobby.playing => lobby::show(gui, &party, screen, lobby),
        _ => banners::waiting(gui, &view.link),
    }
    screen.sharing.show_large_code(gui, &party);
    people::confirm_kick(gui, &party, &mut screen.kicking);
}
