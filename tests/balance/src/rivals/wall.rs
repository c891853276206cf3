//! One command: hatch majors. Under revision 1 they heal in the tunnel faster than raiders wound them, so the match
//! runs to its time limit.

use antfront_sim::{Caste, ColonyId, Command, SiteId, World};

pub fn decide(_world: &World, me: ColonyId) -> Vec<Command> {
    vec![Command::Gather { chamber: Caste::Worker, site: SiteId(me.0), feeds: Caste::Major }]
}
