//! The built-in bots' recipes: two baselines, five styles that each stick to one idea, and three levels of `adaptive`.

use super::{Recipe, Strategy};

const STEADY: Recipe = Recipe {
    reaction_ticks: 30,
    first_workers: 220,
    workers: 280,
    parity_percent: 0,
    roams: true,
    takes_prey: true,
    mix: [40, 17, 28, 15],
    answers: 0,
    wave: 800,
    wave_growth: 60,
    outmatched_percent: None,
    calm_seconds: 0,
    raid_odds: Some(0),
    finish_odds: Some(130),
    free_odds: None,
    guard_odds: None,
    sally_odds: Some(110),
    meet_odds: None,
    wary_percent: None,
    caution_percent: None,
    losses_percent: None,
    garrison: [false; 4],
    minds_countdown: true,
    holds_lead: false,
    chambers: 3,
    dig_seconds: 130,
    dig_period_seconds: 70,
    first_chamber: None,
    trait_shares: 30,
    together_percent: 65,
    hunt_odds: Some(70),
    herd_odds: Some(70),
};

/// It digs early, works the map with small waves, and raids only with a great one.
const HARD: Recipe = Recipe {
    reaction_ticks: 15,
    first_workers: 230,
    workers: 340,
    mix: [52, 14, 34, 6],
    answers: 40,
    wave: 2500,
    wave_growth: 50,
    outmatched_percent: Some(100),
    raid_odds: Some(110),
    free_odds: Some(190),
    wary_percent: Some(30),
    holds_lead: true,
    dig_seconds: 100,
    dig_period_seconds: 0,
    trait_shares: 20,
    together_percent: 30,
    ..STEADY
};

impl Strategy {
    pub const fn recipe(self) -> Recipe {
        match self {
            // It gathers as well as any style does. All that it lacks is the patience to shut a door.
            Self::Open => Recipe { wave: 0, ..STEADY },
            Self::Turtle => Recipe {
                workers: 40,
                roams: false,
                chambers: 0,
                hunt_odds: None,
                herd_odds: None,
                raid_odds: None,
                finish_odds: None,
                sally_odds: None,
                minds_countdown: false,
                ..STEADY
            },
            Self::Rusher => Recipe { mix: [50, 20, 30, 0], first_workers: 230, wave: 600, wave_growth: 300, ..STEADY },
            Self::Boomer => Recipe {
                mix: [22, 0, 33, 45],
                dig_seconds: 120,
                first_workers: 260,
                workers: 290,
                wave: 3200,
                wave_growth: 0,
                sally_odds: Some(150),
                ..STEADY
            },
            Self::Pulser => {
                Recipe { mix: [30, 37, 33, 0], wave: 1200, wave_growth: 100, together_percent: 52, ..STEADY }
            }
            Self::Raider => Recipe {
                mix: [35, 30, 35, 0],
                first_workers: 230,
                wave: 900,
                wave_growth: 100,
                raid_odds: Some(180),
                free_odds: Some(150),
                guard_odds: Some(80),
                together_percent: 30,
                dig_seconds: 150,
                wary_percent: Some(30),
                holds_lead: true,
                ..STEADY
            },
            Self::Counter => Recipe {
                mix: [22, 10, 45, 23],
                first_workers: 190,
                free_odds: Some(200),
                parity_percent: 90,
                dig_seconds: 100,
                together_percent: 30,
                raid_odds: Some(100),
                meet_odds: Some(110),
                wary_percent: Some(30),
                ..STEADY
            },
            // It opens only its soldiers' door, so that even its last brood makes no great raid.
            Self::AdaptiveEasy => Recipe {
                reaction_ticks: 300,
                first_workers: 40,
                workers: 40,
                takes_prey: false,
                mix: [40, 15, 15, 0],
                answers: 10,
                wave: 300,
                wave_growth: 0,
                calm_seconds: 100,
                chambers: 1,
                dig_seconds: 300,
                hunt_odds: None,
                herd_odds: None,
                finish_odds: None,
                sally_odds: None,
                garrison: [false, true, true, true],
                minds_countdown: false,
                ..STEADY
            },
            Self::Adaptive => Recipe {
                reaction_ticks: 120,
                first_workers: 60,
                workers: 110,
                chambers: 2,
                dig_seconds: 180,
                dig_period_seconds: 120,
                outmatched_percent: Some(30),
                guard_odds: Some(120),
                together_percent: 65,
                wave_growth: 0,
                wave: 700,
                raid_odds: Some(50),
                wary_percent: None,
                minds_countdown: false,
                holds_lead: false,
                ..HARD
            },
            Self::AdaptiveHard => HARD,
        }
    }
}
