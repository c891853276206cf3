//! The score across rematches.

use antfront_client_core::SessionView;
use antfront_format::protocol::{Holder, Seat};
use bevy_egui::egui::{RichText, Ui};

use crate::model::words::{bot_name, list};
use crate::theme;

/// Nothing before the first result, or in a challenge.
pub fn show(ui: &mut Ui, view: &SessionView) {
    let wins = &view.terms.wins;
    let Some(lobby) = view.lobby.as_ref().filter(|_| !wins.is_empty() && view.terms.challenge.is_none()) else {
        return;
    };
    let name = |seat: &Seat| match seat.holder {
        Holder::Person(member) => lobby.member(member).map(|member| member.name.clone()).unwrap_or_default(),
        Holder::Bot(strategy) => bot_name(strategy),
        Holder::Open => String::new(),
    };
    // Allies who have always played together share a score.
    let mut seats: Vec<_> = lobby.seats.iter().zip(wins.iter().copied()).collect();
    seats.sort_by_key(|&(seat, wins)| (std::cmp::Reverse(wins), seat.team.0));
    let sides = seats.chunk_by(|one, other| (one.0.team, one.1) == (other.0.team, other.1));
    let sides = sides.map(|side| (list(&Vec::from_iter(side.iter().map(|(seat, _)| name(seat)))), side[0].1));
    let score = match &sides.collect::<Vec<_>>()[..] {
        [first, second] => format!("{} {} – {} {}", first.0, first.1, second.1, second.0),
        many => {
            Vec::from_iter(many.iter().filter(|it| it.1 > 0).map(|(who, wins)| format!("{who} {wins}"))).join(" · ")
        }
    };
    ui.label(RichText::new(format!("Series: {score}")).font(theme::bold(17.0)).color(theme::ACCENT));
}
