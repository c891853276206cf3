//! The one widget for a line of text.
//!
//! A canvas can have the soft keyboard or paste, but not both. So in a browser the widget only says where it is, and
//! the page lays a real input over it.

use bevy_egui::egui::{Align, Context, Id, Key, Margin, Popup, Rect, Response, TextEdit, Ui};

use super::landmarks::landmark;
use super::style::control_height;

const MAX_CHARS: usize = 1000;

pub struct TextField<'a> {
    name: &'a str,
    text: &'a mut String,
    hint: &'a str,
    max_chars: usize,
    kind: TextKind,
    wants_focus: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextKind {
    /// Names and chat, which a keyboard may correct.
    Words,
    /// Codes, links and paths, which it must not.
    Exact,
    Digits,
    Secret,
    ReadOnly,
}

/// What happened to a field in this frame.
#[derive(Clone, Copy, Default)]
pub struct Edited {
    pub has_focus: bool,
    /// By Enter, or otherwise.
    pub lost_focus: bool,
    pub submitted: bool,
}

/// A field, for the page to lay an input over.
#[derive(Clone, Debug, PartialEq)]
pub struct TextBox {
    /// Its identity, such as `name field`.
    pub name: String,
    /// In CSS pixels.
    pub rect: Rect,
    /// What the input should hold, unless it has an edit that the game has not taken yet.
    pub value: String,
    pub hint: String,
    pub max_chars: usize,
    pub kind: TextKind,
    /// True in one frame only.
    pub wants_focus: bool,
}

/// The news from one of the page's inputs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed {
    pub name: String,
    /// Some if the player has changed it.
    pub value: Option<String>,
    pub has_focus: bool,
    /// Enter was pressed.
    pub submitted: bool,
}

/// In egui's memory only in a browser.
#[derive(Clone, Default)]
struct PageInputs {
    typed: Vec<Typed>,
    had_focus: Option<String>,
    boxes: Vec<TextBox>,
}

impl PageInputs {
    fn focused(&self) -> Option<&String> {
        self.typed.iter().find(|typed| typed.has_focus).map(|typed| &typed.name)
    }
}

/// Call before each frame, in a browser.
pub fn hear_page_inputs(ctx: &Context, typed: Vec<Typed>) {
    ctx.data_mut(|data| {
        let inputs = data.get_temp_mut_or_default::<PageInputs>(Id::NULL);
        *inputs = PageInputs { had_focus: inputs.focused().cloned(), typed, boxes: Vec::new() };
    });
}

/// The fields of the frame that was just drawn.
pub fn text_boxes(ctx: &Context) -> Vec<TextBox> {
    ctx.data(|data| data.get_temp::<PageInputs>(Id::NULL)).map(|inputs| inputs.boxes).unwrap_or_default()
}

impl<'a> TextField<'a> {
    /// `name` is its identity and its landmark.
    pub fn new(name: &'a str, text: &'a mut String, kind: TextKind) -> Self {
        Self { name, text, hint: "", max_chars: MAX_CHARS, kind, wants_focus: false }
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn max_chars(self, max_chars: usize) -> Self {
        Self { max_chars, ..self }
    }

    /// Takes the keyboard in this frame, if `wants_focus`.
    pub fn focus(self, wants_focus: bool) -> Self {
        Self { wants_focus, ..self }
    }

    pub fn show(mut self, ui: &mut Ui, width: f32) -> Edited {
        if let Some(inputs) = ui.data_mut(|data| data.remove_temp::<PageInputs>(Id::NULL)) {
            return self.show_in_page(ui, width, inputs);
        }
        // Before it is drawn, so that it hears this frame's keys.
        if self.wants_focus {
            ui.memory_mut(|memory| memory.request_focus(Id::new(self.name)));
        }
        let response = self.draw(ui, width, true);
        // egui reports one loss in two frames running, and the second would undo what the first one set.
        let has_focus = ui.memory(|memory| memory.has_focus(response.id));
        let had_focus = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(response.id), has_focus));
        let lost_focus = had_focus && response.lost_focus();
        let submitted = lost_focus && ui.input(|input| input.key_pressed(Key::Enter));
        Edited { has_focus, lost_focus, submitted }
    }

    fn draw(&mut self, ui: &mut Ui, width: f32, interactive: bool) -> Response {
        let mut fixed;
        let edit = if self.kind == TextKind::ReadOnly {
            fixed = self.text.as_str();
            TextEdit::singleline(&mut fixed)
        } else {
            TextEdit::singleline(self.text)
        };
        let edit = edit.id(Id::new(self.name)).hint_text(self.hint).char_limit(self.max_chars).interactive(interactive);
        let edit = edit.password(self.kind == TextKind::Secret).margin(Margin::symmetric(10, 6));
        let response = ui.add_sized([width, control_height(ui)], edit.vertical_align(Align::Center));
        landmark(&response, self.name);
        response
    }

    fn show_in_page(&mut self, ui: &mut Ui, width: f32, mut inputs: PageInputs) -> Edited {
        let mut edited = Edited::default();
        // Taken, since egui may draw one frame twice.
        if let Some(typed) = inputs.typed.iter_mut().find(|typed| typed.name == self.name) {
            if let Some(value) = typed.value.take().filter(|_| self.kind != TextKind::ReadOnly) {
                *self.text = value.chars().filter(|letter| !letter.is_control()).take(self.max_chars).collect();
            }
            (edited.has_focus, edited.submitted) = (typed.has_focus, std::mem::take(&mut typed.submitted));
        }
        let had_focus = inputs.had_focus.take_if(|name| name == self.name).is_some();
        edited.lost_focus = edited.submitted || (had_focus && !edited.has_focus);

        let rect = self.draw(ui, width, false).rect;
        // An input lies over the whole canvas, so there is none for a field that is covered or scrolled away.
        let is_on_top = ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id())) && !Popup::is_any_open(ui);
        inputs.boxes.retain(|other| other.name != self.name);
        if is_on_top && ui.is_enabled() && ui.is_visible() && ui.clip_rect().expand(1.0).contains_rect(rect) {
            inputs.boxes.push(TextBox {
                name: self.name.to_owned(),
                rect: rect * ui.ctx().zoom_factor(),
                value: self.text.clone(),
                hint: self.hint.to_owned(),
                max_chars: self.max_chars,
                kind: self.kind,
                wants_focus: self.wants_focus,
            });
        }
        ui.data_mut(|data| data.insert_temp(Id::NULL, inputs));
        edited
    }
}
