//! What the ticker has to say.

use antfront_client_core::story::{Army, Forces};
use antfront_sim::{ColonyId, PerCaste, TICKS_PER_SECOND};
use bevy::math::Vec2;
use bevy_egui::egui::Color32;

use crate::field::battle;
use crate::hud::context::Hud;
use crate::hud::narration::{self, Report};
use crate::hud::routes::next_fight;
use crate::hud::targets::are_rivals;
use crate::hud::{launch, names};
use crate::model::words;
use crate::theme;

const MOST_ALERTS: usize = 2;
const MOST_ARMIES: usize = 3;
/// A battle is over once nobody has died for a while. Its report is shown until this long after its last death.
const REPORT_TICKS: std::ops::Range<u32> = 6 * TICKS_PER_SECOND..16 * TICKS_PER_SECOND;

pub struct Line {
    /// At length, and in short.
    pub text: [String; 2],
    pub colour: Color32,
    pub at: Option<Vec2>,
    pub subject: Subject,
}

pub enum Subject {
    /// With the two strongest sides.
    Battle([(ColonyId, u32); 2]),
    Army {
        colony: ColonyId,
        mix: PerCaste<u32>,
        strength: String,
    },
    Report {
        losses: String,
    },
    Alert,
}

pub fn lines(hud: &Hud, armies: &[Army]) -> Vec<Line> {
    let alerts = hud.controls.alerts.fresh(hud.seconds).take(MOST_ALERTS).map(|alert| Line {
        text: [alert.text.clone(), alert.text.clone()],
        colour: alert.colour,
        at: alert.at,
        subject: Subject::Alert,
    });
    battle_line(hud).into_iter().chain(army_lines(hud, armies)).chain(report_line(hud)).chain(alerts).collect()
}

fn battle_line(hud: &Hud) -> Option<Line> {
    let (scene, world) = (&hud.controls.scene, hud.world);
    let battle = battle::notable(world)?;
    let mut sides: [(ColonyId, u32); 2] = *Forces::at(world, battle.centre).sides(world).first_chunk()?;
    let stronger = names::team(scene, world, world.colony(sides[0].0).team);
    let odds = match stronger.as_str() {
        _ if 4 * sides[0].1 < 5 * sides[1].1 => "it is close".to_owned(),
        "you" => "you are stronger".to_owned(),
        name => format!("{name} is stronger"),
    };
    // Each side keeps its end of the bar as the odds turn.
    sides.sort_by_key(|&(colony, _)| (scene.player().map(|me| are_rivals(world, me, colony)), colony.0));
    let place = narration::whereabouts(scene, world, battle.centre);
    let text = [format!("Battle {place}: {odds}"), format!("Battle: {odds}")];
    Some(Line { text, colour: theme::ACCENT, at: Some(battle.centre), subject: Subject::Battle(sides) })
}

/// Threats to the player first, then the player's own, and then those who will fight soonest.
fn army_lines(hud: &Hud, armies: &[Army]) -> Vec<Line> {
    let player = hud.controls.scene.player();
    let is_threat = |army: &Army| player.is_some() && army.raids() == player;
    let mut armies: Vec<_> = armies.iter().collect();
    armies.sort_by_key(|army| {
        (!is_threat(army), Some(army.colony) != player, next_fight(army).map_or(u32::MAX, |it| it.ticks))
    });
    let line = |army: &Army| {
        let bite = army.fury.filter(|&fury| fury > 0).map(|fury| format!("bites {} · ", launch::times(fury)));
        let strength = format!("{}strength {}", bite.unwrap_or_default(), words::number(army.strength));
        Some(Line {
            text: narration::of_army(&hud.controls.scene, hud.world, army)?,
            colour: if is_threat(army) { theme::BAD } else { theme::TEXT },
            at: Some(army.head),
            subject: Subject::Army { colony: army.colony, mix: army.mix, strength },
        })
    };
    armies.into_iter().filter_map(line).take(MOST_ARMIES).collect()
}

/// A player hears only of their own team's battles.
fn report_line(hud: &Hud) -> Option<Line> {
    let (scene, world) = (&hud.controls.scene, hud.world);
    let is_ours = |colony: ColonyId| scene.player().map(|me| !are_rivals(world, me, colony));
    let battles = scene.story.iter().flat_map(|story| &story.battles);
    let ended = battles.filter(|it| it.is_over && REPORT_TICKS.contains(&world.tick().saturating_sub(it.to_tick)));
    let reports = ended.map(|battle| (battle, Report::of(scene, world, battle)));
    let reports = reports.filter(|(_, report)| report.sides.iter().any(|&side| is_ours(side) != Some(false)));
    let (battle, Report { heading, losses, winner, .. }) = reports.max_by_key(|(battle, _)| battle.deaths())?;
    let colour = winner.and_then(is_ours).map_or(theme::TEXT, |has_won| if has_won { theme::GOOD } else { theme::BAD });
    Some(Line { text: heading, colour, at: Some(battle.at), subject: Subject::Report { losses } })
}
