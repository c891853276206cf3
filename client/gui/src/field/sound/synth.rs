//! Every sound as a few notes, and the mixer that plays them.

use std::f32::consts::TAU;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};

use crate::field::art::noise::Dice;
use crate::model::Sound;

const SAMPLE_RATE: u32 = 44_100;
const MOST_VOICES: usize = 64;
/// New cues are looked for once in this many samples.
const BLOCK: u32 = 256;

/// One decaying note.
#[derive(Clone, Copy)]
struct Note {
    /// In seconds from the start of the sound.
    start: f32,
    length: f32,
    /// The pitch slides from the first to the second.
    hertz: [f32; 2],
    /// From 0, a pure tone, to 1, a band of noise round the pitch.
    rasp: f32,
    loudness: f32,
}

const fn tone(start: f32, length: f32, hertz: f32, loudness: f32) -> Note {
    Note { start, length, hertz: [hertz; 2], rasp: 0.0, loudness }
}

const fn slide(start: f32, length: f32, hertz: [f32; 2], rasp: f32, loudness: f32) -> Note {
    Note { start, length, hertz, rasp, loudness }
}

#[rustfmt::skip]
fn notes(sound: Sound) -> Vec<Note> {
    let tune = |gap: f32, length, pitches: &[f32]| -> Vec<Note> {
        pitches.iter().zip(0_u8..).map(|(&hertz, beat)| tone(gap * f32::from(beat), length, hertz, 0.24)).collect()
    };
    match sound {
        Sound::Click => vec![slide(0.0, 0.05, [1100.0, 700.0], 0.3, 0.3)],
        Sound::Confirm => tune(0.06, 0.16, &[659.0, 880.0]),
        Sound::Refuse => vec![slide(0.0, 0.12, [196.0, 185.0], 0.15, 0.4), slide(0.12, 0.2, [156.0, 139.0], 0.15, 0.4)],
        Sound::Chat => tune(0.07, 0.2, &[988.0, 784.0]),
        Sound::Victory => tune(0.16, 1.3, &[392.0, 494.0, 587.0, 784.0, 988.0]),
        Sound::Defeat => tune(0.32, 1.5, &[330.0, 294.0, 262.0, 196.0]),
        Sound::DoorOpen => vec![slide(0.0, 0.05, [420.0, 300.0], 0.4, 0.4), slide(0.03, 0.3, [260.0, 620.0], 0.6, 0.3)],
        Sound::DoorShut => vec![slide(0.0, 0.16, [150.0, 70.0], 0.1, 0.6), slide(0.0, 0.04, [900.0, 500.0], 1.0, 0.3)],
        Sound::Alarm => tune(0.14, 0.26, &[740.0, 554.0, 740.0, 554.0]),
        Sound::News => tune(0.12, 0.5, &[523.0, 784.0]),
        Sound::Ping => vec![tone(0.0, 0.6, 1319.0, 0.25), tone(0.18, 0.6, 1319.0, 0.09)],
        Sound::Bite => vec![slide(0.0, 0.025, [3200.0, 2100.0], 0.85, 0.34)],
        Sound::Crunch => vec![slide(0.0, 0.07, [1000.0, 350.0], 0.9, 0.45), slide(0.0, 0.06, [170.0, 110.0], 0.0, 0.25)],
        Sound::Acid => vec![slide(0.0, 0.22, [2600.0, 6000.0], 1.0, 0.13)],
        Sound::Leap => vec![slide(0.0, 0.02, [4200.0, 3000.0], 0.5, 0.4), slide(0.01, 0.2, [500.0, 1500.0], 1.0, 0.14)],
        Sound::Step => vec![slide(0.0, 0.018, [5200.0, 4200.0], 1.0, 0.07)],
        Sound::Rumble => vec![slide(0.0, 0.9, [120.0, 80.0], 1.0, 0.5)],
        Sound::Thud => vec![slide(0.0, 0.5, [95.0, 40.0], 0.2, 0.8), slide(0.0, 0.3, [700.0, 200.0], 1.0, 0.25)],
    }
}

/// A sound to start.
pub struct Cue {
    pub sound: Sound,
    pub volume: f32,
    /// From -1, left, to 1.
    pub pan: f32,
    /// Multiplies every frequency.
    pub pitch: f32,
    pub delay_seconds: f32,
}

struct Voice {
    note: Note,
    /// Negative until the note starts.
    seconds: f32,
    phase: f32,
    /// Two numbers that wander slowly, and turn the tone into noise when mixed in.
    wander: [f32; 2],
    gains: [f32; 2],
}

impl Voice {
    fn next(&mut self, dice: &mut Dice) -> f32 {
        const STEP: f32 = 1.0 / SAMPLE_RATE as f32;
        const ATTACK_SECONDS: f32 = 0.002;
        self.seconds += STEP;
        if self.seconds < 0.0 {
            return 0.0;
        }
        let Note { length, hertz: [from, to], rasp, .. } = self.note;
        let done = (self.seconds / length).min(1.0);
        let turn = (from + (to - from) * done) * STEP;
        self.phase = (self.phase + turn).fract();
        let (sine, cosine) = (self.phase * TAU).sin_cos();
        let width = (turn * 2.0).min(0.5);
        self.wander = self.wander.map(|value| value + (dice.between(-1.0, 1.0) - value) * width);
        let noise = (sine * self.wander[0] + cosine * self.wander[1]) * 1.5 / width.sqrt();
        // The octave, which dies first, makes a tone sound struck.
        let tone = sine * (1.0 + 0.6 * cosine * (1.0 - done));
        (tone + (noise - tone) * rasp) * (self.seconds / ATTACK_SECONDS).min(1.0) * (1.0 - done).powi(3)
    }
}

/// An endless stereo stream of whatever it is cued to play.
pub struct Mixer {
    cues: Receiver<Cue>,
    voices: Vec<Voice>,
    dice: Dice,
    samples: u32,
    right: Option<f32>,
}

impl Mixer {
    pub fn new(cues: Receiver<Cue>) -> Self {
        Self { cues, voices: Vec::new(), dice: Dice::default(), samples: 0, right: None }
    }

    fn take_cues(&mut self) {
        self.voices.retain(|voice| voice.seconds < voice.note.length);
        for cue in self.cues.try_iter() {
            self.voices.extend(notes(cue.sound).into_iter().map(|note| Voice {
                note: Note { hertz: note.hertz.map(|hertz| hertz * cue.pitch), ..note },
                seconds: -note.start - cue.delay_seconds,
                phase: 0.0,
                wander: [0.0; 2],
                gains: [-cue.pan, cue.pan].map(|side| note.loudness * cue.volume * (0.5 + 0.5 * side).sqrt()),
            }));
        }
        // The newest are let go: cutting a note that has begun would click.
        self.voices.truncate(MOST_VOICES);
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if let Some(right) = self.right.take() {
            return Some(right);
        }
        if self.samples == 0 {
            self.take_cues();
        }
        self.samples = (self.samples + 1) % BLOCK;
        let (mut left, mut right) = (0.0_f32, 0.0_f32);
        for voice in &mut self.voices {
            let sample = voice.next(&mut self.dice);
            left += sample * voice.gains[0];
            right += sample * voice.gains[1];
        }
        // However large the battle, the sum bends instead of clipping.
        self.right = Some(right.tanh());
        Some(left.tanh())
    }
}

impl Source for Mixer {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The loudest sample on the left and on the right, in each of the first three seconds.
    fn peaks(sounds: &[Sound], volume: f32, pan: f32) -> [[f32; 2]; 3] {
        let (cues, receiver) = std::sync::mpsc::channel();
        sounds.iter().for_each(|&sound| cues.send(Cue { sound, volume, pan, pitch: 1.0, delay_seconds: 0.0 }).unwrap());
        let mut peaks = [[0.0_f32; 2]; 3];
        let second = 2 * SAMPLE_RATE as usize;
        for (index, sample) in Mixer::new(receiver).take(3 * second).enumerate() {
            assert!(sample.abs() <= 1.0, "{sample}");
            peaks[index / second][index % 2] = peaks[index / second][index % 2].max(sample.abs());
        }
        peaks
    }

    #[test]
    fn a_sound_is_heard_on_its_own_side_and_then_ends() {
        for sound in [Sound::Click, Sound::DoorShut, Sound::Bite, Sound::Acid, Sound::Rumble, Sound::Victory] {
            let [[left, right], _, last] = peaks(&[sound], 1.0, -1.0);
            assert!(left > 0.05 && right == 0.0 && last == [0.0; 2], "{sound:?}: {left}, {right}, {last:?}");
        }
    }

    #[test]
    fn no_volume_is_silence() {
        assert_eq!(peaks(&[Sound::Alarm], 0.0, 0.0), [[0.0; 2]; 3]);
    }

    #[test]
    fn a_thousand_sounds_at_once_stay_in_range() {
        assert!(peaks(&[Sound::Thud; 1000], 1.0, 0.0)[0][0] > 0.9);
    }
}
