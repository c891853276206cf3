//! A challenge's script: where its waves go, and when its goal is reached.

use crate::scripted::{Challenge, Goal, PLAYERS, RIVAL, Target};
use crate::state::State;
use crate::{Caste, Colony, ColonyId, Ending, Order, Outcome, Setup};

/// Where a wave goes. Raids take the living players in turn.
pub(crate) fn order_of(challenge: &Challenge, state: &State, index: usize) -> Order {
    let ids = || (0..state.colonies.len() as u8).map(ColonyId);
    let living =
        || ids().filter(|id| state.colonies[id.index()].is_alive() && state.colonies[id.index()].team == PLAYERS);
    match challenge.waves[index].target {
        Target::Queen => living().cycle().nth(index).map_or(Order::Shut, |toward| Order::Fight { toward }),
        Target::Home => ids().next_back().map_or(Order::Shut, |toward| Order::Fight { toward }),
        Target::Site(site) => Order::Gather { site, feeds: Caste::Worker },
    }
}

pub(crate) fn players_total(state: &State, figure: impl Fn(&Colony) -> u32) -> u32 {
    state.colonies.iter().filter(|colony| colony.team == PLAYERS).map(figure).fold(0, u32::saturating_add)
}

/// How much of the goal's amount the players have.
pub(crate) fn progress(challenge: &Challenge, state: &State) -> u32 {
    let Some(rival) = state.colonies.last() else { return 0 };
    match challenge.goal {
        Goal::Queen => u32::from(!rival.is_alive()),
        Goal::Kills => rival.lost,
        Goal::Harvest => players_total(state, |colony| colony.harvest),
        Goal::Creatures => players_total(state, |colony| colony.creatures_killed),
        Goal::Chambers => players_total(state, |colony| colony.enlarged().count() as u32),
        // A wave has been withstood once the next sets out, and the last once none of it is left outside.
        Goal::Survive => {
            let sent = challenge.waves.partition_point(|wave| wave.tick <= state.tick);
            let is_quiet = rival.chambers.iter().all(|(_, chamber)| chamber.out + chamber.wave_left == 0);
            let are_alive = players_total(state, |colony| colony.is_alive().into()) > 0;
            sent.saturating_sub(usize::from(!(is_quiet && are_alive))) as u32
        }
    }
}

/// For as long as both sides have a queen.
pub(super) fn outcome(setup: &Setup, state: &State) -> Option<Outcome> {
    let challenge = setup.challenge.as_ref()?;
    let is_out_of_time = state.tick >= setup.rules.time_limit_ticks();
    let is_won = progress(challenge, state) >= challenge.amount || (is_out_of_time && challenge.goal == Goal::Survive);
    (is_won || is_out_of_time)
        .then_some(Outcome { winner: Some(if is_won { PLAYERS } else { RIVAL }), by: Ending::Goal })
}
