//! The moments of a match that are worth going to, and the list of them.

use antfront_client_core::Label;
use antfront_client_core::story::{Happening, Story};
use antfront_sim::clock::Clock;
use antfront_sim::{ColonyId, World};
use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Context, CursorIcon, Painter, Pos2, Sense, Shape, Stroke, Ui, vec2};

use crate::hud::narration::{self, Report};
use crate::model::{Layout, Scene};
use crate::theme;
use crate::widgets::dialog;

pub struct Moment {
    pub tick: u32,
    pub at: Option<Vec2>,
    pub kind: Kind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// With its winner.
    Battle(Option<ColonyId>),
    Mark(ColonyId, Happening),
    Bookmark,
}

/// In the order of their ticks.
pub fn all(scene: &Scene, world: &World, story: &Story, label: &Label) -> Vec<Moment> {
    let battles = story.battles.iter().map(|battle| {
        let Report { heading, losses, winner, .. } = Report::of(scene, world, battle);
        let text = format!("{}. {losses}", heading[0]);
        Moment { tick: battle.from_tick, at: Some(battle.at), kind: Kind::Battle(winner), text }
    });
    let marks = story.marks.iter().map(|mark| Moment {
        tick: mark.tick,
        at: Some(mark.at),
        kind: Kind::Mark(mark.colony, mark.what),
        text: narration::of_mark(scene, world, mark),
    });
    let bookmark = |tick| Moment { tick, at: None, kind: Kind::Bookmark, text: "Bookmark".into() };
    let mut moments: Vec<_> = battles.chain(marks).chain(label.bookmarks.iter().map(|it| bookmark(it.tick))).collect();
    moments.sort_by_key(|moment| moment.tick);
    moments
}

impl Kind {
    /// A sign about ten points across.
    pub fn paint(self, painter: &Painter, centre: Pos2) {
        let colour = match self {
            Self::Battle(Some(colony)) | Self::Mark(colony, _) => theme::worn_by(painter.ctx(), colony),
            Self::Battle(None) | Self::Bookmark => theme::TEXT,
        };
        let points = |corners: &[(f32, f32)]| corners.iter().map(|&(x, y)| centre + vec2(x, y)).collect::<Vec<_>>();
        let solid =
            |corners: &[(f32, f32)]| Shape::convex_polygon(points(corners), colour, Stroke::new(0.7, theme::SOIL));
        let line = |corners: &[(f32, f32)]| Shape::line(points(corners), (2.0, colour));
        painter.extend(match self {
            Self::Battle(_) => vec![solid(&[(-6.0, 4.0), (-3.0, -3.0), (0.0, -5.0), (3.0, -3.0), (6.0, 4.0)])],
            Self::Bookmark => {
                vec![line(&[(-3.0, 6.0), (-3.0, -6.0)]), solid(&[(-3.0, -6.0), (6.0, -3.0), (-3.0, 1.0)])]
            }
            Self::Mark(_, Happening::Launch { .. }) => vec![solid(&[(-2.5, -4.0), (3.5, 0.0), (-2.5, 4.0)])],
            Self::Mark(_, Happening::Trait(_)) => {
                vec![line(&[(-4.0, 0.0), (4.0, 0.0)]), line(&[(0.0, -4.0), (0.0, 4.0)])]
            }
            Self::Mark(_, Happening::Kill(_)) => vec![Shape::circle_filled(centre, 3.0, colour)],
            Self::Mark(_, Happening::Lead) => vec![line(&[(-4.5, 3.0), (0.0, -3.0), (4.5, 3.0)])],
            Self::Mark(_, Happening::Countdown) => vec![Shape::circle_stroke(centre, 4.0, (2.0, colour))],
            Self::Mark(_, Happening::QueenDied) => {
                vec![line(&[(-4.5, -4.5), (4.5, 4.5)]), line(&[(-4.5, 4.5), (4.5, -4.5)])]
            }
        });
    }
}

pub enum Choice {
    GoTo(usize),
    Close,
}

pub fn list(ctx: &Context, moments: &[Moment], now: u32) -> Option<Choice> {
    let (layout, mut choice) = (Layout::of(ctx), None);
    let dismissed = dialog::show(ctx, "Moments", 620.0, |ui| {
        let (height, current) = (layout.least_control().max(28.0), moments.iter().rposition(|it| it.tick <= now));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = theme::scroll_area(ui).id_salt("moments").max_height((layout.safe.height() - 190.0).min(420.0));
            area.show_rows(ui, height, moments.len(), |ui, shown| {
                for index in shown.filter(|&index| row(ui, &moments[index], height, Some(index) == current)) {
                    choice = Some(Choice::GoTo(index));
                }
            });
        });
        if moments.is_empty() {
            theme::note(ui, "Nothing has happened yet in what has been read of this match.");
        }
        if theme::wide_button(ui, "Done", true).clicked() {
            choice = Some(Choice::Close);
        }
    });
    choice.or(dismissed.then_some(Choice::Close))
}

fn row(ui: &mut Ui, moment: &Moment, height: f32, is_current: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let painter = ui.painter();
    if response.hovered() || is_current {
        painter.rect_filled(rect, 5, if response.hovered() { theme::HOVER } else { theme::RAISED });
    }
    painter.text(
        rect.left_center() + vec2(42.0, 0.0),
        Align2::RIGHT_CENTER,
        Clock(moment.tick),
        theme::bold(14.0),
        theme::MUTED,
    );
    moment.kind.paint(painter, rect.left_center() + vec2(56.0, 0.0));
    let text = painter.layout(moment.text.clone(), theme::body(13.5), theme::TEXT, rect.width() - 74.0);
    painter.with_clip_rect(rect).galley(
        rect.left_center() + vec2(70.0, -text.size().y.min(height) / 2.0),
        text,
        theme::TEXT,
    );
    theme::paint_focus(ui, &response);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
