//! Small pictures drawn from lines, so that they are sharp at any scale.

use bevy_egui::egui::{CursorIcon, Pos2, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::buttons::paint_raised;
use super::landmarks::landmark;
use super::palette::TEXT;
use super::style::least_control;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Menu,
    Close,
    Plus,
    Minus,
    Play,
    Pause,
    StepBack,
    StepForward,
    Graph,
    Chat,
    Dice,
    Folder,
    Download,
    More,
    Bookmark,
    Moments,
    Share,
}

/// A square button. `name` is its tooltip and its landmark.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(least_control(ui).max(32.0)), Sense::click());
    let face = paint_raised(ui, rect, &response, false);
    ui.painter().extend(icon.shapes(face.center()));
    landmark(&response, name);
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(name)
}

impl Icon {
    fn shapes(self, centre: Pos2) -> Vec<Shape> {
        let place = |points: &[(i8, i8)]| -> Vec<Pos2> {
            points.iter().map(|&(x, y)| centre + vec2(x.into(), y.into())).collect()
        };
        let line = |points: &[(i8, i8)]| Shape::line(place(points), (2.0, TEXT));
        let outline = |points: &[(i8, i8)]| Shape::closed_line(place(points), (1.5, TEXT));
        let solid = |points: &[(i8, i8)]| Shape::convex_polygon(place(points), TEXT, Stroke::NONE);
        let bar = |x: i8| solid(&[(x - 2, -6), (x + 2, -6), (x + 2, 6), (x - 2, 6)]);
        let pip = |offset: f32| Shape::circle_filled(centre + Vec2::splat(offset), 1.4, TEXT);
        match self {
            Self::Menu => [-5, 0, 5].map(|y| line(&[(-7, y), (7, y)])).into(),
            Self::Close => vec![line(&[(-5, -5), (5, 5)]), line(&[(-5, 5), (5, -5)])],
            Self::Plus => vec![line(&[(-6, 0), (6, 0)]), line(&[(0, -6), (0, 6)])],
            Self::Minus => vec![line(&[(-6, 0), (6, 0)])],
            Self::Play => vec![solid(&[(-5, -7), (7, 0), (-5, 7)])],
            Self::Pause => vec![bar(-4), bar(4)],
            Self::StepBack => vec![line(&[(-5, -6), (-5, 6)]), solid(&[(5, -6), (5, 6), (-3, 0)])],
            Self::StepForward => vec![line(&[(5, -6), (5, 6)]), solid(&[(-5, -6), (3, 0), (-5, 6)])],
            Self::Graph => vec![line(&[(-7, -7), (-7, 7), (8, 7)]), line(&[(-4, 3), (-1, -2), (2, 1), (7, -6)])],
            Self::Chat => vec![outline(&[(-7, -6), (7, -6), (7, 4), (0, 4), (-4, 8), (-4, 4), (-7, 4)])],
            Self::Dice => vec![outline(&[(-7, -7), (7, -7), (7, 7), (-7, 7)]), pip(-3.5), pip(0.0), pip(3.5)],
            Self::Download => {
                vec![line(&[(0, -8), (0, 3)]), line(&[(-5, -2), (0, 3), (5, -2)]), line(&[(-7, 7), (7, 7)])]
            }
            Self::More => [-6.0, 0.0, 6.0].map(|x| Shape::circle_filled(centre + vec2(x, 0.0), 2.0, TEXT)).into(),
            Self::Bookmark => vec![outline(&[(-5, -8), (5, -8), (5, 8), (0, 3), (-5, 8)])],
            Self::Moments => {
                [-6, 0, 6].into_iter().flat_map(|y| [line(&[(-8, y), (-5, y)]), line(&[(-2, y), (8, y)])]).collect()
            }
            Self::Share => {
                let tray = line(&[(-7, 0), (-7, 7), (7, 7), (7, 0)]);
                vec![line(&[(0, 3), (0, -8)]), line(&[(-4, -4), (0, -8), (4, -4)]), tray]
            }
            Self::Folder => vec![outline(&[(-8, -6), (-2, -6), (0, -3), (8, -3), (8, 6), (-8, 6)])],
        }
    }
}
