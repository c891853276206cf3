//! Finds a font of the system for letters that the built-in ones lack, when such a letter is first drawn.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::Shape;
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};

use crate::model::shell::Machine;
use crate::theme;

/// Other players choose the letters. A search may read every font of the system, and a font can take 20 MB.
const MAX_SEARCHES: usize = 32;
const MAX_FONTS: usize = 4;

#[derive(Default)]
struct Searches {
    letters: BTreeSet<char>,
    /// Of those that no font had. Their neighbours in Unicode are not searched for.
    hopeless_blocks: BTreeSet<u32>,
    fonts: usize,
}

pub fn plugin(app: &mut App) {
    if app.world().resource::<Machine>().computer().is_some() {
        app.add_systems(PostUpdate, find.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput));
    }
}

fn block(letter: char) -> u32 {
    u32::from(letter) >> 7
}

fn find(drawn: Single<(&mut EguiContext, &EguiFullOutput)>, machine: Res<Machine>, mut searches: Local<Searches>) {
    let (mut context, EguiFullOutput(Some(output))) = drawn.into_inner() else { return };
    if searches.letters.len() == MAX_SEARCHES || searches.fonts == MAX_FONTS {
        return;
    }
    let ctx = context.get_mut();
    let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some(text.galley.text()),
        _ => None,
    });
    let letters = texts.flat_map(str::chars).filter(|letter| !letter.is_ascii() && letter.is_alphanumeric());
    let missing = letters
        .filter(|letter| !searches.letters.contains(letter) && !searches.hopeless_blocks.contains(&block(*letter)))
        .find(|&letter| !ctx.fonts_mut(|fonts| fonts.has_glyph(&theme::body(16.0), letter)));
    let Some(letter) = missing else { return };
    searches.letters.insert(letter);
    if let Some(font) = machine.computer().and_then(|computer| computer.font_for(letter)) {
        theme::add_fallback_font(ctx, &format!("for {letter}"), font);
        searches.fonts += 1;
    } else {
        searches.hopeless_blocks.insert(block(letter));
    }
}
