//! A button that opens a list: under itself on a desktop, and as a dialog on a phone.

use antfront_sim::ColonyId;
use bevy_egui::egui::{Align2, ComboBox, CursorIcon, Label, Painter, Pos2, RichText, Sense, Shape, StrokeKind};
use bevy_egui::egui::{TextWrapMode, Ui, UiBuilder, WidgetText, vec2};

use super::dialog;
use crate::model::{FINGERTIP, Layout, words};
use crate::theme;

pub struct DropDown<'a> {
    /// Its identity and its landmark.
    pub name: &'a str,
    /// Over a phone's list.
    pub title: &'a str,
    pub width: f32,
    /// The label of the entry that is chosen.
    pub current: &'a str,
}

pub struct Entry<T> {
    pub value: T,
    pub label: String,
    pub about: String,
    pub marking: Option<ColonyId>,
}

impl<T> Entry<T> {
    pub fn new(value: T, label: impl Into<String>) -> Self {
        Self { value, label: label.into(), about: String::new(), marking: None }
    }
}

impl DropDown<'_> {
    /// Returns the value of the entry that was picked.
    pub fn show<T>(&self, ui: &mut Ui, entries: impl IntoIterator<Item = Entry<T>>) -> Option<T> {
        let entries = entries.into_iter();
        if Layout::of(ui).is_phone() { self.as_dialog(ui, entries) } else { self.as_popup(ui, entries) }
    }

    fn as_popup<T>(&self, ui: &mut Ui, entries: impl Iterator<Item = Entry<T>>) -> Option<T> {
        let closed =
            ComboBox::from_id_salt(self.name).width(self.width).height(340.0).truncate().selected_text(self.current);
        let closed = closed.icon(|ui, rect, _, _| paint_chevron(ui.painter(), rect.center()));
        let shown = ui.allocate_ui(vec2(self.width, 30.0), |ui| {
            ui.spacing_mut().interact_size.y = 30.0;
            closed.show_ui(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                entries.filter(|entry| self.popup_line(ui, entry)).last()
            })
        });
        theme::landmark(&shown.inner.response, self.name);
        shown.inner.inner.flatten().map(|entry| entry.value)
    }

    fn popup_line<T>(&self, ui: &mut Ui, entry: &Entry<T>) -> bool {
        let label = |ui: &mut Ui| ui.selectable_label(entry.label == self.current, &entry.label);
        let line = match entry.marking {
            Some(colony) => {
                let marked = ui.horizontal(|ui| {
                    theme::marking(ui, colony);
                    label(ui)
                });
                marked.inner
            }
            None => label(ui),
        };
        theme::landmark(&line, &entry.label);
        if entry.about.is_empty() { line.clicked() } else { line.on_hover_text(&entry.about).clicked() }
    }

    fn as_dialog<T>(&self, ui: &mut Ui, entries: impl Iterator<Item = Entry<T>>) -> Option<T> {
        let (rect, button) = ui.allocate_exact_size(vec2(self.width, FINGERTIP), Sense::click());
        let painter = ui.painter();
        painter.rect(rect, 6, theme::RAISED, (1.0, theme::EDGE), StrokeKind::Inside);
        let room = rect.shrink2(vec2(10.0, 0.0)).with_max_x(rect.right() - 22.0);
        let text = WidgetText::from(self.current).into_galley(
            ui,
            Some(TextWrapMode::Truncate),
            room.width(),
            theme::body(16.0),
        );
        painter.galley(Align2::LEFT_CENTER.align_size_within_rect(text.size(), room).min, text, theme::TEXT);
        paint_chevron(painter, rect.right_center() - vec2(14.0, 0.0));
        theme::paint_focus(ui, &button);
        theme::landmark(&button, self.name);

        // The frame in which it was last open, so that it is shut when its screen is next shown.
        let frame = ui.cumulative_frame_nr();
        let was_open = ui.data_mut(|data| data.remove_temp::<u64>(button.id)).is_some_and(|shown| shown + 1 >= frame);
        if !was_open && !button.clicked() {
            return None;
        }
        let (mut picked, mut cancelled) = (None, false);
        let dismissed = dialog::show(ui.ctx(), self.title, 340.0, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            picked = entries.filter(|entry| self.dialog_line(ui, entry)).last();
            cancelled = theme::wide_button(ui, "Cancel", false).clicked();
        });
        if picked.is_none() && !cancelled && !dismissed {
            ui.data_mut(|data| data.insert_temp(button.id, frame));
        }
        picked.map(|entry| entry.value)
    }

    fn dialog_line<T>(&self, ui: &mut Ui, entry: &Entry<T>) -> bool {
        let edge = if entry.label == self.current { theme::ACCENT } else { theme::SOIL };
        let line = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
            theme::well().stroke((1.0, edge)).show(ui, |ui| {
                ui.set_min_size(vec2(ui.available_width(), FINGERTIP - 22.0));
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.horizontal(|ui| {
                    if let Some(colony) = entry.marking {
                        theme::marking(ui, colony);
                    }
                    ui.add(Label::new(RichText::new(&entry.label).font(theme::bold(16.0))).truncate());
                });
                if !entry.about.is_empty() {
                    theme::note(ui, &words::capitalised(&entry.about));
                }
            });
        });
        theme::paint_focus(ui, &line.response);
        theme::landmark(&line.response, &entry.label);
        line.response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}

fn paint_chevron(painter: &Painter, centre: Pos2) {
    let chevron = [(-4.5, -2.0), (0.0, 2.5), (4.5, -2.0)].map(|(x, y)| centre + vec2(x, y));
    painter.add(Shape::line(chevron.into(), (1.8, theme::MUTED)));
}
