//! Who is here, and sending one of them away.

use antfront_format::protocol::{Lobby, Member, MemberId, Request};
use bevy_egui::egui::{self, Align, Label, Ui};

use crate::model::{Gui, Layout, Party};
use crate::theme::{self, Icon};
use crate::widgets::{dialog, rows};

/// As the server decides it, so that no button is offered that it would refuse.
fn may_kick(party: &Party, lobby: &Lobby, target: MemberId) -> bool {
    let Some(me) = party.view.me.filter(|&me| lobby.owner == Some(me) && me != target) else { return false };
    let is_in_match = lobby.playing && lobby.seat_of(target).is_some();
    let is_impartial = lobby.seat_of(me).is_some() && !lobby.are_sole_rivals(me, target);
    !is_in_match || is_impartial || party.server().is_some()
}

/// Everyone, for the match's menu.
pub fn list(ui: &mut Ui, party: &Party, lobby: &Lobby, kicking: &mut Option<MemberId>) {
    ui.add_space(4.0);
    theme::caption(ui, "People");
    let mut lines = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        lobby.members.iter().for_each(|member| line(ui, party, lobby, member, kicking));
    };
    // A phone's whole dialog scrolls.
    if Layout::of(ui).is_phone() {
        lines(ui);
    } else {
        let height = (ui.ctx().content_rect().height() - 560.0).clamp(64.0, 200.0);
        theme::scroll_area(ui).max_height(height).min_scrolled_height(height).show(ui, lines);
    }
}

fn line(ui: &mut Ui, party: &Party, lobby: &Lobby, member: &Member, kicking: &mut Option<MemberId>) {
    rows::from_right(ui, 32.0, |ui| {
        if may_kick(party, lobby, member.id)
            && theme::icon_button(ui, Icon::Close, &format!("Kick {}", member.name)).clicked()
        {
            *kicking = Some(member.id);
        }
        if !member.connected {
            theme::tag(ui, "Away", theme::BAD);
        }
        ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
            match lobby.seat_of(member.id) {
                Some(colony) => theme::marking(ui, colony),
                None => drop(theme::tag(ui, "Watching", theme::MUTED)),
            }
            ui.add(Label::new(&member.name).truncate());
        });
    });
}

/// For the lobby, under its seats.
pub fn spectators(ui: &mut Ui, party: &Party, lobby: &Lobby, kicking: &mut Option<MemberId>) {
    if lobby.spectators().next().is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        theme::caption(ui, "Watching");
        for spectator in lobby.spectators() {
            if !may_kick(party, lobby, spectator.id) {
                theme::tag(ui, &spectator.name, theme::TEXT);
            } else if theme::small_button(ui, &spectator.name).on_hover_text("Kick").clicked() {
                *kicking = Some(spectator.id);
            }
        }
    });
}

pub fn confirm_kick(gui: &mut Gui, party: &Party, kicking: &mut Option<MemberId>) {
    let target = kicking.take().and_then(|id| party.view.lobby.as_ref()?.member(id));
    let Some(Member { id, name, .. }) = target else { return };
    match dialog::ask(&gui.ctx(), "Kick", &format!("Send {name} away? They cannot come back to this match.")) {
        Some(true) => party.ask(Request::Kick(*id)),
        Some(false) => {}
        None => *kicking = Some(*id),
    }
}
