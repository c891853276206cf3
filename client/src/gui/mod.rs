//! The window. All use of Bevy is under here.

mod field;
