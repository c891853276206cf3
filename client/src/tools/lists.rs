//! `antfront maps` and `antfront challenges`: what is built in.

use antfront_client_core::Medals;
use antfront_sim::MapPlan;
use antfront_sim::challenge::ChallengePlan;
use serde_json::json;

use super::output;
use crate::failure::Failure;
use crate::home::Home;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Print one JSON object for each
    #[arg(long)]
    json: bool,
}

pub fn maps(args: Args) -> Result<(), Failure> {
    MapPlan::built_in().iter().try_for_each(|map| match args.json {
        true => output::json(&json!({ "name": map.name() })),
        false => output::line(format_args!("{:<9}{}", map.name(), map.about())),
    })
}

pub fn challenges(args: Args) -> Result<(), Failure> {
    if args.json {
        let line = |plan: &ChallengePlan| output::json(&json!({ "name": plan.name(), "players": plan.players }));
        return ChallengePlan::built_in().iter().try_for_each(line);
    }
    let medals = Medals::read(&Home::locate());
    let medals = medals.inspect_err(|problem| output::remark(format_args!("warning: {problem}"))).unwrap_or_default();
    ChallengePlan::built_in().iter().try_for_each(|plan| {
        let medal = medals.best(plan).map_or("-", |best| best.medal.name());
        output::line(format_args!("{:<11}{medal:<8}{}: {}", plan.name(), plan.challenge.title, plan.summary()))
    })
}
