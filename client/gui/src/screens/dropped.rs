//! A file dropped on the window: a replay to watch, or a scenario for the lab.

use bevy::prelude::*;

use super::lab;
use crate::screens::session::Session;
use crate::model::{Gui, Stage};
use crate::screens::viewer::Viewer;

pub fn plugin(app: &mut App) {
    // In no stage, so that a drop on the loading screen counts too.
    app.add_systems(Update, open.before(Stage::Feed));
}

fn open(
    mut gui: Gui,
    mut drops: MessageReader<FileDragAndDrop>,
    session: Option<Res<Session>>,
    viewer: Option<Res<Viewer>>,
) {
    let in_a_game = session.is_some_and(|session| session.is_running() || session.has_company())
        || viewer.is_some_and(|viewer| viewer.holds_a_game());
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        if in_a_game {
            gui.notices.warn("Leave this game first, then drop the file again.");
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            gui.open_or_warn(lab::load(path, 1));
        } else {
            Viewer::watch(&mut gui, path);
        }
    }
}
