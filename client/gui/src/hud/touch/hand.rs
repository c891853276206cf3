//! Which finger is doing what, and the queue of touches.

use std::collections::VecDeque;

use bevy::input::touch::TouchPhase;
use bevy::prelude::{Resource, default};
use bevy_egui::egui::{self, Event, Pos2};

/// A finger that stays within this many points of where it landed has not moved.
const WOBBLE: f32 = 10.0;
/// With this many touches waiting, a new finger is ignored.
const MOST_WAITING: usize = 1024;

/// What fingers did in this frame, besides moving the pointer.
#[derive(Resource, Default)]
pub struct Gestures {
    pub pinches: Vec<Pinch>,
    /// By another finger than the pointer's.
    pub other_taps: Vec<Pos2>,
    /// The pointer was let go by the system or by a pinch, so whatever it dragged is not dropped there.
    pub cancelled: bool,
}

/// The middle of the fingers moved, and their distance grew by `factor`.
pub struct Pinch {
    pub from: Pos2,
    pub to: Pos2,
    pub factor: f32,
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub id: u64,
    pub phase: TouchPhase,
    pub at: Pos2,
}

#[derive(Clone, Copy, PartialEq)]
enum Duty {
    Pointer,
    Pinch,
    Spare,
}

struct Finger {
    id: u64,
    duty: Duty,
    at: Pos2,
    has_moved: bool,
    began_on_field: bool,
}

/// What the pointer has done in this frame.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stroke {
    #[default]
    Nothing,
    Moved,
    PressedOrReleased,
}

#[derive(Default)]
pub struct Input {
    pub events: Vec<Event>,
    pub gestures: Gestures,
    stroke: Stroke,
}

impl Input {
    fn press(&mut self, pos: Pos2, pressed: bool) {
        // egui's lists scroll by dragging only once it has seen a touch.
        let phase = if pressed { egui::TouchPhase::Start } else { egui::TouchPhase::End };
        self.events.extend([
            Event::Touch { device_id: egui::TouchDeviceId(0), id: egui::TouchId(0), phase, pos, force: None },
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed, modifiers: default() },
        ]);
        self.events.extend((!pressed).then_some(Event::PointerGone));
        self.stroke = Stroke::PressedOrReleased;
    }

    /// egui has no way to take a press back, but a pointer that has been far away does not click.
    fn cancel(&mut self, pos: Pos2) {
        self.events.push(Event::PointerMoved(pos + egui::vec2(0.0, WOBBLE)));
        self.press(pos, false);
        self.gestures.cancelled = true;
    }
}

#[derive(Default)]
pub struct Hand {
    waiting: VecDeque<Touch>,
    fingers: Vec<Finger>,
}

impl Hand {
    pub fn add(&mut self, touch: Touch) {
        let phases: &[_] = match touch.phase {
            TouchPhase::Started if self.waiting.len() >= MOST_WAITING => &[],
            // The end of an earlier touch with this number may have been lost.
            TouchPhase::Started => &[TouchPhase::Canceled, TouchPhase::Started],
            TouchPhase::Moved => &[TouchPhase::Moved],
            TouchPhase::Ended => &[TouchPhase::Moved, TouchPhase::Ended],
            TouchPhase::Canceled => &[TouchPhase::Canceled],
        };
        self.waiting.extend(phases.iter().map(|&phase| Touch { phase, ..touch }));
    }

    pub fn let_go(&mut self) {
        self.waiting =
            self.fingers.iter().map(|&Finger { id, at, .. }| Touch { id, phase: TouchPhase::Canceled, at }).collect();
    }

    /// Pinches are made on `field`.
    pub fn next_frame(&mut self, field: egui::Rect) -> Input {
        let mut input = Input::default();
        while let Some(&touch) = self.waiting.front() {
            let finger = self.fingers.iter().position(|finger| finger.id == touch.id);
            let is_taken = match (touch.phase, finger) {
                (TouchPhase::Started, _) => self.land(touch, field.contains(touch.at), &mut input),
                (TouchPhase::Moved, Some(finger)) => self.slide(finger, touch.at, &mut input),
                (phase, Some(finger)) => self.lift(finger, phase == TouchPhase::Canceled, &mut input),
                (_, None) => true,
            };
            if !is_taken {
                break;
            }
            self.waiting.pop_front();
        }
        input
    }

    /// This and the next two return false if the touch must wait for another frame.
    fn land(&mut self, Touch { id, at, .. }: Touch, on_field: bool, input: &mut Input) -> bool {
        let count = |duty| self.fingers.iter().filter(|finger| finger.duty == duty).count();
        let (has_pointer, can_pinch) = (count(Duty::Pointer) > 0, on_field && count(Duty::Pinch) < 2);
        let duty = match self.fingers.iter_mut().find(|other| can_pinch && other.began_on_field) {
            Some(other) => {
                if std::mem::replace(&mut other.duty, Duty::Pinch) == Duty::Pointer {
                    input.cancel(other.at);
                }
                Duty::Pinch
            }
            None if has_pointer => Duty::Spare,
            None if input.stroke != Stroke::Nothing => return false,
            None => {
                input.press(at, true);
                Duty::Pointer
            }
        };
        self.fingers.push(Finger { id, duty, at, has_moved: false, began_on_field: on_field });
        true
    }

    fn slide(&mut self, index: usize, to: Pos2, input: &mut Input) -> bool {
        let Finger { id, duty, at, has_moved, .. } = self.fingers[index];
        match duty {
            Duty::Pinch => {
                let other = self.fingers.iter().find(|other| other.duty == Duty::Pinch && other.id != id);
                input.gestures.pinches.push(other.map_or(Pinch { from: at, to, factor: 1.0 }, |other| Pinch {
                    from: at.lerp(other.at, 0.5),
                    to: to.lerp(other.at, 0.5),
                    factor: to.distance(other.at).max(WOBBLE) / at.distance(other.at).max(WOBBLE),
                }));
            }
            _ if to == at || (!has_moved && at.distance(to) < WOBBLE) => return true,
            Duty::Pointer if input.stroke == Stroke::PressedOrReleased => return false,
            Duty::Pointer => {
                input.events.push(Event::PointerMoved(to));
                input.stroke = Stroke::Moved;
            }
            Duty::Spare => {}
        }
        (self.fingers[index].at, self.fingers[index].has_moved) = (to, true);
        true
    }

    fn lift(&mut self, index: usize, cancelled: bool, input: &mut Input) -> bool {
        let Finger { duty, at, has_moved, .. } = self.fingers[index];
        match duty {
            Duty::Pointer if input.stroke != Stroke::Nothing => return false,
            Duty::Pointer if cancelled => input.cancel(at),
            Duty::Pointer => input.press(at, false),
            Duty::Spare if !has_moved && !cancelled => input.gestures.other_taps.push(at),
            Duty::Spare | Duty::Pinch => {}
        }
        self.fingers.remove(index);
        true
    }
}

/// A finger may rest for as long as it likes. egui would take that for a long press, and end its drag.
pub fn allow_long_presses(ctx: &egui::Context, finger: bool) {
    let seconds = if finger { f64::INFINITY } else { egui::InputOptions::default().max_click_duration };
    ctx.options_mut(|options| options.input_options.max_click_duration = seconds);
}
