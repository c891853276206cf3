//! Opens the window in the page's canvas.

use antfront_client_core::JoinOptions;
use antfront_format::protocol::{Invite, ReplayLink, clean_name};
use antfront_format::replay::Replay;
use antfront_gui::app::{self, FirstScreen, Loading};
use antfront_gui::model::settings::{Settings, store_name, stored_name};
use antfront_gui::model::{Device, Insets, Screen, ToWatch};
use bevy::prelude::*;
use bevy_egui::EguiPlugin;
use wasm_bindgen::prelude::*;

use crate::browser;
use crate::shell::Page;
use crate::store::BrowserStore;

/// `link` is the page's address, if that is an invitation, and `join` is whether the player accepts it. With a
/// `replay`, it is the link that named it.
#[wasm_bindgen]
pub fn start(
    name: &str,
    password: Option<String>,
    link: Option<String>,
    join: bool,
    replay: Option<Vec<u8>>,
    probe: bool,
) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| browser::crashed(&panic.to_string())));
    tracing_wasm::set_as_global_default();
    if !name.trim().is_empty() {
        store_name(&BrowserStore, &clean_name(name));
    }

    let shared = link.as_deref().zip(replay).map(|(link, bytes)| shared_match(link, &bytes));
    let invitation = link.filter(|_| shared.is_none()).map(|link| link.parse::<Invite>()).transpose();
    let fingerprint = invitation.as_ref().ok().and_then(|invite| invite.as_ref()?.fingerprint);
    let server = Invite { fingerprint, ..browser::origin().parse()? };
    let mut problem = invitation.as_ref().err().map(ToString::to_string);
    let first = match (&invitation, shared.and_then(|shared| shared.map_err(|cause| problem = Some(cause)).ok())) {
        (_, Some(replay)) => FirstScreen::Replay(Box::new(replay)),
        (Ok(Some(invite)), _) if join => {
            FirstScreen::Join(JoinOptions { password, ..JoinOptions::new(invite.clone(), chosen_name(name)) })
        }
        _ => problem.map_or(FirstScreen::Menu, |it| FirstScreen::Problem(format!("This link cannot be used: {it}."))),
    };

    let mut window = new_app();
    app::install(&mut window, Box::new(Page { server, probe }), first);
    window.run();
    Ok(())
}

/// The store may have been unable to keep it.
fn chosen_name(typed: &str) -> String {
    if typed.trim().is_empty() { stored_name(&BrowserStore) } else { clean_name(typed) }
}

fn shared_match(link: &str, bytes: &[u8]) -> Result<ToWatch, String> {
    let link = link.parse::<ReplayLink>().map_err(|cause| cause.to_string())?;
    let replay = Replay::read(bytes).map_err(|cause| cause.to_string())?;
    ToWatch::from_link(replay, link).map_err(|fault| fault.to_string())
}

fn new_app() -> App {
    let window = Window {
        title: "Antfront".into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // The page chooses which keys stay the browser's.
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(EguiPlugin::default())
        .add_systems(First, measure_device)
        .add_systems(Last, browser::show_game.run_if(resource_removed::<Loading>))
        .add_systems(OnEnter(Screen::Menu), note_menu);
    app
}

fn measure_device(mut device: ResMut<Device>) {
    if let [top, right, bottom, left] = browser::insets()[..] {
        *device = Device { insets: Insets { top, right, bottom, left }, finger: browser::is_worked_by_finger() };
    }
}

/// A reload must not lead back into a game that the player has left.
fn note_menu(settings: Res<Settings>) {
    browser::note_whereabouts("/", &settings.name, false, None);
}
