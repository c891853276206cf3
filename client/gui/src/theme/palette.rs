//! The theme's colours.

use bevy_egui::egui::Color32;

/// The darkest shade: wells, text fields and text on the accent.
pub const SOIL: Color32 = Color32::from_rgb(0x13, 0x0e, 0x0a);
/// Bars and trays at the edge of the field.
pub const BAR: Color32 = Color32::from_rgb(0x1b, 0x14, 0x0e);
pub const PANEL: Color32 = Color32::from_rgb(0x23, 0x1a, 0x12);
pub const RAISED: Color32 = Color32::from_rgb(0x3a, 0x2d, 0x20);
pub const HOVER: Color32 = Color32::from_rgb(0x4f, 0x3d, 0x2a);
pub const EDGE: Color32 = Color32::from_rgb(0x58, 0x45, 0x30);
pub const TEXT: Color32 = Color32::from_rgb(0xf3, 0xe9, 0xd6);
pub const MUTED: Color32 = Color32::from_rgb(0xb5, 0xa4, 0x8b);
pub const ACCENT: Color32 = Color32::from_rgb(0xf2, 0xb1, 0x3c);
pub const GOOD: Color32 = Color32::from_rgb(0x9c, 0xd0, 0x6c);
pub const WARN: Color32 = Color32::from_rgb(0xf5, 0xcf, 0x63);
pub const BAD: Color32 = Color32::from_rgb(0xf5, 0x80, 0x66);
