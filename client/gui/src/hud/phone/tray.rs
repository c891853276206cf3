//! Where the chamber in hand can go: a button for each place, to tap or to drop it on.

use antfront_sim::{Caste, ColonyId};
use bevy_egui::egui::{Align2, Id, Pos2, Rect, StrokeKind, vec2};

use super::buttons::{face, text_button};
use crate::hud::context::Hud;
use crate::hud::destinations::icon;
use crate::hud::launch::Launch;
use crate::hud::names;
use crate::hud::paint::fitted;
use crate::hud::targets::{Group, Target, destinations};
use crate::model::{FINGERTIP, words};
use crate::theme;

const HEADING: f32 = 26.0;
const PADDING: f32 = 3.0;
const LEAST_CHIP_WIDTH: f32 = 112.0;

pub struct Tray {
    pub rect: Rect,
    pub under_finger: Option<Target>,
}

/// It stands on the foot of `row`. `finger` is where a drag has got to.
pub fn show(hud: &mut Hud, row: Rect, colony: ColonyId, group: Group, finger: Option<Pos2>) -> Tray {
    let chamber = group.caste();
    let targets = destinations(hud.world, colony, chamber);
    let columns = (((row.width() - 2.0 * PADDING) / LEAST_CHIP_WIDTH) as usize).max(2);
    let most_rows = if hud.layout.field.height() > 420.0 { 3 } else { 2 };
    let rows = targets.len().div_ceil(columns).min(most_rows);
    // With more places than room, the last button turns the page.
    let per_page = rows * columns - usize::from(targets.len() > rows * columns);
    let pages: Vec<_> = targets.chunks(per_page.max(1)).collect();
    let page = shown_page(hud, &pages);

    let rect = row.with_min_y(row.bottom() - HEADING - FINGERTIP * rows as f32 - PADDING);
    hud.tray(rect, 10);
    let size = vec2((rect.width() - 2.0 * PADDING) / columns as f32, FINGERTIP);
    let slot = |index: usize| {
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        Rect::from_min_size(rect.min + vec2(PADDING, HEADING) + cell * size, size)
    };
    heading(hud, rect.with_max_y(rect.top() + HEADING).shrink2(vec2(9.0, 0.0)), colony, group);
    let mut under_finger = None;
    for (index, &target) in pages.get(page).copied().unwrap_or_default().iter().enumerate() {
        chip(hud, slot(index), colony, chamber, target);
        under_finger = under_finger.or(finger.filter(|&at| slot(index).contains(at)).map(|_| target));
    }
    if pages.len() > 1 {
        let label = format!("More ({} of {})", page + 1, pages.len());
        if text_button(hud, slot(per_page), "more destinations", &label, None).clicked() {
            hud.controls.selection.target = pages[(page + 1) % pages.len()].first().copied();
        }
    }
    Tray { rect, under_finger }
}

/// The page with the chosen place on it. It stays while a drag is over nothing.
fn shown_page(hud: &Hud, pages: &[&[Target]]) -> usize {
    let chosen = hud.controls.selection.target.and_then(|target| pages.iter().position(|page| page.contains(&target)));
    hud.ui.data_mut(|data| {
        let page = data.get_temp_mut_or_default::<usize>(Id::new("tray"));
        *page = chosen.unwrap_or(*page).min(pages.len().saturating_sub(1));
        *page
    })
}

/// With what a desktop tells of the caste when the pointer rests on it.
fn heading(hud: &Hud, line: Rect, colony: ColonyId, group: Group) {
    let painter = hud.ui.painter();
    let title = format!("Send the {} to…", group.name().to_lowercase());
    let title = fitted(painter, line, Align2::LEFT_CENTER, &[&title], theme::bold(14.0), theme::ACCENT);
    let caste = group.caste();
    let [long, short] = match words::beaten_by(caste).zip(words::answer_to(caste)) {
        _ if group == Group::Fighters => [Launch::of(hud.world, colony).strength(), String::new()],
        Some((beaten, answer)) => [format!("Beat {beaten}s, lose to {answer}s"), format!("Beat {beaten}s")],
        None => [words::talent(caste).to_owned(), String::new()],
    };
    let room = line.with_min_x(title.right() + 8.0);
    fitted(painter, room, Align2::RIGHT_CENTER, &[&long, &short, ""], theme::body(12.0), theme::MUTED);
}

fn chip(hud: &mut Hud, rect: Rect, colony: ColonyId, chamber: Caste, target: Target) {
    let name = words::capitalised(&names::target(&hud.controls.scene, hud.world, target));
    let response = hud.button(rect, &format!("send to {name}"));
    let (slab, ink) = face(hud, rect, None, response.is_pointer_button_down_on());
    let painter = hud.ui.painter();
    if hud.controls.selection.target == Some(target) {
        painter.rect(slab, 8, theme::HOVER, (2.0, theme::TEXT), StrokeKind::Inside);
    }
    icon(hud, painter, slab.left_center() + vec2(15.0, 0.0), target);
    let text = slab.shrink2(vec2(2.0, 4.0)).with_min_x(slab.left() + 29.0);
    let verb = names::verb(hud.world, colony, chamber, target);
    fitted(painter, text, Align2::LEFT_TOP, &[verb], theme::body(12.0), theme::MUTED);
    // "North-west aphids" is known by its picture, and "Ada's nest" by its owner.
    let short = match target {
        Target::Nest(nest) => hud.controls.scene.name(nest),
        Target::Site(_) | Target::Dig(..) => name.rsplit_once(' ').map_or(name.as_str(), |(which, _)| which),
    };
    fitted(painter, text, Align2::LEFT_BOTTOM, &[&name, short], theme::bold(13.0), ink);
    if response.clicked() {
        hud.controls.choose(target);
    }
}
