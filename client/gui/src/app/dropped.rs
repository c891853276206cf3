//! A file that is dropped on the window, picked in a browser, or given to the program as it starts.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::model::{Gui, Party, Stage};

#[derive(Resource)]
pub struct FirstFile(pub PathBuf);

pub fn plugin(app: &mut App) {
    // In no stage, so that a drop on the loading screen counts too.
    app.add_systems(Update, (open_first.run_if(resource_exists::<FirstFile>), open).before(Stage::Feed));
}

fn open_first(mut gui: Gui, file: Res<FirstFile>) {
    gui.commands.remove_resource::<FirstFile>();
    gui.open_path(&file.0);
}

fn open(mut gui: Gui, mut drops: MessageReader<FileDragAndDrop>, party: Option<Res<Party>>) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    let (dropped, given) = (dropped.last(), gui.machine.page().and_then(|page| page.take_file()));
    if dropped.is_none() && given.is_none() {
        return;
    }
    if party.is_some_and(|party| party.is_running() || party.has_company()) {
        gui.notices.warn("Leave this game first, then drop the file again.");
    } else if let Some((name, contents)) = given {
        match contents {
            Ok(bytes) => gui.open_file(name.as_ref(), &bytes[..]),
            Err(problem) => gui.notices.warn(format!("{name}: {problem}")),
        }
    } else if let Some(path) = dropped {
        gui.open_path(path);
    }
}
