//! A replay on its way from a server to the viewer.

use antfront_format::protocol::ReplayLink;
use antfront_format::replay::Replay;

use super::gui::Gui;
use super::navigation::{Screen, ToWatch};
use super::shell::Awaited;

#[derive(Default)]
pub struct Download(Option<(ReplayLink, Awaited<Replay>)>);

impl Download {
    /// A browser goes to the link's own page instead.
    pub fn start(&mut self, gui: &Gui, link: ReplayLink) {
        match gui.machine.page() {
            Some(page) => page.visit(&link.to_string()),
            None => self.0 = gui.machine.computer().map(|computer| (link.clone(), computer.download(link))),
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.0.is_some()
    }

    /// Opens the viewer, or says why not, once the server has answered.
    pub fn open_when_done(&mut self, gui: &mut Gui) {
        let Some((link, answer)) = self.0.take_if(|(_, answer)| answer.get().is_some()) else { return };
        let Some(replay) = answer.get().cloned() else { return };
        let opened = replay.and_then(|replay| ToWatch::from_link(replay, link).map_err(|fault| fault.to_string()));
        gui.go_or_warn(Screen::Viewer, opened);
    }
}
