//! What the label of a site says.

use antfront_sim::{Caste, ColonyId, Creature, CreatureKind, SiteId, SiteKind};
use bevy_egui::egui::Color32;

use super::context::Hud;
use super::targets::Target;
use super::{digging, names};
use crate::model::words::{self, capitalised};
use crate::theme;

pub type Words = (String, Color32);

pub struct Sign {
    pub title: Words,
    pub note: Option<Words>,
    /// How full a gauge under the words is, and its colour.
    pub gauge: Option<(f32, Color32)>,
    /// It is shown even from so far away that other names are left out.
    pub is_news: bool,
}

impl Sign {
    /// None where there is nothing to say.
    pub fn of(hud: &Hud, id: SiteId) -> Option<Self> {
        let (world, site) = (hud.world, hud.world.sites()[id.index()]);
        let name = capitalised(names::food(world, id));
        let creature = world.creature_at(id);
        let due = site.lands_at.or(creature.filter(|it| !it.is_alive()).map(|it| it.arrives_at));
        match (world.map().sites[id.index()].kind, creature, due) {
            _ if !Target::Site(id).is_live(world) => None,
            (SiteKind::Dig { of }, ..) => spoil_heap(hud, of),
            (SiteKind::Herd, ..) => Some(herd(hud, id)),
            (_, _, Some(tick)) => {
                let wait = words::wait(tick.saturating_sub(world.tick()));
                let note = if creature.is_some() && site.food == 0 { None } else { staffing(hud, id) };
                Some(Self { is_news: true, ..Self::new((format!("{name} in {wait}"), theme::WARN), note) })
            }
            (_, Some(creature), None) => Some(living(hud, creature)),
            _ => {
                let ink = if site.food == 0 { theme::MUTED } else { theme::TEXT };
                Some(Self::new((format!("{name}  {}", site.food), ink), staffing(hud, id)))
            }
        }
    }

    fn new(title: Words, note: Option<Words>) -> Self {
        Self { title, note, gauge: None, is_news: false }
    }
}

fn living(hud: &Hud, creature: &Creature) -> Sign {
    let title = format!("{}: {} food", capitalised(creature.kind.name()), hud.world.site_capacity(creature.site));
    let advice = if creature.kind == CreatureKind::Spider { "Spitters kill it safely" } else { "Takes a wave of jaws" };
    let health = creature.health as f32 / hud.world.rules().of_creature(creature.kind).health as f32;
    let note = hud.controls.commander().map(|_| (advice.to_owned(), theme::MUTED));
    Sign { gauge: Some((health, theme::BAD)), ..Sign::new((title, theme::TEXT), note) }
}

fn herd(hud: &Hud, id: SiteId) -> Sign {
    let note = match hud.world.sites()[id.index()].holder {
        Some(holder) if hud.controls.scene.player() == Some(holder) => ("Pays you".into(), theme::GOOD),
        Some(holder) => (format!("Pays {}", hud.controls.scene.name(holder)), hud.colour(holder)),
        None => ("Guard it with a wave".into(), theme::MUTED),
    };
    Sign::new((format!("Herd  +{}/min", hud.world.flow_per_minute(id)), theme::TEXT), Some(note))
}

fn spoil_heap(hud: &Hud, owner: ColonyId) -> Option<Sign> {
    let begun = Caste::ALL.into_iter().find(|&chamber| hud.world.colony(owner).dug[chamber] > 0);
    let Some(chamber) = hud.world.digging(owner).or(begun) else {
        return hud.commands(owner).then(|| Sign::new(("Dig a chamber".into(), theme::MUTED), None));
    };
    let is_at_work = hud.world.digging(owner).is_some();
    let title = format!("{}: {}", if is_at_work { "Digging" } else { "Begun" }, names::trait_of(hud.world, chamber));
    let gauge = Some((digging::share_dug(hud.world, owner, chamber), hud.colour(owner)));
    Some(Sign { gauge, is_news: is_at_work, ..Sign::new((title, theme::TEXT), None) })
}

/// Whether more of the player's workers would find food at a site.
fn staffing(hud: &Hud, id: SiteId) -> Option<Words> {
    let colony = hud.controls.selection.nest;
    let is_anothers = matches!(hud.world.map().sites[id.index()].kind, SiteKind::Seeds { of } if of != colony);
    let outlook = hud.gathering.prospects.sites.get(id.index()).filter(|_| hud.commands(colony) && !is_anothers)?;
    // In fives, or the number would flicker with each worker who sets out.
    match outlook.room() / 5 * 5 {
        _ if outlook.is_guarded => Some(("Enemy guards".into(), theme::BAD)),
        room @ 1.. => Some((format!("Room for {room} more"), theme::GOOD)),
        _ => (outlook.bound > 0).then(|| ("Enough workers".into(), theme::MUTED)),
    }
}
