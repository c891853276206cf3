//! Shows why a colony lost: in the results, or as soon as it is out of a match that goes on.

use antfront_client_core::GameView;
use antfront_client_core::story::{Finding, Story, why_it_lost};
use antfront_format::replay::{End, EndReason};
use antfront_sim::clock::Clock;
use antfront_sim::{ColonyId, TICKS_PER_SECOND};
use bevy_egui::egui::{CursorIcon, RichText, Sense, Ui, UiBuilder};

use super::outcome::tied_teams;
use super::players::names;
use super::verdict::Verdict;
use crate::model::{Gui, Party, Role, Scene};
use crate::theme;
use crate::widgets::{dialog, game_menu};

const MOST_FINDINGS: usize = 2;
/// The replay opens this long before the moment.
const LEAD_IN_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Why the player lost, or else why the strongest of the losers did. Gives the finding that was clicked.
pub fn in_results(ui: &mut Ui, game: &GameView, end: End, story: &Story, has_replay: bool) -> Option<Finding> {
    let first: Vec<_> = end.winner.into_iter().chain(tied_teams(game, end)).collect();
    let has_won = |colony: ColonyId| first.contains(&game.players[colony.index()].team);
    let own_loss = game.colony.filter(|&colony| !has_won(colony));
    let loser = own_loss.or_else(|| strongest(game, |colony| !has_won(colony)))?;
    let findings = why_it_lost(story, &game.world, loser, strongest(game, has_won)?);
    if !findings.is_empty() || (own_loss.is_some() && end.by == EndReason::Resignation) {
        let names = names(game);
        theme::caption(ui, &format!("Why {} lost", if own_loss.is_some() { "you" } else { &names[loser.index()] }));
        return cards(ui, game, &findings, own_loss.is_some(), has_replay);
    }
    None
}

pub fn watch(gui: &mut Gui, replay: &str, finding: Finding) {
    gui.watch_from(replay, Some((finding.tick.saturating_sub(LEAD_IN_TICKS), finding.at)));
}

/// Says whether it stays open.
pub fn dialog(gui: &mut Gui, party: &Party, game: &GameView) -> bool {
    let Some(loser) = game.colony else { return false };
    let is_rival = |colony: ColonyId| game.players[colony.index()].team != game.players[loser.index()].team;
    let Some(rival) = strongest(game, is_rival) else { return false };
    let mut closed = false;
    let escaped = dialog::show(&gui.ctx(), "What went wrong", 420.0, |ui| {
        cards(ui, game, &why_it_lost(&game.story, &game.world, loser, rival), true, false);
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

fn cards(ui: &mut Ui, game: &GameView, findings: &[Finding], advises: bool, has_replay: bool) -> Option<Finding> {
    if findings.is_empty() {
        let (heading, fact) = ("Resigned".into(), "Nothing had gone far wrong yet.".into());
        let advice = "A queen who is behind hatches a reserve and a last brood, so one lost battle is not the match.";
        card(ui, &Verdict { heading, fact, advice: advice.into() }, advises, None);
    }
    let scene = Scene { names: names(game), role: game.colony.map_or(Role::Watcher, Role::Player), ..Scene::default() };
    let is_clicked = |finding: &&Finding| {
        card(ui, &Verdict::of(&scene, &game.world, finding), advises, has_replay.then_some(finding.tick))
    };
    findings.iter().take(MOST_FINDINGS).filter(is_clicked).fold(None, |_, clicked| Some(*clicked))
}

/// With a tick to go to, it is a button. Says whether it was clicked.
fn card(ui: &mut Ui, verdict: &Verdict, advises: bool, tick: Option<u32>) -> bool {
    let sense = if tick.is_some() { Sense::click() } else { Sense::hover() };
    let card = ui.scope_builder(UiBuilder::new().sense(sense), |ui| {
        theme::well().show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(RichText::new(&verdict.heading).font(theme::bold(16.0)));
            theme::note(ui, &verdict.fact);
            if advises {
                ui.label(RichText::new(&verdict.advice).font(theme::body(14.0)).color(theme::GOOD));
            }
            if let Some(tick) = tick {
                ui.label(
                    RichText::new(format!("Watch it at {}", Clock(tick))).font(theme::bold(14.0)).color(theme::ACCENT),
                );
            }
        });
    });
    if tick.is_some() {
        theme::paint_focus(ui, &card.response);
        theme::landmark(&card.response, &verdict.heading);
    }
    tick.is_some() && card.response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
