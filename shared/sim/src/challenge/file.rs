//! Reads a challenge from TOML, and sets it up for each number of players, so that a mistake shows with its line.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Challenge, ChallengePlan, Goal, Measure, Target, Wave};
use super::{MAX_BRIEF_CHARS, MAX_TITLE_CHARS, MAX_WAVE_ANTS, MAX_WAVES};
use crate::clock::Clock;
use crate::text_file::{Checked, TextFile, whole};
use crate::{MAX_COLONIES, MapPlan, PerCaste, Percent, Rules, SiteId, TICKS_PER_SECOND, one_line, read_name};

#[derive(Deserialize)]
struct ChallengeText {
    name: String,
    title: String,
    brief: String,
    rival: Option<String>,
    players: Option<u32>,
    per_friend_percent: Option<u16>,
    seed: Option<u64>,
    #[serde(default)]
    traits: Vec<String>,
    /// A name or a table. It and the rules have readers of their own.
    #[serde(rename = "map")]
    _map: IgnoredAny,
    rules: Option<IgnoredAny>,
    goal: GoalText,
    medals: MedalsText,
    ants: AntsText,
    #[serde(default)]
    garrison: AntsText,
    guards_stay: Option<bool>,
    #[serde(default)]
    wave: Vec<WaveText>,
}

#[derive(Deserialize)]
struct GoalText {
    kind: Goal,
    amount: Option<u32>,
}

#[derive(Deserialize)]
struct MedalsText {
    by: Measure,
    bronze: String,
    silver: String,
    gold: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AntsText {
    worker: u16,
    soldier: u16,
    trap_jaw: u16,
    spitter: u16,
    major: u16,
}

#[derive(Deserialize)]
struct WaveText {
    at: String,
    to: String,
    ants: AntsText,
}

impl ChallengePlan {
    /// docs/challenges.md describes the file.
    pub fn from_file(file: &TextFile) -> Checked<Self> {
        let text: ChallengeText = file.parse()?;
        let rules = read_rules(file, text.rules.is_some())?;
        let waves = read_waves(file, &text.wave, &rules)?;
        let challenge = Challenge {
            name: name_at(file, "name", &text.name)?,
            title: read_line(file, "title", &text.title, MAX_TITLE_CHARS)?,
            brief: read_line(file, "brief", &text.brief, MAX_BRIEF_CHARS)?,
            rival: name_at(file, "rival", text.rival.as_deref().unwrap_or("Wild ants"))?,
            goal: text.goal.kind,
            amount: read_amount(file, &text.goal, &rules, waves.len())?,
            measure: text.medals.by,
            medals: read_medals(file, &text.medals, text.goal.kind)?,
            ants: text.ants.at_most(file, "ants", rules.colony.max_ants)?,
            garrison: text.garrison.at_most(file, "garrison", rules.colony.max_ants)?,
            guards_stay: text.guards_stay.unwrap_or(true),
            waves,
        };
        let traits = text.traits.iter().map(|name| name.parse().map_err(|error| file.error_at("traits", error)));
        let plan = Self {
            challenge,
            map: file.read_part("map", read_map)?,
            rules,
            players: file.limited("players", text.players.unwrap_or(1) as usize, 1..=MAX_COLONIES - 1)?,
            seed: text.seed,
            traits: traits.collect::<Checked<_>>()?,
            per_friend: Percent(file.limited("per_friend_percent", text.per_friend_percent.unwrap_or(100), 0..=400)?),
        };
        (1..=plan.players).try_for_each(|players| plan.check_waves(file, players))?;
        Ok(plan)
    }

    /// Sites are numbered anew, and waves grow, with each further player.
    fn check_waves(&self, file: &TextFile, players: usize) -> Checked<()> {
        for (index, wave) in self.challenge.waves.iter().enumerate() {
            let alone = Self { challenge: Challenge { waves: vec![*wave], ..self.challenge.clone() }, ..self.clone() };
            if alone.setup(players, 0).is_err() {
                let needs =
                    format!("at most {MAX_WAVE_ANTS} fighters, no workers, and a site that is not a nest's own");
                return Err(
                    file.error_at(&format!("wave.{index}"), format!("with {players} playing, this wave needs {needs}"))
                );
            }
        }
        Ok(())
    }
}

fn read_map(part: &TextFile) -> Checked<MapPlan> {
    match part.tree()?.text() {
        Some(name) => name.parse().map_err(|error| part.error_at("", error)),
        None => MapPlan::from_file(part),
    }
}

/// A challenge ends by its goal, so it has no countdown, no reserve and no double harvest.
fn read_rules(file: &TextFile, has_own: bool) -> Checked<Rules> {
    let mut rules = if has_own { file.read_part("rules", Rules::from_file)? } else { Rules::default() };
    (rules.countdown.seconds, rules.reserve.food, rules.food.double_last_percent) = (0, 0, 0);
    Ok(rules)
}

fn name_at(file: &TextFile, key: &str, name: &str) -> Checked<String> {
    read_name(name).map_err(|fault| file.error_at(key, fault))
}

fn read_line(file: &TextFile, key: &str, text: &str, most: usize) -> Checked<String> {
    let line = one_line(text);
    match (1..=most).contains(&line.chars().count()) {
        true => Ok(line),
        false => Err(file.error_at(key, format!("`{key}` takes 1 to {most} characters"))),
    }
}

fn read_amount(file: &TextFile, goal: &GoalText, rules: &Rules, waves: usize) -> Checked<u32> {
    let wrong = |cause: &str| Err(file.error_at("goal.amount", cause));
    match (goal.kind, goal.amount) {
        (Goal::Queen | Goal::Survive, Some(_)) => wrong("this goal takes no `amount`"),
        (Goal::Survive, None) if waves == 0 => wrong("there is no [[wave]] to survive"),
        (Goal::Survive, None) => Ok(waves as u32),
        (Goal::Queen, None) => Ok(1),
        (_, None) => wrong("this goal needs an `amount`"),
        (Goal::Chambers, Some(amount)) => file.limited("goal.amount", amount, 1..=rules.digging.chambers),
        (_, Some(amount)) => file.limited("goal.amount", amount, 1..=10_000_000),
    }
}

fn read_medals(file: &TextFile, text: &MedalsText, goal: Goal) -> Checked<[u32; 3]> {
    if text.by == Measure::Waves && goal != Goal::Survive {
        return Err(file.error_at("medals.by", "only the goal `survive` counts waves"));
    }
    let mut marks = Vec::new();
    for (key, mark) in [("medals.bronze", &text.bronze), ("medals.silver", &text.silver), ("medals.gold", &text.gold)] {
        let mark = match text.by {
            Measure::Time => read_time(file, key, mark)? / TICKS_PER_SECOND,
            Measure::Losses | Measure::Waves => {
                whole(mark).ok_or_else(|| file.error_at(key, "write a whole number"))?
            }
        };
        if marks.last().is_some_and(|&lesser| text.by.reaches(lesser, mark)) {
            return Err(file.error_at(key, "each medal must be harder to earn than the one before it"));
        }
        marks.push(mark);
    }
    Ok([marks[0], marks[1], marks[2]])
}

fn read_time(file: &TextFile, path: &str, text: &str) -> Checked<u32> {
    text.parse().map(|Clock(tick)| tick).map_err(|error| file.error_at(path, error))
}

fn read_waves(file: &TextFile, texts: &[WaveText], rules: &Rules) -> Checked<Vec<Wave>> {
    let mut waves: Vec<Wave> = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let path = |key: &str| format!("wave.{index}.{key}");
        // The first step is tick 1.
        let tick = read_time(file, &path("at"), &text.at)?.max(1);
        if index == MAX_WAVES {
            return Err(file.error_at(&path("at"), format!("a challenge takes at most {MAX_WAVES} waves")));
        } else if waves.last().is_some_and(|last| last.tick >= tick) {
            return Err(file.error_at(&path("at"), "each wave must set out later than the one before it"));
        } else if tick >= rules.time_limit_ticks() {
            let limit = Clock(rules.time_limit_ticks());
            return Err(file.error_at(&path("at"), format!("this is not before the time limit, {limit}")));
        }
        let to = text.to.trim().to_lowercase();
        let target = match (to.as_str(), to.strip_prefix("site").and_then(whole::<u8>)) {
            ("queen", _) => Target::Queen,
            ("home", _) => Target::Home,
            (_, Some(number @ 1..)) => Target::Site(SiteId(number - 1)),
            _ => return Err(file.error_at(&path("to"), r#"`to` is "queen", "home", or a site such as "site 3""#)),
        };
        waves.push(Wave { tick, ants: text.ants.at_most(file, &path("ants"), MAX_WAVE_ANTS)?, target });
    }
    Ok(waves)
}

impl AntsText {
    fn at_most(&self, file: &TextFile, path: &str, most: u32) -> Checked<PerCaste<u32>> {
        let counts = [self.worker, self.soldier, self.trap_jaw, self.spitter, self.major].map(u32::from);
        match counts.iter().sum::<u32>() {
            total if total > most => {
                Err(file.error_at(path, format!("these are {total} ants, and the limit is {most}")))
            }
            _ => Ok(PerCaste(counts)),
        }
    }
}
