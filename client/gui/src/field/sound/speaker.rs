//! Keeps sound going to whatever device there is.
//!
//! A stream is tied to the device that it was opened on. When a headset is unplugged, cpal reports that to the
//! stream's error callback and never plays again: WASAPI's thread ends, and ALSA's repeats the error.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, BufferSize, StreamError};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::synth::{Cue, Mixer};

/// A browser takes no cues until the player has touched the page. The queue fills, and the rest are dropped.
const MOST_CUES: usize = 64;
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// The longest waits between tries: after a device was lost, and where there never was one.
const LONGEST_WAIT: Duration = Duration::from_secs(4);
const LONGEST_WAIT_FOR_A_FIRST: Duration = Duration::from_secs(60);
/// A browser mixes between frames, so its buffer must outlast a slow one.
const BROWSER_BUFFER_FRAMES: u32 = 4096;

pub trait Outlet {
    /// Dropping it stops the sound.
    type Stream;

    fn open(&mut self, mixer: Mixer, on_error: impl Fn(StreamError) + Clone + Send + 'static) -> Option<Self::Stream>;
}

/// The system's default device, or failing that, any.
pub struct SoundCard;

impl Outlet for SoundCard {
    type Stream = MixerDeviceSink;

    fn open(&mut self, mixer: Mixer, on_error: impl Fn(StreamError) + Clone + Send + 'static) -> Option<Self::Stream> {
        let open = |device| {
            let mut builder = DeviceSinkBuilder::from_device(device).ok()?;
            if cfg!(target_arch = "wasm32") {
                builder = builder.with_buffer_size(BufferSize::Fixed(BROWSER_BUFFER_FRAMES));
            }
            builder.with_error_callback(on_error.clone()).open_sink_or_fallback().ok()
        };
        // ALSA's "null" always opens, and takes samples as fast as a core can make them.
        let is_real = |device: &cpal::Device| {
            device.description().is_ok_and(|about| about.driver().is_some_and(|driver| driver != "null"))
        };
        let host = cpal::default_host();
        let default = host.default_output_device().and_then(open);
        let mut stream = default.or_else(|| host.output_devices().ok()?.filter(is_real).find_map(open))?;
        stream.log_on_drop(false);
        stream.mixer().add(mixer);
        Some(stream)
    }
}

struct Playing<S> {
    _stream: S,
    cues: SyncSender<Cue>,
    broken: Arc<AtomicBool>,
}

/// Opens a device when there is first something to hear, and another when that one fails.
pub struct Speaker<O: Outlet> {
    outlet: O,
    playing: Option<Playing<O::Stream>>,
    next_try: Duration,
    wait: Duration,
    longest_wait: Duration,
}

impl<O: Outlet> Speaker<O> {
    pub fn new(outlet: O) -> Self {
        Self {
            outlet,
            playing: None,
            next_try: Duration::ZERO,
            wait: FIRST_WAIT,
            longest_wait: LONGEST_WAIT_FOR_A_FIRST,
        }
    }

    /// Call it in every frame: a failed ALSA stream keeps a core busy until it is dropped.
    pub fn drop_if_broken(&mut self) {
        self.playing.take_if(|playing| playing.broken.load(Ordering::Relaxed));
    }

    /// `now` is the time since any fixed moment.
    pub fn play(&mut self, now: Duration, cue: Cue) {
        if cue.volume <= 0.0 {
            return;
        }
        if self.playing.is_none() && now >= self.next_try {
            self.playing = self.open();
            if self.playing.is_some() {
                (self.wait, self.longest_wait) = (FIRST_WAIT, LONGEST_WAIT);
            }
            self.next_try = now + self.wait;
            self.wait = (self.wait * 2).min(self.longest_wait);
        }
        if let Some(playing) = &self.playing {
            playing.cues.try_send(cue).ok();
        }
    }

    fn open(&mut self) -> Option<Playing<O::Stream>> {
        let ((cues, receiver), broken) = (sync_channel(MOST_CUES), Arc::new(AtomicBool::new(false)));
        let flag = broken.clone();
        // cpal itself recovers from an underrun.
        let on_error = move |error| _ = flag.fetch_or(!matches!(error, StreamError::BufferUnderrun), Ordering::Relaxed);
        Some(Playing { _stream: self.outlet.open(Mixer::new(receiver), on_error)?, cues, broken })
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::{Rc, Weak};

    use rodio::cpal::BackendSpecificError;

    use super::*;
    use crate::model::Sound;

    /// Like cpal's, a stream stays dead once its device has gone, whatever is plugged in afterwards.
    struct Stream {
        mixer: Option<Mixer>,
        on_error: Box<dyn Fn(StreamError)>,
    }

    #[derive(Default)]
    struct Socket {
        is_empty: bool,
        tries: u32,
        stream: Weak<RefCell<Stream>>,
    }

    impl Outlet for Socket {
        type Stream = Rc<RefCell<Stream>>;

        fn open(&mut self, mixer: Mixer, on_error: impl Fn(StreamError) + 'static) -> Option<Self::Stream> {
            self.tries += 1;
            let stream = Rc::new(RefCell::new(Stream { mixer: Some(mixer), on_error: Box::new(on_error) }));
            self.stream = Rc::downgrade(&stream);
            (!self.is_empty).then_some(stream)
        }
    }

    impl Socket {
        fn unplug(&mut self, error: StreamError) {
            self.is_empty = true;
            let stream = self.stream.upgrade().unwrap();
            stream.borrow_mut().mixer = None;
            (stream.borrow().on_error)(error);
        }
    }

    /// Runs one frame with a click in it.
    fn is_heard(speaker: &mut Speaker<Socket>, second: u64) -> bool {
        speaker.drop_if_broken();
        let click = Cue { sound: Sound::Click, volume: 1.0, pan: 0.0, pitch: 1.0, delay_seconds: 0.0 };
        speaker.play(Duration::from_secs(second), click);
        let Some(stream) = speaker.outlet.stream.upgrade() else { return false };
        stream.borrow_mut().mixer.iter_mut().flatten().take(8192).filter(|sample| sample.abs() > 0.01).count() > 0
    }

    #[test]
    fn sound_comes_back_after_a_headset_is_unplugged() {
        let alsa = BackendSpecificError { description: "`alsa::poll()` returned POLLERR".into() };
        for error in [StreamError::DeviceNotAvailable, StreamError::StreamInvalidated, alsa.into()] {
            let mut speaker = Speaker::new(Socket::default());
            assert!(is_heard(&mut speaker, 0));
            speaker.outlet.unplug(error);
            assert!((1..100).all(|second| !is_heard(&mut speaker, second)));
            speaker.outlet.is_empty = false;
            assert!((100..=100 + LONGEST_WAIT.as_secs()).any(|second| is_heard(&mut speaker, second)));
        }
    }

    #[test]
    fn an_underrun_keeps_the_stream() {
        let mut speaker = Speaker::new(Socket::default());
        assert!(is_heard(&mut speaker, 0));
        (speaker.outlet.stream.upgrade().unwrap().borrow().on_error)(StreamError::BufferUnderrun);
        assert!(is_heard(&mut speaker, 10));
        assert_eq!(speaker.outlet.tries, 1);
    }

    #[test]
    fn a_machine_with_no_sound_is_seldom_asked_and_a_first_device_is_found() {
        let mut speaker = Speaker::new(Socket { is_empty: true, ..Socket::default() });
        assert!((0..600).all(|second| !is_heard(&mut speaker, second)));
        assert!(speaker.outlet.tries < 20, "{}", speaker.outlet.tries);
        speaker.outlet.is_empty = false;
        assert!((600..=660).any(|second| is_heard(&mut speaker, second)));
    }
}
