//! The countdown: a team that is far ahead in the harvest wins if it stays ahead, so that nobody has to mop up.

use super::colony::queen;
use super::outcome::lead_of;
use super::{Constants, Event, Tick};
use crate::state::State;
use crate::{Countdown, TICKS_PER_SECOND, TeamId};

pub(super) fn run(tick: &mut Tick) {
    let (consts, state) = (tick.consts, &mut *tick.state);
    if let Some(Countdown { team, .. }) = state.countdown {
        if lead_of(state, team) < lead_to_hold(consts, state, team).map(i64::from) {
            state.countdown = None;
            tick.events.push(Event::CountdownBroken { team });
        }
    } else if let Some(team) = state.colonies.iter().map(|colony| colony.team).find(|&team| {
        lead_to_start(consts, state, team).is_some_and(|needed| lead_of(state, team) >= Some(needed.into()))
    }) {
        let ends_at = state.tick + consts.rules().countdown.seconds * TICKS_PER_SECOND;
        state.countdown = Some(Countdown { team, ends_at });
        tick.events.push(Event::CountdownStarted { team });
        queen::hatch_last_broods(tick, team);
    }
}

/// The lead that starts a countdown now. It shrinks as time runs out, so that close matches end too. None if there is
/// no countdown in this match, or no time left for one.
pub(crate) fn lead_to_start(consts: &Constants, state: &State, team: TeamId) -> Option<u32> {
    let rules = consts.rules();
    let has_time = state.tick + rules.countdown.seconds * TICKS_PER_SECOND < rules.time_limit_ticks();
    full_lead(consts, state, team).filter(|_| has_time)
}

/// The least lead that keeps a countdown running. It is below that which starts one, or a countdown would stop and
/// start again with each load that comes home.
pub(crate) fn lead_to_hold(consts: &Constants, state: &State, team: TeamId) -> Option<u32> {
    let share = |lead: u32| u64::from(lead) * u64::from(consts.rules().countdown.hold_percent) / 100;
    full_lead(consts, state, team).map(|lead| (share(lead) as u32).max(1))
}

fn full_lead(consts: &Constants, state: &State, team: TeamId) -> Option<u32> {
    let (rules, limit) = (&consts.rules().countdown, u64::from(consts.rules().time_limit_ticks()));
    let colonies = state.colonies.iter().filter(|colony| colony.team == team).count() as u64;
    // It is harder to get ahead of many rivals than of one.
    let teams = &consts.setup.teams;
    let sides = (0..teams.len()).filter(|&seat| !teams[..seat].contains(&teams[seat])).count().max(2) as u64;
    let lead = u64::from(rules.lead) * colonies * 2 * limit.saturating_sub(state.tick.into()) / (limit * sides);
    (consts.revision.has_endgame && rules.seconds > 0).then_some((lead as u32).max(1))
}
