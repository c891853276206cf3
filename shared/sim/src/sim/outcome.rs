//! When a match or a battle is over, and who has won.

use super::{Tick, script};
use crate::state::{Battle, State};
use crate::{Colony, Ending, Event, Outcome, TeamId};

pub(super) fn decide(tick: &mut Tick) {
    tick.state.outcome = match &tick.state.battle {
        Some(battle) => of_battle(battle, &tick.consts.setup.teams, tick.state.tick),
        None => of_match(tick),
    };
}

/// The team, if there is exactly one among these.
fn sole(mut teams: impl Iterator<Item = TeamId>) -> Option<TeamId> {
    let first = teams.next()?;
    teams.all(|team| team == first).then_some(first)
}

fn of_battle(battle: &Battle, teams: &[TeamId], now: u32) -> Option<Outcome> {
    let living = || battle.armies.iter().zip(teams).filter(|(army, _)| army.alive > 0).map(|(_, &team)| team);
    let is_contest = sole(teams.iter().copied()).is_none();
    let winner = sole(living()).filter(|_| is_contest);
    let is_over = winner.is_some() || living().next().is_none() || now >= battle.last_tick;
    is_over.then_some(Outcome { winner, by: Ending::Battle })
}

fn of_match(tick: &Tick) -> Option<Outcome> {
    let colonies = &tick.state.colonies;
    let living = colonies.iter().filter(|colony| colony.is_alive()).map(|colony| colony.team);
    if let Some(team) = sole(living.clone()) {
        Some(Outcome { winner: Some(team), by: Ending::Queen })
    } else if living.clone().next().is_none() {
        let last_to_die = tick.events.iter().filter_map(|event| match event {
            Event::QueenDied { colony } => Some(tick.consts.team(*colony)),
            _ => None,
        });
        Some(Outcome { winner: best_harvest(colonies, last_to_die), by: Ending::Queen })
    } else if tick.consts.setup.challenge.is_some() {
        script::outcome(&tick.consts.setup, tick.state)
    } else if let Some(countdown) = tick.state.countdown.filter(|countdown| tick.state.tick >= countdown.ends_at) {
        Some(Outcome { winner: Some(countdown.team), by: Ending::Countdown })
    } else if tick.state.tick >= tick.consts.rules().time_limit_ticks() {
        Some(Outcome { winner: best_harvest(colonies, living), by: Ending::Harvest })
    } else {
        None
    }
}

/// A tied harvest goes to the queens' health, and then it is a draw.
fn best_harvest(colonies: &[Colony], teams: impl Iterator<Item = TeamId> + Clone) -> Option<TeamId> {
    sole(leaders(colonies, teams))
}

/// Those of `teams` that no other of them is ahead of.
pub(crate) fn leaders(
    colonies: &[Colony],
    teams: impl Iterator<Item = TeamId> + Clone,
) -> impl Iterator<Item = TeamId> {
    let score = |team: TeamId| {
        (team_total(colonies, team, |colony| colony.harvest), team_total(colonies, team, |colony| colony.queen_health))
    };
    let best = teams.clone().map(score).max();
    teams.filter(move |&team| Some(score(team)) == best)
}

/// Dead colonies count too.
fn team_total(colonies: &[Colony], team: TeamId, figure: fn(&Colony) -> u32) -> u32 {
    colonies.iter().filter(|colony| colony.team == team).map(figure).fold(0, u32::saturating_add)
}

/// A team's harvest, less that of its best rival that has a queen. None if it has no queen, or no such rival.
pub(crate) fn lead_of(state: &State, team: TeamId) -> Option<i64> {
    let harvest = |team: TeamId| i64::from(team_total(&state.colonies, team, |colony| colony.harvest));
    let living = || state.colonies.iter().filter(|colony| colony.is_alive()).map(|colony| colony.team);
    let best_rival = living().filter(|&other| other != team).map(harvest).max()?;
    living().any(|other| other == team).then(|| harvest(team) - best_rival)
}
