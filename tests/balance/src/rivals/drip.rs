//! `spreader`'s economy, with a door trick. It keeps a reserve at home, and opens anew for each ant that has rested.
//! Under revision 1, that gives a trickle the shield of a wave. They hunt the rival's gatherers.

use antfront_sim::{Caste, ColonyId, Command, Order, World};

use super::spreader::{APHIDS, army, gather};

/// `reserve` is the soldiers that it keeps. It keeps two thirds as many spitters.
pub fn decide(world: &World, me: ColonyId, reserve: u32) -> Vec<Command> {
    let rival = ColonyId(1 - me.0);
    let mut commands = Vec::from_iter(world.tick().is_multiple_of(30).then(|| gather(world, me)));
    for (chamber, reserve) in [(Caste::Soldier, reserve), (Caste::Spitter, reserve * 2 / 3)] {
        let room = &world.colony(me).chambers[chamber];
        if room.order != Order::Shut {
            commands.push(Command::Door { chamber, toward: None });
        } else if room.ants() - room.out >= reserve && world.rested(me, chamber) > 0 {
            let site = match world.colony(rival).chambers[Caste::Worker].order {
                Order::Gather { site, .. } if site.index() >= 2 => site,
                _ => APHIDS[0],
            };
            commands.push(match army(world, me) >= 2 * army(world, rival) + 400 {
                true => Command::Door { chamber, toward: Some(rival) },
                false => Command::Gather { chamber, site, feeds: Caste::Worker },
            });
        }
    }
    commands
}
