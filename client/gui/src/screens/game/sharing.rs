//! Bringing friends: the link, its QR code, and the invite for the installed game.

use bevy_egui::egui::{CursorIcon, Label, Margin, Rect, RichText, Sense, Ui, Vec2, vec2};

use crate::model::shell::{Access, Directions, Tone};
use crate::model::{Form, Gui, Party, words};
use crate::theme::{self, TextField, TextKind};
use crate::widgets::qr::Qr;
use crate::widgets::{dialog, other_ways, rows};

const SMALL_CODE: f32 = 104.0;

#[derive(Default)]
pub struct Sharing {
    qr: Qr,
    shows_large_code: bool,
}

/// What to give to a friend. It has a link only if a browser can play there.
struct Offer {
    link: Option<String>,
    invite: Option<String>,
    /// For a phone in the same room. A router often cannot be reached from within by its outside address.
    link_to_scan: Option<String>,
}

impl Offer {
    fn of(gui: &Gui, party: &Party) -> Self {
        if let Some(server) = party.server() {
            let Access { far, near, has_page, .. } = server.access();
            let playable = |link: Option<String>| link.filter(|_| has_page);
            return Self { link: playable(far.link), invite: far.invite, link_to_scan: playable(near.link) };
        }
        let invite = party.options().map(|options| &options.invite);
        let link = match gui.machine.page() {
            Some(page) => invite.map(|invite| page.link(invite)),
            None => invite.filter(|invite| invite.is_link()).map(ToString::to_string),
        };
        Self { invite: invite.filter(|_| link.is_none()).map(ToString::to_string), link_to_scan: link.clone(), link }
    }

    /// Each with the label of its button, the one that more friends can use first.
    fn texts(&self) -> impl Iterator<Item = (&'static str, &String)> {
        self.link.iter().map(|link| ("Copy link", link)).chain(self.invite.iter().map(|invite| ("Copy invite", invite)))
    }
}

/// A desktop's header, filled from the right: the buttons, and what the first of them copies.
pub fn bar(ui: &mut Ui, gui: &mut Gui, party: &Party) {
    let offer = Offer::of(gui, party);
    for (label, text) in offer.texts() {
        if theme::button(ui, label).clicked() {
            gui.copy_for_friends(text);
        }
    }
    let Some((_, text)) = offer.texts().next() else { return };
    ui.scope(|ui| {
        ui.set_max_width(ui.available_width().min(640.0));
        rows::from_right(ui, 36.0, |ui| {
            theme::well().inner_margin(Margin::symmetric(12, 0)).show(ui, |ui| {
                ui.add(Label::new(RichText::new(text).font(theme::body(15.0))).truncate().selectable(true));
            });
        });
    });
}

/// For the match's menu.
pub fn menu_entry(ui: &mut Ui, gui: &mut Gui, party: &Party) {
    if let Some((label, text)) = Offer::of(gui, party).texts().next()
        && theme::wide_button(ui, label, false).clicked()
    {
        gui.copy_for_friends(text);
    }
}

/// Who can reach a game that this player hosts.
pub fn reach(ui: &mut Ui, gui: &mut Gui, access: &Access) {
    let colour = match access.tone {
        Tone::Plain => theme::MUTED,
        Tone::Good => theme::GOOD,
        Tone::Warning => theme::WARN,
    };
    let Directions { invite, link } = &access.near;
    let nearby = match link.as_ref().filter(|_| access.has_page) {
        Some(link) => Some(("Copy the link for this network", link)),
        None => invite.as_ref().map(|invite| ("Copy the invite for this network", invite)),
    };
    let is_phone = gui.layout.is_phone();
    let contents = |ui: &mut Ui| {
        theme::tag(ui, access.label, colour);
        if let Some((label, text)) = nearby.filter(|_| access.near != access.far)
            && theme::small_button(ui, label).clicked()
        {
            gui.copy_for_friends(text);
        }
        if access.tone == Tone::Warning {
            other_ways::button(ui, gui);
        }
        theme::note(ui, &words::sentence(&access.explanation));
    };
    if is_phone {
        ui.vertical(contents);
    } else {
        ui.horizontal(contents);
    }
}

impl Sharing {
    /// The QR code, if there is a link. A phone has no bar, so its buttons are here too.
    pub fn card(&mut self, ui: &mut Ui, gui: &mut Gui, party: &Party) {
        let (offer, is_phone) = (Offer::of(gui, party), gui.layout.is_phone());
        if offer.link_to_scan.is_none() && !is_phone {
            return;
        }
        ui.horizontal(|ui| {
            if let Some(link) = &offer.link_to_scan {
                let (square, code) = ui.allocate_exact_size(Vec2::splat(SMALL_CODE), Sense::click());
                self.qr.paint(ui.painter(), square, link);
                theme::landmark(&code, "QR code");
                theme::paint_focus(ui, &code);
                self.shows_large_code |= code.on_hover_cursor(CursorIcon::PointingHand).clicked();
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                theme::caption(ui, "Bring a friend");
                if offer.link_to_scan.is_some() {
                    theme::note(ui, "They scan this, or open the link. There is nothing to install.");
                }
                for (label, text) in offer.texts().filter(|_| is_phone) {
                    if theme::wide_button(ui, label, false).clicked() {
                        gui.copy_for_friends(text);
                    }
                }
            });
        });
    }

    pub fn show_large_code(&mut self, gui: &mut Gui, party: &Party) {
        self.shows_large_code &= !party.is_running();
        let link = self.shows_large_code.then(|| Offer::of(gui, party).link_to_scan).flatten();
        let Some(mut link) = link else { return };
        let side = match gui.layout.form {
            Form::Sideways => (gui.layout.safe.height() - 210.0).clamp(120.0, 320.0),
            Form::Desktop | Form::Upright => 320.0,
        };
        let mut is_done = false;
        let dismissed = dialog::show(&gui.ctx(), "Scan to join", 400.0, |ui| {
            let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), side), Sense::hover());
            let square = Rect::from_center_size(row.center(), Vec2::splat(row.size().min_elem()));
            self.qr.paint(ui.painter(), square, &link);
            TextField::new("link field", &mut link, TextKind::ReadOnly).show(ui, ui.available_width());
            dialog::buttons(ui, |ui| is_done = theme::wide_button(ui, "Done", true).clicked());
        });
        self.shows_large_code = !is_done && !dismissed;
    }
}
