//! A raid from close by: a cut through the tunnel, over the field, from the first raider down to the queen's death.
//!
//! The rules give nobody a place underground. So `cast` acts out the counts, in a `cave` of its own.

mod cast;
mod cave;

use antfront_client_core::story::colony_ids;
use antfront_sim::{ColonyId, Event, RaiderPlace};
use bevy_egui::egui::{Align2, Pos2, Rect, StrokeKind, vec2};

use self::cast::Cast;
use self::cave::Cave;
use super::context::Hud;
use super::names;
use super::paint::{PLATE, fitted};
use crate::field::units::place;
use crate::model::words::capitalised;
use crate::model::{Form, Scene};
use crate::theme;

pub const NAME: &str = "raid";
/// Fewer raiders open no view, unless they have got to the queen.
const LEAST_RAIDERS: usize = 4;
/// How long it stays after the last raider has gone, in seconds.
const LINGER: f32 = 2.5;
const MOURNING: f32 = 7.0;

#[derive(Default)]
pub struct RaidView(Option<Raid>);

struct Raid {
    nest: ColonyId,
    /// The game time at which raiders were last in it.
    seen: f32,
    cast: Cast,
}

impl RaidView {
    /// With its top left at `corner`.
    pub fn show(&mut self, hud: &mut Hud, corner: Pos2) {
        self.choose(hud);
        let Some(Raid { nest, cast, .. }) = &mut self.0 else { return };
        let size = match hud.layout.form {
            Form::Desktop => vec2(420.0, 172.0),
            Form::Upright => vec2((hud.layout.free.width() - 12.0).min(420.0), 128.0),
            Form::Sideways => vec2(290.0, 112.0),
        };
        let card = Rect::from_min_size(corner, size);
        cast.follow(hud, *nest);
        if !hud.layout.free.contains_rect(card) {
            return;
        }
        let (painter, is_alive) = (hud.ui.painter(), hud.world.colony(*nest).is_alive());
        painter.rect(card, 8, PLATE, (1.5, if is_alive { hud.colour(*nest) } else { theme::BAD }), StrokeKind::Inside);
        let (title, cut) = card.shrink(3.0).split_top_bottom_at_y(card.top() + 24.0);
        let cave = Cave::within(cut);
        cave.paint(hud);
        cast.paint(hud, &cave, *nest);
        heading(hud, title.shrink2(vec2(6.0, 0.0)), *nest);
        if hud.button(card, NAME).clicked() {
            hud.controls.camera.look_at(place(hud.world.map().nests[nest.index()]));
        }
    }

    /// A raid on the player comes before all else. Otherwise one that is shown is seen to its end.
    fn choose(&mut self, hud: &Hud) {
        let (scene, now) = (&hud.controls.scene, hud.controls.scene.seconds());
        let nests = colony_ids(hud.world);
        let is_news = |&nest: &ColonyId| {
            let tunnel = &hud.world.colony(nest).tunnel;
            let concerns =
                scene.player().is_none_or(|me| me == nest || tunnel.iter().any(|raider| raider.colony == me));
            let is_serious = tunnel.len() >= LEAST_RAIDERS && hud.world.colony(nest).is_alive();
            concerns && (is_serious || was_bitten(scene, nest))
        };
        let news =
            nests.filter(is_news).max_by_key(|&it| (scene.player() == Some(it), hud.world.colony(it).tunnel.len()));
        self.0.take_if(|raid| {
            let state = hud.world.colony(raid.nest);
            if state.is_alive() && !state.tunnel.is_empty() {
                raid.seen = now;
            }
            let gives_way = news.is_some() && news == scene.player() && news != Some(raid.nest);
            gives_way || now - raid.seen > if state.is_alive() { LINGER } else { MOURNING }
        });
        self.0 = self.0.take().or(news.map(|nest| Raid { nest, seen: now, cast: Cast::default() }));
    }
}

fn was_bitten(scene: &Scene, nest: ColonyId) -> bool {
    scene.events.iter().any(|event| matches!(event, Event::QueenBitten { colony, .. } if *colony == nest))
}

fn heading(hud: &Hud, line: Rect, nest: ColonyId) {
    let (painter, state, whose) = (hud.ui.painter(), hud.world.colony(nest), names::whose(&hud.controls.scene, nest));
    if !state.is_alive() {
        let text = capitalised(&format!("{whose} queen is dead"));
        fitted(painter, line, Align2::CENTER_CENTER, &[&text], theme::display(17.0), theme::BAD);
        return;
    }
    let raiders = state.tunnel.iter().filter(|raider| raider.place != RaiderPlace::Leaving).count();
    let (held, width) = (hud.world.tunnel_blocked(nest), hud.world.tunnel_width());
    let title = [&format!("Raid on {whose} nest"), "Raid"];
    let title =
        fitted(painter, line.with_max_x(line.center().x), Align2::LEFT_CENTER, &title, theme::bold(14.0), theme::TEXT);
    let (long, short) =
        (format!("{raiders} inside · {held} of {width} places held"), format!("{held} of {width} held"));
    let is_raiding = hud.controls.scene.player().is_some_and(|me| hud.world.colony(me).team != state.team);
    let ink = if (held < width) != is_raiding { theme::BAD } else { theme::GOOD };
    fitted(
        painter,
        line.with_min_x(title.right() + 8.0),
        Align2::RIGHT_CENTER,
        &[&long, &short],
        theme::body(12.5),
        ink,
    );
}
