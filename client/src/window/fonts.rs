//! The system's fonts, for names and chat in scripts that the game's own fonts lack.

use std::sync::LazyLock;

use bevy_egui::egui::FontData;
use fontdb::{Database, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// The plainest face that has an outline for `letter`.
pub fn with_letter(letter: char) -> Option<FontData> {
    let mut faces: Vec<_> = INSTALLED.faces().collect();
    faces.sort_by_key(|face| (face.style != Style::Normal, face.weight.0.abs_diff(Weight::NORMAL.0), face.monospaced));
    let load_if_able = |bytes: &[u8], index| {
        let font = FontRef::from_index(bytes, index).ok()?;
        font.outline_glyphs().get(font.charmap().map(letter)?)?;
        Some(FontData { index, ..FontData::from_owned(bytes.to_vec()) })
    };
    faces.into_iter().find_map(|face| INSTALLED.with_face_data(face.id, load_if_able)?)
}
