//! The matches that anyone may see.

use std::collections::BTreeSet;

use antfront_format::protocol::{FrontPage, ListedMatch, MatchCode};

use super::state::Hub;
use crate::input::Source;
use crate::seating::Seating;
use crate::settings::Signboard;

impl Hub {
    /// The shell adds the results.
    pub fn front_page(&self) -> FrontPage {
        let Signboard { name, welcome } = self.settings.signboard.clone().unwrap_or_default();
        let standing = self.settings.presets.iter().map(|preset| preset.code.clone()).chain([MatchCode::default()]);
        let codes: BTreeSet<_> = self.rooms.keys().cloned().chain(standing).collect();
        let mut matches: Vec<_> = codes.iter().filter_map(|code| self.listed(code)).collect();
        matches.sort_by_key(|listed| (listed.players.is_empty(), listed.open_seats == 0));
        let can_start = self.settings.open_matches && !self.closing;
        FrontPage { name, welcome, can_start, matches, ..FrontPage::default() }
    }

    /// A match that the host lists is shown before anyone has opened its room.
    fn listed(&self, code: &MatchCode) -> Option<ListedMatch> {
        let listed = match self.rooms.get(code) {
            Some(room) => room.summary.listed.clone()?,
            None => {
                let opening = Some(self.opening(code, Source::New)).filter(|it| it.is_listed && !self.closing)?;
                Seating::at_opening(&opening, 0).listing(code)
            }
        };
        Some(ListedMatch { has_password: self.password_of(code).is_some(), ..listed })
    }
}
