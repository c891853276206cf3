//! News of the match, and armies on their way. A click on any of them goes there.

use antfront_shared::clock::Clock;
use antfront_shared::{Caste, ColonyId, Event, TICKS_PER_SECOND, World};
use bevy::prelude::{MessageReader, MessageWriter, Real, Res, ResMut, Resource, Time, Vec2};
use bevy_egui::egui::{Align2, Color32, Rect, pos2, vec2};

use super::armies::Army;
use super::paint::{PLATE, fitted, picture, text_width};
use super::{Hud, words};
use crate::gui::field::art::{ART, Prop};
use crate::gui::field::battle;
use crate::gui::field::orders::{Target, are_rivals};
use crate::gui::field::scene::{Cut, PingShown, Role, Scene};
use crate::gui::field::sound::Sound;
use crate::gui::field::units::place;
use crate::gui::settings::Action;
use crate::gui::theme;

const SHOWN_SECONDS: f32 = 7.0;
const BEACON_SECONDS: f32 = 3.0;
/// The same news is not told again for this long.
const QUIET_SECONDS: f32 = 20.0;
const MOST_KEPT: usize = 32;
const MOST_NEWS_ROWS: usize = 3;
const MOST_ARMY_ROWS: usize = 2;
const LEAST_BATTLE: u32 = 20;
const WIDEST_ROW: f32 = 340.0;

struct Alert {
    text: String,
    colour: Color32,
    at: Option<Vec2>,
    born: f32,
}

/// The oldest first.
#[derive(Resource, Default)]
pub struct Alerts(Vec<Alert>);

impl Alerts {
    pub fn refuse(&mut self, reason: String, now: f32) {
        self.tell(Alert { text: words::sentence(reason), colour: theme::BAD, at: None, born: now });
    }

    /// The place of the latest alert that is still shown. Failing that, the battle, and then any old alert.
    pub fn place_to_jump_to(&self, now: f32, battle: Option<Vec2>) -> Option<Vec2> {
        let latest = self.0.iter().rfind(|alert| alert.at.is_some());
        let shown = latest.filter(|alert| now - alert.born < SHOWN_SECONDS);
        shown.and_then(|alert| alert.at).or(battle).or(latest.and_then(|alert| alert.at))
    }

    /// The places to draw rings on, with each one's colour and age.
    pub(super) fn beacons(&self, now: f32) -> impl Iterator<Item = (Vec2, Color32, f32)> {
        let fresh = self.0.iter().filter(move |alert| now - alert.born < BEACON_SECONDS);
        fresh.filter_map(move |alert| Some((alert.at?, alert.colour, now - alert.born)))
    }

    fn tell(&mut self, alert: Alert) {
        self.0.retain(|old| old.text != alert.text);
        self.0.push(alert);
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
    }

    fn is_news(&self, alert: &Alert) -> bool {
        !self.0.iter().any(|old| old.text == alert.text && alert.born - old.born < QUIET_SECONDS)
    }
}

pub fn gather(
    scene: Res<Scene>,
    cut: Res<Cut>,
    time: Res<Time<Real>>,
    mut pings: MessageReader<PingShown>,
    mut sounds: MessageWriter<Sound>,
    mut alerts: ResMut<Alerts>,
) {
    if *cut != Cut::None {
        alerts.0.clear();
    }
    let Some(world) = scene.world.as_ref().filter(|_| scene.role != Role::Backdrop) else { return };
    let born = time.elapsed_secs();
    for ping in pings.read() {
        let text = format!("{} points here", scene.name(ping.by));
        alerts.tell(Alert { text, colour: theme::colony_colour(ping.by), at: Some(place(ping.at)), born });
        sounds.write(Sound::Ping);
    }
    for (text, at, urgent) in
        scene.events.iter().filter_map(|event| news(&scene, world, event)).chain(warnings(&scene, world))
    {
        let alert =
            Alert { text: words::sentence(text), colour: if urgent { theme::BAD } else { theme::WARN }, at, born };
        if alerts.is_news(&alert) {
            alerts.tell(alert);
            sounds.write(if urgent { Sound::Alarm } else { Sound::News });
        }
    }
}

/// What to say, where it is, and whether it is a danger to the player.
type News = (String, Option<Vec2>, bool);

fn news(scene: &Scene, world: &World, event: &Event) -> Option<News> {
    let is_mine = |colony| scene.player() == Some(colony);
    let of_queen = |colony: ColonyId, what: &str| {
        (
            format!("{} queen {what}", words::whose(scene, colony)),
            Some(place(Target::Nest(colony).at(world))),
            is_mine(colony),
        )
    };
    let of_prey = |site, what: &str| (what.to_owned(), Some(place(Target::Site(site).at(world))), false);
    Some(match *event {
        Event::QueenBitten { colony, .. } => of_queen(colony, "is being bitten"),
        Event::Emergency { colony } => of_queen(colony, "hatched emergency soldiers"),
        Event::QueenDied { colony } => of_queen(colony, "is dead"),
        Event::PreyAnnounced { site } => of_prey(site, "Prey is about to fall"),
        Event::PreyLanded { site } => of_prey(site, "Prey has landed"),
        Event::Death { at, caste: Caste::Worker, colony, .. } if is_mine(colony) && world.colony(colony).is_alive() => {
            ("Your workers are being killed".to_owned(), Some(place(at)), true)
        }
        _ => return None,
    })
}

fn warnings(scene: &Scene, world: &World) -> impl Iterator<Item = News> {
    let raided = scene.player().filter(|&colony| !world.colony(colony).tunnel.is_empty());
    let raid = raided
        .map(|colony| ("Raiders are in your tunnel".to_owned(), Some(place(Target::Nest(colony).at(world))), true));
    let doubled = world.tick().checked_sub(world.rules().double_from_tick()).filter(|ticks| *ticks < 90);
    raid.into_iter().chain(
        doubled.filter(|_| !world.colonies().is_empty()).map(|_| ("Food now counts double".to_owned(), None, false)),
    )
}

pub fn show(hud: &mut Hud, armies: &[Army]) {
    let mut top = hud.controls.view.window.top() + 8.0;
    if let Some(battle) = battle::largest(hud.world).filter(|battle| battle.ants >= LEAST_BATTLE) {
        let rect = row(
            hud,
            &mut top,
            &format!("Battle: {} ants at the front", battle.ants),
            theme::ACCENT,
            Some(battle.centre),
        );
        picture(
            hud.ui.painter(),
            ART.prop(Prop::Spark),
            theme::ACCENT,
            rect.left_center() + vec2(17.0, 0.0),
            26.0,
            0.8,
        );
        theme::landmark_at(hud.ui.ctx(), "battle", rect);
    }
    let player = hud.controls.scene.player();
    let is_threat = |army: &Army| {
        player.is_some_and(|player| army.target == Target::Nest(player) && are_rivals(hud.world, player, army.colony))
    };
    let mut marching: Vec<_> = armies.iter().map(|army| (is_threat(army), army)).collect();
    marching.retain(|(threat, army)| *threat || army.ticks_away > 0);
    marching.sort_by_key(|(threat, army)| (!threat, Some(army.colony) != player));
    for (threat, army) in marching.into_iter().take(MOST_ARMY_ROWS) {
        let target = words::target(&hud.controls.scene, hud.world, army.target);
        let text = match army.ticks_away {
            0 => format!("{} are raiding {target}", army.ants),
            ticks => format!("{} reach {target} in {}", army.ants, Clock(ticks + TICKS_PER_SECOND - 1)),
        };
        let rect = row(hud, &mut top, &text, if threat { theme::BAD } else { theme::TEXT }, Some(army.centre));
        theme::paint_marking(hud.ui.painter(), rect.left_center() + vec2(17.0, 0.0), 6.0, army.colony);
    }
    let fresh = hud.controls.alerts.0.iter().rev().filter(|alert| hud.seconds - alert.born < SHOWN_SECONDS);
    let fresh: Vec<_> = fresh.take(MOST_NEWS_ROWS).map(|alert| (alert.text.clone(), alert.colour, alert.at)).collect();
    let mut key = Some(hud.controls.settings.keys.label(Action::JumpToAlert)).filter(|label| label.len() == 1);
    for (text, colour, at) in fresh {
        let icon = row(hud, &mut top, &text, colour, at).left_center() + vec2(17.0, 0.0);
        match key.take_if(|_| at.is_some()) {
            Some(key) => _ = theme::paint_key_cap(hud.ui.painter(), icon - vec2(0.0, 1.0), &key),
            None => _ = hud.ui.painter().circle_filled(icon, 3.5, colour),
        }
    }
    let corner = hud.controls.view.window.right_top();
    theme::landmark_at(hud.ui.ctx(), "alerts", Rect::from_two_pos(corner, pos2(corner.x - WIDEST_ROW, top)));
}

/// Leaves room for an icon at its left.
fn row(hud: &mut Hud, top: &mut f32, text: &str, colour: Color32, at: Option<Vec2>) -> Rect {
    let painter = hud.ui.painter();
    let width = (text_width(painter, text, theme::bold(14.0)) + 46.0).min(WIDEST_ROW);
    let rect = Align2::RIGHT_TOP.anchor_size(pos2(hud.controls.view.window.right() - 8.0, *top), vec2(width, 28.0));
    let response = hud.button(rect, &format!("alert at {top}"));
    *top += 32.0;
    painter.rect_filled(rect, 6, if response.hovered() { theme::RAISED } else { PLATE });
    fitted(painter, rect.with_min_x(rect.left() + 34.0), Align2::LEFT_CENTER, &[text], theme::bold(14.0), colour);
    if let Some(at) = at.filter(|_| response.clicked()) {
        hud.controls.view.look_at(at);
    }
    rect
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alert(text: &str, born: f32) -> Alert {
        Alert { text: text.into(), colour: theme::BAD, at: Some(Vec2::splat(born)), born }
    }

    #[test]
    fn the_same_news_is_told_again_only_after_a_quiet_spell() {
        let mut alerts = Alerts::default();
        alerts.tell(alert("bitten", 1.0));
        assert!(!alerts.is_news(&alert("bitten", QUIET_SECONDS)));
        assert!(alerts.is_news(&alert("dead", 2.0)));
        assert!(alerts.is_news(&alert("bitten", QUIET_SECONDS + 1.0)));
    }

    #[test]
    fn the_jump_key_prefers_a_battle_to_old_news_only() {
        let (mut alerts, battle) = (Alerts::default(), Some(Vec2::X));
        alerts.tell(alert("bitten", 1.0));
        assert_eq!(alerts.place_to_jump_to(2.0, battle), Some(Vec2::ONE));
        assert_eq!(alerts.place_to_jump_to(2.0 + SHOWN_SECONDS, battle), battle);
    }

    #[test]
    fn a_flood_of_alerts_keeps_only_the_latest() {
        let mut alerts = Alerts::default();
        (0..1000_u16).for_each(|index| alerts.tell(alert(&index.to_string(), index.into())));
        assert_eq!((alerts.0.len(), alerts.place_to_jump_to(0.0, None)), (MOST_KEPT, Some(Vec2::splat(999.0))));
    }
}
