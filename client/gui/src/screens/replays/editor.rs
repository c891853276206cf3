//! Renaming a replay, or deleting it.

use antfront_client_core::Label;
use antfront_client_core::playback::{Listed, ReplayList};

use crate::model::Gui;
use crate::theme::{self, TextField, TextKind};
use crate::widgets::dialog;
use crate::widgets::game_menu::entry_with_confirmation;

pub struct Editor {
    /// In the store.
    name: String,
    /// None for a file that cannot be opened.
    title: Option<String>,
    is_new: bool,
}

impl Editor {
    pub fn of(listed: &Listed) -> Self {
        Self { name: listed.name.clone(), title: listed.summary.is_ok().then(|| listed.title.clone()), is_new: true }
    }

    /// Gives itself back while it stays open.
    pub fn show(mut self, gui: &mut Gui, list: &mut ReplayList) -> Option<Self> {
        let (mut done, wants_focus) = (None, std::mem::take(&mut self.is_new) && !gui.layout.finger);
        let dismissed = dialog::show(&gui.ctx(), "This replay", 380.0, |ui| {
            if let Some(title) = &mut self.title {
                let field = TextField::new("title field", title, TextKind::Words).max_chars(Label::MAX_TITLE_CHARS);
                let edited = field.hint("A name for it").focus(wants_focus).show(ui, ui.available_width());
                if theme::wide_button(ui, "Rename", true).clicked() || edited.submitted {
                    done = Some(list.rename(&self.name, title));
                }
            }
            if entry_with_confirmation(ui, "Delete", "The replay and its bookmarks go for good. Delete it?") {
                done = Some(list.delete(&self.name));
            }
            if theme::wide_button(ui, "Cancel", false).clicked() {
                done = Some(Ok(()));
            }
        });
        if let Some(Err(problem)) = &done {
            gui.notices.warn(problem);
        }
        (done.is_none() && !dismissed).then_some(self)
    }
}
