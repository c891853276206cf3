//! Where each of a phone's controls is. They abut, so that no touch falls between two.

use antfront_sim::Caste;
use bevy_egui::egui::{Rect, pos2, vec2};

use crate::hud::nest::{Plan, TURF};
use crate::model::{FINGERTIP, Form, Layout};

/// Of three lines of text.
const CAPTION: f32 = 42.0;
/// An upright nest's depths below the surface.
const GALLERY: f32 = 17.0;
const DOORS: f32 = 29.0;
const CEILING: f32 = 76.0;
const FLOOR: f32 = 117.0;
const CAPTIONS_END: f32 = 162.0;
const TALLEST_SIDEWAYS_CELL: f32 = 124.0;

#[derive(Clone, Copy)]
pub struct Cell {
    /// The room and its caption, which are pressed as one.
    pub handle: Rect,
    pub caption: Rect,
    pub door: Option<Rect>,
    pub feed: Option<Rect>,
}

pub struct Cells {
    pub plan: Plan,
    /// Each stretch of earth, with a name for its picture.
    pub earth: Vec<(&'static str, Rect)>,
    pub chambers: [Cell; Caste::ALL.len()],
    /// Her `feed` holds the button that sends all the fighters. If it is None, that button is in the row of news.
    pub queen: Cell,
    /// The row over the foot of the field.
    pub news: Rect,
}

impl Cells {
    pub fn new(layout: &Layout, for_player: bool) -> Self {
        let news = layout.field.intersect(layout.safe).with_min_y(layout.free.bottom()).shrink2(vec2(6.0, 0.0));
        if layout.form == Form::Upright {
            // The grass stands in front of the field.
            Self::upright(layout, for_player, news.with_max_y(news.bottom() - 12.0))
        } else {
            Self::sideways(layout, for_player, news.with_min_y(news.top() + 6.0).with_max_y(news.bottom() - 6.0))
        }
    }

    /// The whole cut-away along the foot of the screen, in six columns.
    fn upright(layout: &Layout, for_player: bool, news: Rect) -> Self {
        let area = layout.safe.with_min_y(layout.field.bottom()).with_max_y(layout.footer.top());
        let width = (area.width() - 4.0) / 5.85;
        let column = |index: usize| {
            let left = area.left() + 2.0 + width * index as f32;
            area.with_min_x(left).with_max_x((left + width).min(area.right() - 2.0))
        };
        let band = |column: Rect, from: f32, to: f32| column.with_min_y(area.top() + from).with_max_y(area.top() + to);
        let cell = |column| Cell {
            handle: band(column, DOORS + FINGERTIP, CAPTIONS_END),
            caption: band(column, FLOOR + 2.0, FLOOR + 2.0 + CAPTION).shrink2(vec2(1.0, 0.0)),
            door: Some(band(column, DOORS, DOORS + FINGERTIP)),
            feed: for_player.then(|| band(column, CAPTIONS_END, CAPTIONS_END + FINGERTIP)),
        };
        let royal = column(Caste::ALL.len());
        let plan = Plan {
            form: Form::Upright,
            surface: area.min,
            entrance: area.min + vec2(8.0, -8.0),
            gallery_start: area.min + vec2(28.0, GALLERY),
            rooms: Caste::ALL.map(|caste| band(column(caste.index()), CEILING, FLOOR).shrink2(vec2(3.0, 0.0))),
            royal_room: band(royal, 42.0, FLOOR).shrink2(vec2(3.0, 0.0)),
            growth: None,
        };
        Self {
            plan,
            earth: vec![("earth", layout.screen.with_min_y(area.top() - TURF))],
            chambers: Caste::ALL.map(|caste| cell(column(caste.index()))),
            queen: Cell { handle: band(royal, DOORS, CAPTIONS_END), door: None, ..cell(royal) },
            news,
        }
    }

    /// Three chambers under the left thumb. The queen and the other two are under the right.
    fn sideways(layout: &Layout, for_player: bool, news: Rect) -> Self {
        let Layout { screen, field, .. } = *layout;
        let area = layout.safe.with_min_y(field.top()).with_max_y(layout.footer.top());
        let height = (area.height() / 3.0).min(TALLEST_SIDEWAYS_CELL);
        let place = |side: Rect, row: usize| {
            let bottom = area.bottom() - height * (2 - row) as f32;
            side.with_min_y(bottom - height).with_max_y(bottom).shrink2(vec2(3.0, 0.0))
        };
        let (left, right) = (area.with_max_x(field.left()), area.with_min_x(field.right()));
        let halves = |rect: Rect| {
            let (room, text) = rect.split_left_right_at_x(rect.left() + 62.0);
            let room = Rect::from_center_size(room.center(), vec2(60.0, (room.height() - 7.0).min(54.0)));
            (room, Rect::from_center_size(text.center() + vec2(2.0, 0.0), vec2(text.width() - 4.0, CAPTION)))
        };
        let chambers = Caste::ALL.map(|caste| {
            let is_left = caste.index() < 3;
            let whole = if is_left { place(left, caste.index()) } else { place(right, caste.index() - 2) };
            let (handle, buttons) =
                whole.split_top_bottom_at_y(whole.bottom() - if for_player { FINGERTIP } else { 0.0 });
            // The door is at the screen's edge, where the thumb is.
            let (near, far) = buttons.split_left_right_at_fraction(if is_left { 0.6 } else { 0.4 });
            let (door, feed) = if is_left { (near, far) } else { (far, near) };
            Cell {
                handle,
                caption: halves(handle).1,
                door: for_player.then_some(door),
                feed: for_player.then_some(feed),
            }
        });
        let royal = place(right, 0);
        let below = royal.with_min_y(royal.top() + 30.0);
        let (text, room) = below.split_left_right_at_x(below.right() - 68.0);
        let plan = Plan {
            form: Form::Sideways,
            surface: pos2(0.0, -200.0),
            entrance: royal.min + vec2(-14.0, 15.0),
            gallery_start: royal.min + vec2(4.0, 15.0),
            rooms: chambers.map(|cell| halves(cell.handle).0),
            royal_room: room.shrink(3.0),
            growth: None,
        };
        let caption = Rect::from_center_size(text.center(), vec2(text.width() - 6.0, CAPTION));
        let beside = screen.with_min_y(field.top());
        Self {
            plan,
            earth: vec![("earth", beside.with_max_x(field.left())), ("right earth", beside.with_min_x(field.right()))],
            chambers,
            queen: Cell { handle: royal, caption, door: None, feed: None },
            news,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use antfront_sim::{ColonyId, MapKind, Rules, Setup, TeamId, World};

    use super::*;
    use crate::model::{Device, Insets, Role, Scene};

    #[test]
    fn on_every_phone_each_control_fits_a_finger_and_is_clear_of_the_others_and_of_notches() {
        let setup = Setup::generate(Rules::default(), MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1).unwrap();
        let world = Some(Arc::new(World::new(setup).unwrap()));
        let scene = Scene { world, role: Role::Player(ColonyId(0)), ..Scene::default() };
        let notch = Insets { top: 47.0, bottom: 34.0, ..Insets::default() };
        let notch_aside = Insets { top: 0.0, left: 47.0, right: 47.0, bottom: 21.0 };
        let none = Insets::default();
        let phones = [
            (390.0, 844.0, notch),
            (320.0, 568.0, none),
            (844.0, 390.0, notch_aside),
            (844.0, 340.0, notch_aside),
            (568.0, 320.0, none),
        ];
        for (width, height, insets) in phones {
            let size = vec2(width, height);
            let layout = Layout::new(Form::of(size, &Device::default()), size, insets, &scene);
            let cells = Cells::new(&layout, true);
            let of_nest =
                cells.chambers.iter().chain([&cells.queen]).flat_map(|cell| [Some(cell.handle), cell.door, cell.feed]);
            let controls: Vec<_> =
                of_nest.flatten().chain([cells.news, layout.menu_button, layout.chat_button, layout.free]).collect();
            assert!(controls.len() >= 20);
            for (index, control) in controls.iter().enumerate() {
                let inner = control.shrink(0.01);
                assert!(control.size().min_elem() > FINGERTIP - 0.01, "{control:?} at {size:?}");
                assert!(layout.safe.contains_rect(inner), "{control:?} at {size:?}");
                assert!(!controls[..index].iter().any(|other| other.intersects(inner)), "{control:?} at {size:?}");
            }
        }
    }
}
