//! Who can be sent, and where to.

use antfront_client_core::story::colony_ids;
use antfront_sim::{Caste, ColonyId, Command, Order, SiteId, SiteKind, World};
use bevy::math::Vec2;

use crate::field::units::place;
use crate::model::words;

/// Somewhere to send a chamber.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Nest(ColonyId),
    Site(SiteId),
    /// A spoil heap, with the chamber to dig.
    Dig(SiteId, Caste),
}

impl Target {
    pub fn of(world: &World, order: Order) -> Option<Self> {
        match order {
            Order::Shut => None,
            Order::Fight { toward } => Some(Self::Nest(toward)),
            Order::Gather { site, feeds } if owner_of_heap(world, site).is_some() => Some(Self::Dig(site, feeds)),
            Order::Gather { site, .. } => Some(Self::Site(site)),
        }
    }

    pub fn all(world: &World) -> impl Iterator<Item = Self> + use<> {
        let nests = colony_ids(world).map(Self::Nest);
        nests.chain((0..world.sites().len() as u8).map(SiteId).map(Self::Site))
    }

    pub fn place(self, world: &World) -> Vec2 {
        place(match self {
            Self::Nest(colony) => world.map().nests[colony.index()],
            Self::Site(site) | Self::Dig(site, _) => world.map().sites[site.index()].at,
        })
    }

    pub(super) fn command(self, chamber: Caste, feeds: Caste) -> Command {
        match self {
            Self::Nest(nest) => Command::Door { chamber, toward: Some(nest) },
            Self::Site(site) => Command::Gather { chamber, site, feeds },
            Self::Dig(site, feeds) => Command::Gather { chamber, site, feeds },
        }
    }

    /// Whether sending that chamber there is allowed, and of any use.
    pub fn suits(self, world: &World, colony: ColonyId, chamber: Caste) -> bool {
        // Which chamber to dig is asked next, so any will do.
        let is_obeyed = |feeds| world.check(colony, self.command(chamber, feeds)).is_ok();
        self.is_live(world) && Caste::ALL.into_iter().any(is_obeyed)
    }

    /// Whether there is a queen, food or work there, or soon will be.
    pub fn is_live(self, world: &World) -> bool {
        match self {
            Self::Nest(colony) => world.colony(colony).is_alive(),
            Self::Site(id) | Self::Dig(id, _) => match world.map().sites[id.index()].kind {
                SiteKind::Prey => world.site_yields(id) || world.creature_at(id).is_some(),
                SiteKind::Dig { of } => can_dig(world, of),
                _ => true,
            },
        }
    }
}

pub fn owner_of_heap(world: &World, site: SiteId) -> Option<ColonyId> {
    if let SiteKind::Dig { of } = world.map().sites[site.index()].kind { Some(of) } else { None }
}

pub fn can_dig(world: &World, colony: ColonyId) -> bool {
    let is_played = world.colony(colony).is_alive() && world.setup().scripted_rival() != Some(colony);
    is_played && Caste::ALL.into_iter().any(|chamber| world.loads_to_dig(colony, chamber) > 0)
}

/// Who is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Chamber(Caste),
    /// All who wait inside, at once. Their doors shut behind them.
    Fighters,
    /// The workers, once they are to dig. Their destinations are the chambers.
    Diggers,
}

impl Group {
    /// The chamber whose destinations it has.
    pub fn caste(self) -> Caste {
        match self {
            Self::Chamber(caste) => caste,
            Self::Fighters => Caste::Soldier,
            Self::Diggers => Caste::Worker,
        }
    }

    pub fn destinations(self, world: &World, colony: ColonyId) -> Vec<Target> {
        if self != Self::Diggers {
            return destinations(world, colony, self.caste());
        }
        let chambers = Caste::ALL.into_iter().filter(|&chamber| world.loads_to_dig(colony, chamber) > 0);
        chambers.filter_map(|chamber| Some(Target::Dig(world.dig_site(colony)?, chamber))).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Chamber(caste) => words::plural(caste),
            Self::Fighters => "Fighters",
            Self::Diggers => "Workers",
        }
    }
}

pub fn are_rivals(world: &World, one: ColonyId, other: ColonyId) -> bool {
    world.colony(one).team != world.colony(other).team
}

/// Where a chamber can usefully go: the likeliest kinds of place first, and then the nearest.
pub fn destinations(world: &World, colony: ColonyId, chamber: Caste) -> Vec<Target> {
    let home = Target::Nest(colony).place(world);
    let mut targets: Vec<_> = Target::all(world).filter(|target| target.suits(world, colony, chamber)).collect();
    targets.sort_by_key(|&target| {
        let (for_fighters, for_workers) = match target {
            Target::Nest(nest) if are_rivals(world, colony, nest) => (0, 4),
            // With many rivals, home must not end up on a second page.
            Target::Nest(nest) if nest == colony && world.colonies().len() > 2 => (-1, 5),
            Target::Nest(_) => (3, 5),
            Target::Site(site) | Target::Dig(site, _) => match world.map().sites[site.index()].kind {
                SiteKind::Dig { .. } => (5, 2),
                SiteKind::Seeds { of } if of == colony => (4, 0),
                SiteKind::Seeds { .. } => (2, 3),
                _ => (1, 1),
            },
        };
        (if chamber == Caste::Worker { for_workers } else { for_fighters }, home.distance(target.place(world)) as u32)
    });
    targets
}
