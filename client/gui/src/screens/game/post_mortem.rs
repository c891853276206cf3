//! Shows why a colony lost: in the results, or as soon as it is out of a match that goes on.

use antfront_client_core::GameView;
use antfront_client_core::playback::Sample;
use antfront_format::replay::{End, EndReason};
use antfront_sim::ColonyId;
use bevy_egui::egui::{RichText, Ui};

use super::history;
use super::outcome::tied_teams;
use super::traffic::names;
use super::verdict::{self, Finding};
use crate::model::{Gui, Party};
use crate::theme;
use crate::widgets::{dialog, game_menu};

/// Why the player lost, or else why the strongest of the losers did.
pub fn in_results(ui: &mut Ui, game: &GameView, end: End, samples: &[Sample]) {
    let first: Vec<_> = end.winner.into_iter().chain(tied_teams(game, end)).collect();
    let has_won = |colony: ColonyId| first.contains(&game.players[colony.index()].team);
    let own_loss = game.colony.filter(|&colony| !has_won(colony));
    let loser = own_loss.or_else(|| strongest(game, |colony| !has_won(colony)));
    let Some((loser, winner)) = loser.zip(strongest(game, has_won)) else { return };
    let findings = verdict::findings(samples, loser, winner, end.by, game.world.rules());
    if !findings.is_empty() {
        let names = names(game);
        theme::caption(ui, &format!("Why {} lost", if own_loss.is_some() { "you" } else { &names[loser.index()] }));
        findings.iter().for_each(|finding| card(ui, finding, own_loss.is_some()));
    }
}

/// Says whether it stays open.
pub fn dialog(gui: &mut Gui, party: &Party, game: &GameView) -> bool {
    let Some(loser) = game.colony else { return false };
    let is_rival = |colony: ColonyId| game.players[colony.index()].team != game.players[loser.index()].team;
    let Some(rival) = strongest(game, is_rival) else { return false };
    let by = if game.world.colony(loser).is_alive() { EndReason::Resignation } else { EndReason::Queen };
    let mut closed = false;
    let escaped = dialog::show(&gui.ctx(), "What went wrong", 420.0, |ui| {
        for finding in verdict::findings(&history::as_seen(game), loser, rival, by, game.world.rules()) {
            card(ui, &finding, true);
        }
        closed = theme::wide_button(ui, "Watch the rest", true).clicked();
        if party.is_solo() {
            game_menu::leave_entry(ui, gui, "Main menu");
        }
    });
    !escaped && !closed
}

fn strongest(game: &GameView, is_among: impl Fn(ColonyId) -> bool) -> Option<ColonyId> {
    let colonies = (0..game.players.len() as u8).map(ColonyId);
    colonies.filter(|&colony| is_among(colony)).max_by_key(|&colony| game.world.colony(colony).harvest)
}

fn card(ui: &mut Ui, finding: &Finding, advises: bool) {
    theme::well().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(RichText::new(finding.heading).font(theme::bold(16.0)));
        theme::note(ui, &finding.fact);
        if advises {
            ui.label(RichText::new(&finding.advice).font(theme::body(14.0)).color(theme::GOOD));
        }
    });
}
