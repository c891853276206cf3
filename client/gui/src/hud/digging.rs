//! Choosing a chamber to dig: the tray of the match's five traits, and a desktop's button that opens it.

use antfront_sim::{Caste, ColonyId, World};
use bevy_egui::egui::{Align2, Pos2, Rect, StrokeKind, vec2};

use super::context::Hud;
use super::group_button::GroupButton;
use super::names;
use super::paint::{fitted, paint_trait};
use super::pointer::offer;
use super::targets::{Group, Target, can_dig};
use crate::model::settings::Action;
use crate::model::words;
use crate::theme;

pub const NAME: &str = "dig";

const HEADING: f32 = 44.0;
const PADDING: f32 = 5.0;
/// Of a card with no effects, and of each line.
const BARE_CARD: f32 = 39.0;
const LINE: f32 = 13.5;
const LEAST_CARD_WIDTH: f32 = 150.0;

/// From 0 to 1, which is a finished chamber.
pub fn share_dug(world: &World, colony: ColonyId, chamber: Caste) -> f32 {
    let (state, left) = (world.colony(colony), world.loads_to_dig(colony, chamber));
    if state.has_enlarged(chamber) {
        1.0
    } else if left == 0 {
        // It was begun, and the colony can finish no more.
        0.0
    } else {
        state.dug[chamber] as f32 / (state.dug[chamber] + left) as f32
    }
}

/// What a chamber's trait does, such as "Sting: +30% damage".
pub fn explained(world: &World, chamber: Caste) -> Option<String> {
    let gift = world.offered_trait(chamber)?;
    Some(format!("{}: {}", words::trait_name(gift), world.rules().of_trait(gift).effects().join(", ")))
}

/// The next chamber, as "2 of 3".
fn count(world: &World, colony: ColonyId) -> String {
    format!("{} of {}", world.colony(colony).enlarged().count() + 1, world.rules().digging.chambers)
}

/// It stands on the foot of `room`, and is as wide. Returns the tray.
pub fn tray(hud: &mut Hud, room: Rect, colony: ColonyId) -> Rect {
    let (painter, targets) = (hud.ui.painter(), Group::Diggers.destinations(hud.world, colony));
    let columns = (((room.width() - 2.0 * PADDING) / LEAST_CARD_WIDTH) as usize).clamp(2, Caste::ALL.len());
    let rows = targets.len().div_ceil(columns).max(1) as f32;
    let effects = |chamber| hud.world.rules().of_trait(hud.world.setup().offer.to(chamber)).effects().len();
    let wanted = BARE_CARD + LINE * Caste::ALL.map(effects).into_iter().fold(2, usize::max) as f32;
    let height = ((room.bottom() - hud.layout.field.top() - HEADING - PADDING) / rows).clamp(48.0, wanted);
    let rect = room.with_min_y(room.bottom() - HEADING - height * rows - PADDING);
    hud.tray(rect, 8);

    let heading = rect.with_max_y(rect.top() + HEADING).shrink2(vec2(10.0, 5.0));
    let title = format!("Dig chamber {} for…", count(hud.world, colony));
    fitted(painter, heading, Align2::LEFT_TOP, &[&title], theme::bold(15.0), theme::ACCENT);
    let cost = [
        "Workers stop gathering until it is finished. If a wave gets into your tunnel first, the work caves in.",
        "Gathering stops meanwhile, and a raid can cave it in.",
        "Gathering stops meanwhile.",
    ];
    fitted(painter, heading, Align2::LEFT_BOTTOM, &cost, theme::body(12.5), theme::MUTED);

    let size = vec2((rect.width() - 2.0 * PADDING) / columns as f32, height);
    for (index, target) in targets.into_iter().enumerate() {
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        card(hud, Rect::from_min_size(rect.min + vec2(PADDING, HEADING) + cell * size, size), colony, target);
    }
    rect
}

fn card(hud: &mut Hud, rect: Rect, colony: ColonyId, target: Target) {
    let Target::Dig(_, chamber) = target else { return };
    let (painter, gift, slab) = (hud.ui.painter(), hud.world.setup().offer.to(chamber), rect.shrink(2.0));
    let response = hud.button(rect, &format!("dig {}", chamber.name()));
    offer(hud, &response, target);
    let is_chosen = hud.controls.selection.target == Some(target);
    let (fill, edge) = if is_chosen { (theme::HOVER, theme::TEXT) } else { (theme::RAISED, theme::RAISED) };
    painter.rect(slab, 6, fill, (1.5, edge), StrokeKind::Inside);
    paint_trait(painter, slab.left_center() + vec2(20.0, 0.0), slab.height() - 4.0, gift, hud.colour(colony));

    let text = slab.shrink2(vec2(4.0, 3.0)).with_min_x(slab.left() + 41.0);
    let (name, effects) = (words::trait_name(gift), hud.world.rules().of_trait(gift).effects());
    let loads = format!("{} loads", hud.world.loads_to_dig(colony, chamber));
    let lines = [
        ([name.clone(), name], theme::bold(14.0), theme::TEXT),
        (
            [format!("{}, {loads}", words::plural(chamber)), words::plural(chamber).into()],
            theme::body(12.0),
            theme::MUTED,
        ),
    ];
    // On a low card, effects share a line.
    let room_for = ((rect.height() - BARE_CARD) / LINE + 0.1).max(1.0) as usize;
    let in_a_line = |line: &[String]| ([line.join(", "), format!("{}, …", line[0])], theme::body(12.0), theme::GOOD);
    let effects = effects.chunks(effects.len().div_ceil(room_for).max(1)).map(in_a_line);
    for ((wordings, font, colour), line) in lines.into_iter().chain(effects).zip(0_u8..) {
        let room = text.with_min_y(text.top() + LINE * f32::from(line) + f32::from(line.min(1)));
        fitted(painter, room, Align2::LEFT_TOP, &wordings.each_ref().map(String::as_str), font, colour);
    }
}

pub fn desktop_button(hud: &mut Hud, corner: Pos2) {
    let Some((world, colony)) = hud.controls.commander().filter(|(world, colony)| can_dig(world, *colony)) else {
        return;
    };
    let dug = world.digging(colony);
    let button = GroupButton {
        name: NAME,
        group: Group::Diggers,
        action: Action::Dig,
        help: "Enlarge a chamber, to give its caste a trait.",
        title: if dug.is_some() { "Digging" } else { "Dig" },
        detail: &dug.map_or(format!("Chamber {}", count(&world, colony)), |chamber| names::trait_of(&world, chamber)),
        detail_colour: theme::MUTED,
        edge: theme::EDGE,
        gauge: dug.map(|chamber| share_dug(&world, colony, chamber)),
    };
    button.show(hud, Align2::RIGHT_BOTTOM.anchor_size(corner, vec2(132.0, 52.0)));
}
