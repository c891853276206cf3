//! What is heard: the interface, and the part of the field that is in view.

mod speaker;
mod synth;

use antfront_sim::{Caste, Event};
use bevy::prelude::*;

use super::art::noise::{Dice, mix, ramp};
use super::camera::FieldCamera;
use super::units::place;
use crate::model::Sound;
use crate::model::scene::{Role, Scene};
use crate::model::settings::Settings;
use speaker::{SoundCard, Speaker};
use synth::Cue;

const BACKDROP_VOLUME: f32 = 0.3;

pub fn plugin(app: &mut App) {
    app.insert_non_send(Speaker::new(SoundCard))
        .add_systems(PostUpdate, (play_interface, play_field).after(super::frame::Compose));
}

fn play_interface(
    mut sounds: MessageReader<Sound>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut speaker: NonSendMut<Speaker<SoundCard>>,
) {
    speaker.drop_if_broken();
    let mut sounds: Vec<_> = sounds.read().copied().collect();
    // Four doors that shut together are one thud.
    sounds.dedup();
    let volume = settings.volume * settings.interface_volume;
    for sound in sounds {
        speaker.play(time.elapsed(), Cue { sound, volume, pan: 0.0, pitch: 1.0, delay_seconds: 0.0 });
    }
}

/// Of `count` things that happened in `seconds`, how many are heard, and how loudly. A skirmish is heard
/// bite by bite. A battle is denser and louder, but ever more slowly so.
fn heard(count: usize, seconds: f32) -> (f32, f32) {
    let rate = count as f32 / seconds.max(0.001);
    ((count as f32).min(4.0 * rate.sqrt().min(18.0) * seconds + 0.25), mix(0.45, 1.0, ramp(0.0, 25.0, rate.sqrt())))
}

fn play_field(
    scene: Res<Scene>,
    camera: Res<FieldCamera>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut speaker: NonSendMut<Speaker<SoundCard>>,
    mut last: Local<(f32, Dice)>,
) {
    let (last_seconds, dice) = &mut *last;
    let seconds = (scene.seconds() - std::mem::replace(last_seconds, scene.seconds())).min(0.1);
    let Some(world) = scene.world.as_ref().filter(|_| seconds > 0.0) else { return };
    let nearness = mix(0.5, 1.0, ramp(4.0, 20.0, camera.zoom()));
    let volume = settings.volume
        * settings.effects_volume
        * nearness
        * if scene.role == Role::Backdrop { BACKDROP_VOLUME } else { 1.0 };
    let seen = camera.seen();
    let mut play = |sound, at: Vec2, loudness: f32, odds: f32| {
        if dice.between(0.0, 1.0) < odds {
            let pan = (0.8 * (at.x - seen.center().x) / seen.half_size().x).clamp(-0.8, 0.8);
            let (pitch, delay_seconds) = (dice.between(0.8, 1.25), dice.between(0.0, seconds));
            speaker.play(time.elapsed(), Cue { sound, volume: volume * loudness, pan, pitch, delay_seconds });
        }
    };

    let mut noises = Vec::new();
    for event in &scene.events {
        let (sound, at) = match *event {
            Event::Bite { at, caste: Caste::Spitter, .. } => (Sound::Acid, at),
            Event::Bite { at, caste: Caste::Major, .. } | Event::Death { at, .. } => (Sound::Crunch, at),
            Event::Bite { at, .. } => (Sound::Bite, at),
            Event::Leap { at, .. } => (Sound::Leap, at),
            Event::CreatureBit { at, .. } => (Sound::Crunch, at),
            Event::PreyLanded { .. }
            | Event::CreatureArrived { .. }
            | Event::CreatureKilled { .. }
            | Event::CaveIn { .. }
            | Event::QueenDied { .. } => {
                play(Sound::Thud, seen.center(), 1.0, 1.0);
                continue;
            }
            _ => continue,
        };
        noises.extend(seen.contains(place(at)).then_some((sound, place(at))));
    }
    let (count, loudness) = heard(noises.len(), seconds);
    noises.iter().for_each(|&(sound, at)| play(sound, at, loudness, count / noises.len() as f32));
    play(Sound::Rumble, seen.center(), loudness, 6.0 * seconds * ramp(0.5, 0.9, loudness));

    let walking = world.ants().iter().step_by(8).filter(|ant| ant.moved != [0, 0] && seen.contains(place(ant.at)));
    let feet: Vec<_> = walking.take(64).map(|ant| place(ant.at)).collect();
    feet.iter().for_each(|&at| play(Sound::Step, at, 1.0, seconds * 6.0 / (feet.len() as f32).sqrt()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_fight_is_denser_and_louder_up_to_a_limit() {
        let [none, skirmish, battle, war] = [0, 1, 20, 5000].map(|bites| heard(bites, 0.05));
        assert_eq!(none.0, 0.0);
        assert!(skirmish.0 < battle.0 && skirmish.1 < battle.1);
        assert!(war.0 < 5.0 && war.1 <= 1.0);
    }
}
