//! The tray above the nest: where the selected chamber can go.

use antfront_sim::{Caste, ColonyId, CreatureKind, SiteKind};
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, StrokeKind, pos2, vec2};

use super::context::Hud;
use super::paint::{fitted, picture, text_width};
use super::pointer::offer;
use super::targets::{Group, Target, destinations};
use super::{digging, launch, names};
use crate::field::art::Prop;
use crate::model::settings::Action;
use crate::model::words;
use crate::theme;

const ROW: f32 = 32.0;
const HEADING: f32 = 36.0;
const LEAST_WIDTH: f32 = 470.0;
const PADDING: f32 = 8.0;

pub fn show(hud: &mut Hud, nest: Rect) {
    let Some(player) = hud.controls.scene.player() else { return };
    let foot = nest.center_top() - vec2(0.0, 14.0);
    match hud.controls.selection.group {
        Some(Group::Diggers) => {
            let room = Align2::CENTER_BOTTOM.anchor_size(foot, vec2((nest.width() - 40.0).min(920.0), 1.0));
            digging::tray(hud, room, player);
        }
        Some(group) => tray(hud, foot, nest.width() - 40.0, player, group),
        None => {
            launch::desktop_button(hud, nest.right_top() - vec2(12.0, 14.0));
            digging::desktop_button(hud, nest.right_top() - vec2(252.0, 14.0));
        }
    }
}

/// Fills pages of two rows with a chip for each destination. Places are from the page's corner.
fn lay_out(hud: &Hud, widest: f32, colony: ColonyId, chamber: Caste) -> Vec<Vec<(Target, String, Rect)>> {
    let (mut pages, mut page, mut cursor) = (Vec::new(), Vec::new(), Pos2::ZERO);
    for target in destinations(hud.world, colony, chamber) {
        let name = match names::verb(hud.world, colony, chamber, target) {
            "Dig" => names::errand(&hud.controls.scene, hud.world, colony, chamber, target),
            _ => words::capitalised(&names::target(&hud.controls.scene, hud.world, target)),
        };
        let size = vec2((text_width(hud.ui.painter(), &name, theme::bold(13.0)) + 40.0).min(170.0), ROW - 4.0);
        if cursor.x + size.x > widest {
            cursor = pos2(0.0, if cursor.y == 0.0 { ROW } else { 0.0 });
            pages.extend((cursor.y == 0.0).then(|| std::mem::take(&mut page)));
        }
        page.push((target, name, Rect::from_min_size(cursor, size)));
        cursor.x += size.x + 4.0;
    }
    pages.push(page);
    pages
}

fn tray(hud: &mut Hud, foot: Pos2, widest: f32, colony: ColonyId, group: Group) {
    let (painter, pages) = (hud.ui.painter(), lay_out(hud, widest, colony, group.caste()));
    let is_chosen = |chip: &(Target, String, Rect)| Some(chip.0) == hud.controls.selection.target;
    let page = pages.iter().position(|page| page.iter().any(is_chosen)).unwrap_or_default();
    let size = pages.iter().flatten().fold(vec2(LEAST_WIDTH, 0.0), |size, chip| size.max(chip.2.max.to_vec2()));
    let tray = Align2::CENTER_BOTTOM.anchor_size(foot, size + vec2(2.0 * PADDING, HEADING + PADDING));
    hud.tray(tray, 8);
    let heading = format!("Send the {} to…", group.name().to_lowercase());
    painter.text(tray.min + vec2(PADDING + 2.0, 19.0), Align2::LEFT_CENTER, heading, theme::bold(15.0), theme::ACCENT);
    let hints: [(&[Action], &str); 3] = [
        (&[Action::Cancel], "cancel"),
        (&[Action::Send], "send"),
        (&[Action::NextTarget, Action::PreviousTarget], "choose"),
    ];
    hints
        .into_iter()
        .fold(tray.right_top() + vec2(-PADDING - 2.0, 18.0), |right, (keys, what)| hint(hud, right, keys, what));

    if pages.len() > 1 {
        let more = Rect::from_min_size(tray.min + vec2(210.0, 7.0), vec2(96.0, 23.0));
        let response = hud.button(more, "more destinations");
        painter.rect_filled(more, 6, if response.hovered() { theme::HOVER } else { theme::RAISED });
        let text = format!("Page {} of {}", page + 1, pages.len());
        painter.text(more.center(), Align2::CENTER_CENTER, text, theme::bold(13.0), theme::TEXT);
        if response.clicked() {
            hud.controls.selection.target = pages[(page + 1) % pages.len()].first().map(|chip| chip.0);
        }
    }

    for &(target, ref name, chip) in &pages[page] {
        let chip = chip.translate(tray.min.to_vec2() + vec2(PADDING, HEADING));
        let response = hud.button(chip, &format!("send to {name}"));
        offer(hud, &response, target);
        let chosen = hud.controls.selection.target == Some(target);
        let edge = if chosen { theme::TEXT } else { theme::RAISED };
        painter.rect(chip, 6, if chosen { theme::HOVER } else { theme::RAISED }, (1.5, edge), StrokeKind::Inside);
        icon(hud, painter, chip.left_center() + vec2(16.0, 0.0), target);
        fitted(
            painter,
            chip.with_min_x(chip.left() + 31.0),
            Align2::LEFT_CENTER,
            &[name],
            theme::bold(13.0),
            theme::TEXT,
        );
    }
}

/// Key caps and what they do, ending at `right`. Returns where the next may end.
fn hint(hud: &Hud, right: Pos2, keys: &[Action], what: &str) -> Pos2 {
    let painter = hud.ui.painter();
    let mut left = painter.text(right, Align2::RIGHT_CENTER, what, theme::body(13.0), theme::MUTED).left();
    for &action in keys {
        let label = hud.controls.settings.keys.label(action);
        let half = (text_width(painter, &label, theme::bold(13.0)) / 2.0 + 5.0).max(10.0);
        left = theme::paint_key_cap(painter, pos2(left - 4.0 - half, right.y - 1.0), &label).left();
    }
    pos2(left - 12.0, right.y)
}

pub fn icon(hud: &Hud, painter: &Painter, centre: Pos2, target: Target) {
    let prop = match target {
        Target::Nest(colony) => return theme::paint_marking(painter, centre, 6.5, colony),
        Target::Site(site) | Target::Dig(site, _) => match hud.world.map().sites[site.index()].kind {
            SiteKind::Herd => Prop::Woolly,
            SiteKind::Dig { .. } => Prop::Mound,
            SiteKind::Seeds { .. } => Prop::Seed,
            SiteKind::Aphids => Prop::Aphid,
            _ if hud.world.map().sites[site.index()].creature == Some(CreatureKind::Spider) => Prop::SpiderBody,
            _ => Prop::Beetle,
        },
    };
    picture(painter, prop, Color32::WHITE, centre, 22.0, -0.7);
}
