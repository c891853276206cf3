//! The plate under the top bar that tells of a countdown, or of the lead that will soon start one.

use antfront_sim::{TICKS_PER_SECOND, TeamId, World};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, StrokeKind, vec2};

use super::context::Hud;
use super::names;
use super::paint::{PLATE, fitted};
use crate::model::{Scene, words};
use crate::theme;

const WIDTH: f32 = 290.0;

struct Race {
    heading: String,
    detail: String,
    /// How far it has gone, from 0 to 1.
    share: f32,
    colour: Color32,
    is_counting: bool,
}

impl Race {
    fn of(scene: &Scene, world: &World) -> Option<Self> {
        let leads = world.colonies().iter().filter_map(|colony| Some((colony.team, world.lead(colony.team)?)));
        let (team, lead) = leads.max_by_key(|&(_, lead)| lead).filter(|_| world.outcome().is_none())?;
        let is_ours = scene.player().map(|player| world.colony(player).team == team);
        let colour = is_ours.map_or(theme::ACCENT, |is_ours| if is_ours { theme::GOOD } else { theme::BAD });
        let Some(countdown) = world.countdown() else {
            let needed = i64::from(world.lead_to_start(team)?);
            return (2 * lead >= needed).then(|| Self {
                heading: format!("{} by {lead} food", subject(scene, world, team, "lead")),
                detail: format!("A lead of {needed} starts a countdown to win"),
                share: lead as f32 / needed as f32,
                colour,
                is_counting: false,
            });
        };
        let left = countdown.ends_at.saturating_sub(world.tick());
        let spare = (lead - i64::from(world.lead_to_hold(team)?) + 1).max(1);
        Some(Self {
            heading: format!("{} in {}", subject(scene, world, team, "win"), words::wait(left)),
            detail: match is_ours {
                Some(true) => format!("Unless raiders take {spare} food of your lead"),
                Some(false) if !can_be_raided(scene, world, team, left) => "Too late for a new raid".to_owned(),
                Some(false) => format!("Raid to stop it: cut the lead by {spare}"),
                None => format!("Unless the lead is cut by {spare} food"),
            },
            share: 1.0 - left as f32 / (world.rules().countdown.seconds * TICKS_PER_SECOND) as f32,
            colour,
            is_counting: true,
        })
    }
}

/// Whether the player's fastest ants could get from home to a nest of that team in so many ticks.
fn can_be_raided(scene: &Scene, world: &World, team: TeamId, ticks: u32) -> bool {
    let nests = &world.map().nests;
    let speed = world.rules().castes.0.iter().map(|caste| caste.speed.to_f32()).fold(0.0, f32::max);
    let (home, reach) = (scene.player().map(|me| nests[me.index()]), speed * ticks as f32 / TICKS_PER_SECOND as f32);
    let mut leaders = nests.iter().zip(world.colonies()).filter(|(_, colony)| colony.team == team);
    leaders.any(|(nest, _)| home.is_some_and(|home| home.distance(*nest).to_num::<f32>() < reach))
}

/// "You lead", "Ada leads", "Your team leads".
fn subject(scene: &Scene, world: &World, team: TeamId, verb: &str) -> String {
    match names::team(scene, world, team).as_str() {
        "you" => format!("You {verb}"),
        name => format!("{} {verb}s", words::capitalised(name)),
    }
}

/// Gives the plate, if there is one. It stands in `corner`, where it hides nothing of a map that is shown whole.
pub fn show(hud: &Hud, corner: Pos2) -> Option<Rect> {
    let race = Race::of(&hud.controls.scene, hud.world)?;
    let is_brief = hud.layout.is_phone() && !race.is_counting;
    let (size, font) = match (race.is_counting, is_brief) {
        (true, _) => (vec2(WIDTH, 58.0), theme::bold(20.0)),
        (_, true) => (vec2(196.0, 31.0), theme::bold(13.0)),
        (_, false) => (vec2(WIDTH, 50.0), theme::bold(15.0)),
    };
    let (painter, plate) = (hud.ui.painter(), Rect::from_min_size(corner, size).intersect(hud.layout.free));
    theme::place_at(hud.ui.ctx(), "race", plate);
    let edge = if race.is_counting { race.colour.gamma_multiply(0.4 + 0.6 * hud.pulse()) } else { theme::EDGE };
    painter.rect(plate, 8, PLATE, (1.5, edge), StrokeKind::Inside);
    let (text, gauge) = plate.shrink2(vec2(10.0, 5.0)).split_top_bottom_at_y(plate.bottom() - 9.0);
    fitted(painter, text, Align2::CENTER_TOP, &[&race.heading], font, race.colour);
    if !is_brief {
        let foot = text.shrink2(vec2(0.0, 2.0));
        fitted(painter, foot, Align2::CENTER_BOTTOM, &[&race.detail], theme::body(13.0), theme::TEXT);
    }
    theme::paint_gauge(painter, gauge, race.share, race.colour);
    Some(plate)
}
