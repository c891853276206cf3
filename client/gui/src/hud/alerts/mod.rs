//! The alerts of a match, kept for a while with where they happened.

mod news;

use antfront_sim::Event;
use bevy::prelude::{MessageReader, MessageWriter, Real, Res, ResMut, Resource, Time, Vec2};
use bevy_egui::egui::Color32;

use super::targets::Target;
use crate::field::units::place;
use crate::model::Sound;
use crate::model::scene::{Cut, PingShown, Role, Scene};
use crate::model::words;
use crate::theme;

const SHOWN_SECONDS: f32 = 7.0;
const BEACON_SECONDS: f32 = 3.0;
/// The same news is not told again for this long.
const QUIET_SECONDS: f32 = 20.0;
const MOST_KEPT: usize = 32;

#[derive(Clone)]
pub struct Alert {
    pub text: String,
    pub colour: Color32,
    pub at: Option<Vec2>,
    born: f32,
}

/// The oldest first.
#[derive(Resource, Default)]
pub struct Alerts(Vec<Alert>);

impl Alerts {
    /// The place of the latest alert that is still shown. Failing that, the battle, and then any old alert.
    pub fn place_to_jump_to(&self, now: f32, battle: Option<Vec2>) -> Option<Vec2> {
        let latest = self.0.iter().rfind(|alert| alert.at.is_some());
        let shown = latest.filter(|alert| now - alert.born < SHOWN_SECONDS);
        shown.and_then(|alert| alert.at).or(battle).or(latest.and_then(|alert| alert.at))
    }

    /// Those that are still shown, the latest first.
    pub(super) fn fresh(&self, now: f32) -> impl Iterator<Item = &Alert> {
        self.0.iter().rev().filter(move |alert| now - alert.born < SHOWN_SECONDS)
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
        alerts.tell(Alert { text, colour: scene.colour(ping.by), at: Some(place(ping.at)), born });
        sounds.write(Sound::Ping);
    }
    for event in &scene.events {
        if let Event::QueenDied { colony } = *event {
            alerts.0.retain(|alert| alert.at != Some(Target::Nest(colony).place(world)));
        }
    }
    for (text, at, urgent) in scene
        .events
        .iter()
        .filter_map(|event| news::of_event(&scene, world, event))
        .chain(news::warnings(&scene, world))
    {
        let alert =
            Alert { text: words::capitalised(&text), colour: if urgent { theme::BAD } else { theme::WARN }, at, born };
        if alerts.is_news(&alert) {
            alerts.tell(alert);
            sounds.write(if urgent { Sound::Alarm } else { Sound::News });
        }
    }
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
