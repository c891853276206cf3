//! What can be read of a match's digging, creatures and herds.

use crate::sim::{self, digging, herds};
use crate::{Caste, CasteRules, ColonyId, Creature, SiteId, SiteKind, Trait, World};

impl World {
    /// One for each site where one lives, whether or not it is there now.
    pub fn creatures(&self) -> &[Creature] {
        &self.state.creatures
    }

    /// The creature that is at a site, or has been announced there.
    pub fn creature_at(&self, site: SiteId) -> Option<&Creature> {
        sim::creature_at(self.rules(), &self.state, site)
    }

    /// Where a colony's workers are sent to dig. None if nothing can be dug in this match.
    pub fn dig_site(&self, colony: ColonyId) -> Option<SiteId> {
        self.map().site_of(SiteKind::Dig { of: colony }).filter(|_| self.rules().digging.chambers > 0)
    }

    /// The trait that this chamber would give. None if nothing can be dug in this match.
    pub fn offered_trait(&self, chamber: Caste) -> Option<Trait> {
        self.dig_site(ColonyId(0)).map(|_| self.setup().offer.to(chamber))
    }

    /// In the order that they were dug. Empty if there is no such colony.
    pub fn traits(&self, colony: ColonyId) -> Vec<Trait> {
        let enlarged = self.colonies().get(colony.index()).into_iter().flat_map(|colony| colony.enlarged());
        enlarged.map(|chamber| self.setup().offer.to(chamber)).collect()
    }

    /// The loads of soil that are still to come out of a chamber. 0 if it cannot be dug.
    pub fn loads_to_dig(&self, colony: ColonyId, chamber: Caste) -> u32 {
        let colony = self.colonies().get(colony.index()).filter(|_| self.dig_site(colony).is_some());
        colony.map_or(0, |colony| digging::loads_left(self.rules(), colony, chamber))
    }

    /// The chamber that a colony's workers have been told to dig.
    pub fn digging(&self, colony: ColonyId) -> Option<Caste> {
        digging::chamber_of(self.setup(), self.colonies().get(colony.index())?.chambers[Caste::Worker].order)
    }

    /// A caste's figures, with or without its trait.
    pub fn caste_rules(&self, caste: Caste, has_trait: bool) -> &CasteRules {
        &self.consts.body(crate::traits::Breed { caste, has_trait }).row
    }

    /// The food that grows at a site in a minute, or that a herd pays in one.
    pub fn flow_per_minute(&self, site: SiteId) -> u32 {
        self.map().sites.get(site.index()).map_or(0, |plan| match plan.kind {
            SiteKind::Herd => herds::pay(self.rules(), plan),
            _ => 60 * sim::flow(self.rules(), plan, self.tick()),
        })
    }
}
