//! Who holds what, in the overview: a disc of colour under each nest, and under each site a ring that is shared out
//! among those who work or guard it.

use std::f32::consts::TAU;

use antfront_sim::{ColonyId, Errand, MAX_COLONIES, SiteKind};
use bevy::math::Vec2;

use super::layers::{Frame, Moment};
use crate::field::art::Prop;
use crate::field::sprite::Sprite;
use crate::field::units::{calm, place, stretch};

/// In u, in a normal match.
const NEST_RADIUS: f32 = 15.0;
const SITE_RADIUS: f32 = 12.0;
const SEGMENTS: usize = 24;
/// Fewer ants than this do not hold a site.
const LEAST_ANTS: f32 = 3.0;
/// The shares follow the ants with this lag, or they would flicker with each trip.
const LAG_SECONDS: f32 = 2.0;

#[derive(Clone, Default)]
pub struct Holdings {
    /// For each site, each colony's ants that are there or on their way.
    ants: Vec<[f32; MAX_COLONIES]>,
    seconds: Option<f32>,
}

impl Holdings {
    pub(super) fn add(&mut self, frame: &mut Frame, moment: &Moment) {
        let (world, opacity) = (moment.world, calm(moment.zoom));
        if opacity == 0.0 || world.colonies().is_empty() {
            self.seconds = None;
            return;
        }
        self.count(moment);
        let disc = |at, radius, colony| {
            Sprite::new(Prop::Disc, at, radius * stretch(world)).dyed(moment.dye(colony)).flat().faded(0.1 * opacity)
        };
        for (colony, id) in world.colonies().iter().zip((0..).map(ColonyId)).filter(|(colony, _)| colony.is_alive()) {
            let at = place(world.map().nests[id.index()]);
            let radius = NEST_RADIUS * (1.0 + 0.1 * colony.enlarged().count() as f32);
            frame.lying.push(disc(at, radius, id));
            ring(frame, moment, at, radius, |_| id);
        }
        for ((plan, site), ants) in world.map().sites.iter().zip(world.sites()).zip(&self.ants) {
            let (at, all) = (place(plan.at), ants.iter().sum::<f32>());
            let at_share = |share: f32| {
                let mut sums = ants.iter().scan(0.0, |sum, ants| Some(std::mem::replace(sum, *sum + ants) + ants));
                ColonyId(sums.position(|sum| sum > share * all).unwrap_or_default() as u8)
            };
            let is_worked = matches!(plan.kind, SiteKind::Aphids | SiteKind::Prey);
            if let Some(holder) = site.holder {
                frame.lying.push(disc(at, SITE_RADIUS, holder));
                ring(frame, moment, at, SITE_RADIUS, |_| holder);
            } else if is_worked && all >= LEAST_ANTS * world.size().ants() as f32 {
                ring(frame, moment, at, SITE_RADIUS, at_share);
            }
        }
    }

    fn count(&mut self, moment: &Moment) {
        let elapsed = self.seconds.replace(moment.seconds).map_or(f32::MAX, |before| (moment.seconds - before).abs());
        let weight = 1.0 - (-elapsed / LAG_SECONDS).exp();
        self.ants.resize(moment.world.sites().len(), Default::default());
        self.ants.iter_mut().flatten().for_each(|ants| *ants *= 1.0 - weight);
        for ant in moment.world.ants() {
            let site = match ant.errand {
                Errand::Gather(site) => site,
                Errand::GuardSite(site) if ant.has_arrived() => site,
                _ => continue,
            };
            self.ants[site.index()][ant.colony.index()] += weight;
        }
    }
}

/// `holder` says whose each share of the way round is.
fn ring(frame: &mut Frame, moment: &Moment, at: Vec2, radius: f32, holder: impl Fn(f32) -> ColonyId) {
    let point = |step: f32| at + Vec2::from_angle(step / SEGMENTS as f32 * TAU) * radius * 0.94 * stretch(moment.world);
    for step in (0..SEGMENTS).map(|step| step as f32) {
        let segment = Sprite::line(point(step - 0.03), point(step + 1.03), 2.6 / moment.zoom);
        frame.lying.push(segment.dyed(moment.dye(holder((step + 0.5) / SEGMENTS as f32))).faded(calm(moment.zoom)));
    }
}
