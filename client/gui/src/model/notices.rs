//! Short messages that appear over any screen.

use bevy::prelude::Resource;

use super::words::sentence;

const MAX_SHOWN: usize = 4;

#[derive(Resource, Default)]
pub struct Notices(pub Vec<Notice>);

pub struct Notice {
    pub text: String,
    pub warning: bool,
    pub seconds_left: f32,
    /// Whether its sound has been played.
    pub announced: bool,
}

impl Notices {
    pub fn say(&mut self, text: impl Into<String>) {
        self.add(text.into(), false, 3.0);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(sentence(&text.into()), true, 4.0);
    }

    /// A warning that must not be missed: it stays for long, or until it is closed.
    pub fn keep(&mut self, text: impl Into<String>) {
        self.add(text.into(), true, 60.0);
    }

    fn add(&mut self, text: String, warning: bool, seconds: f32) {
        const READING_CHARS_PER_SECOND: f32 = 20.0;
        self.0.retain(|notice| notice.text != text);
        if self.0.len() == MAX_SHOWN {
            self.0.remove(0);
        }
        let seconds_left = seconds + text.chars().count() as f32 / READING_CHARS_PER_SECOND;
        self.0.push(Notice { text, warning, seconds_left, announced: false });
    }
}
