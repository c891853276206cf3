//! Reads a scenario from TOML, and holds each number to its limit.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{ArmyPlan, ArmySize, MAX_ANTS, Scenario, Start};
use crate::map::{MAX_OBSTACLES, MAX_SIDE, MIN_SIDE};
use crate::rules::MAX_TIME_LIMIT_SECONDS;
use crate::setup::MAX_ARMIES;
use crate::text_file::{Checked, Number, TextFile, TextFileError};
use crate::{Caste, Decimal, Length, Obstacle, ObstacleKind, Point, Rules, TICKS_PER_SECOND, TeamId};

#[derive(Deserialize)]
struct ScenarioText {
    seconds: Number,
    size: Vec<Number>,
    army: Vec<ArmyText>,
    #[serde(default)]
    stone: Vec<StoneText>,
}

#[derive(Deserialize)]
struct ArmyText {
    team: Number,
    caste: String,
    count: Option<Number>,
    food: Option<Number>,
    start: StartText,
    at: Vec<Number>,
    to: Option<Vec<Number>>,
    toward: Option<Vec<Number>>,
    health: Option<Number>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StartText {
    Hole,
    Disc,
    Line,
}

#[derive(Deserialize)]
struct StoneText {
    at: Vec<Number>,
    radius: Number,
}

/// One table of the file, for errors that name their line.
struct Table<'a> {
    file: &'a TextFile,
    path: String,
}

impl Scenario {
    pub fn from_file(file: &TextFile) -> Checked<Self> {
        let text: ScenarioText = file.parse()?;
        let table = |path: String| Table { file, path };
        let top = table(String::new());
        let seconds = top.number("seconds", text.seconds, 0.1..=MAX_TIME_LIMIT_SECONDS.into())?;
        let side =
            |side: Number| top.number("size", side, MIN_SIDE.into()..=MAX_SIDE.into()).map(|side| side.bits() / 2);
        let [width, height] = top.pair("size", &text.size)?;
        let half_size = Point::from_bits(side(width)?, side(height)?);
        if !(1..=MAX_ARMIES).contains(&text.army.len()) {
            return Err(
                top.error("army", format!("a scenario takes 1 to {MAX_ARMIES} armies, not {}", text.army.len()))
            );
        }
        if text.stone.len() > MAX_OBSTACLES {
            return Err(top.error("stone", format!("a scenario takes at most {MAX_OBSTACLES} stones")));
        }

        let stones = text
            .stone
            .iter()
            .enumerate()
            .map(|(index, stone)| table(format!("stone.{index}.")).stone(stone, half_size));
        let stones = stones.collect::<Checked<_>>()?;
        let mut scenario =
            Self { ticks: seconds.times(TICKS_PER_SECOND as i32) as u32, half_size, armies: vec![], stones };
        let (rules, mut ants) = (Rules::default(), 0);
        for (index, army) in text.army.iter().enumerate() {
            let table = table(format!("army.{index}."));
            let plan = table.army(army, half_size)?;
            ants += plan.count(&rules);
            let size_key = if army.count.is_some() { "count" } else { "food" };
            if ants > MAX_ANTS {
                return Err(
                    table.error(size_key, format!("this makes {ants} ants in all, and the limit is {MAX_ANTS}"))
                );
            }
            plan.check_room(&rules, &scenario).map_err(|problem| table.error(size_key, problem))?;
            if plan.start == Start::Hole
                && scenario.stones.iter().any(|stone| plan.at.distance(stone.at) < stone.radius)
            {
                return Err(table.error("at", "this hole is under a stone".into()));
            }
            scenario.armies.push(plan);
        }
        Ok(scenario)
    }
}

impl Table<'_> {
    fn error(&self, key: &str, problem: String) -> TextFileError {
        self.file.error_at(&format!("{}{key}", self.path), problem)
    }

    fn number(&self, key: &str, Number { value, .. }: Number, limits: RangeInclusive<f64>) -> Checked<Decimal> {
        match limits.contains(&value) {
            true => Ok(Decimal::from_f64(value)),
            false => Err(self
                .error(key, format!("`{key}` has {value}, but must be from {} to {}", limits.start(), limits.end()))),
        }
    }

    fn expect_whole(&self, key: &str, number: Number) -> f64 {
        self.file.expect_whole(&format!("{}{key}", self.path), key, number);
        number.value
    }

    fn whole(&self, key: &str, number: Number, most: u32) -> Checked<u32> {
        let value = self.expect_whole(key, number);
        match (1.0..=most.into()).contains(&value) && value.fract() == 0.0 {
            true => Ok(value as u32),
            false => Err(self.error(key, format!("`{key}` is {value}, but must be a whole number from 1 to {most}"))),
        }
    }

    fn pair(&self, key: &str, values: &[Number]) -> Checked<[Number; 2]> {
        values.try_into().map_err(|_| self.error(key, format!("`{key}` must be two numbers, such as [90, 40]")))
    }

    fn point(&self, key: &str, values: &[Number], half_size: Point) -> Checked<Point> {
        let [x, y] = self.pair(key, values)?.map(|number| number.value);
        let (right, top): (f64, f64) = (half_size.x.to_num(), half_size.y.to_num());
        if x.abs() <= right && y.abs() <= top {
            return Ok(Point { x: Length::from_num(x), y: Length::from_num(y) });
        }
        let field = format!("x runs from -{right} to {right} and y from -{top} to {top}");
        Err(self.error(key, format!("`{key}` is [{x}, {y}], which is outside the field: {field}")))
    }

    fn stone(&self, text: &StoneText, half_size: Point) -> Checked<Obstacle> {
        let radius = self.number("radius", text.radius, 0.1..=(MAX_SIDE / 2).into())?;
        let at = self.point("at", &text.at, half_size)?;
        Ok(Obstacle { at, radius: Length::from_bits(radius.bits()), kind: ObstacleKind::Stone })
    }

    fn army(&self, text: &ArmyText, half_size: Point) -> Checked<ArmyPlan> {
        let caste: Caste = text.caste.parse().map_err(|error| self.error("caste", format!("{error}")))?;
        let cost = Rules::default().castes[caste].food;
        let size = match (text.count, text.food.map(|food| self.expect_whole("food", food))) {
            (Some(count), None) => ArmySize::Count(self.whole("count", count, MAX_ANTS)?),
            (None, Some(food)) if (f64::from(cost)..=f64::from(MAX_ANTS * cost)).contains(&food) => {
                ArmySize::Food(food as u32)
            }
            (None, Some(food)) => {
                let limits = format!("from {cost}, which buys one {caste}, to {}", MAX_ANTS * cost);
                return Err(self.error("food", format!("`food` is {food}, but must be {limits}")));
            }
            _ => return Err(self.error("food", "an army needs either `count` or `food`".into())),
        };
        let start = match (text.start, &text.to) {
            (StartText::Hole, None) => Start::Hole,
            (StartText::Disc, None) => Start::Disc,
            (StartText::Line, Some(to)) => Start::Line { to: self.point("to", to, half_size)? },
            (StartText::Line, None) => return Err(self.error("start", "a line needs `to`, its other end".into())),
            (_, Some(_)) => return Err(self.error("to", "only a line has `to`. Did you mean `toward`?".into())),
        };
        let health = text.health.map(|health| self.whole("health", health, u16::MAX.into())).transpose()?;
        Ok(ArmyPlan {
            team: TeamId(self.whole("team", text.team, u8::MAX.into())? as u8),
            caste,
            size,
            start,
            at: self.point("at", &text.at, half_size)?,
            toward: text.toward.as_ref().map(|goal| self.point("toward", goal, half_size)).transpose()?,
            health: health.map(|health| health as u16),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_that_may_mean_thousands_is_read_with_a_warning() {
        let army = |size: &str| format!("[[army]]\nteam = 1\ncaste = 'soldier'\n{size}\nstart = 'hole'\nat = [0, 0]\n");
        let text = format!("seconds = 1.000\nsize = [90, 40]\n{}{}", army("count = 2.000"), army("food = 12.500"));
        let file = TextFile::from_text("mine.toml", &text);
        let sizes: Vec<ArmySize> = Scenario::from_file(&file).unwrap().armies.iter().map(|army| army.size).collect();
        assert_eq!(sizes, [ArmySize::Count(2), ArmySize::Food(12)]);
        let [count, food] = &file.warnings()[..] else { panic!("{:?}", file.warnings()) };
        assert!(count.to_string().contains("line 6: `count` is 2.000, which is read as 2."), "{count}");
        assert!(food.to_string().contains("line 12: `food`") && food.cause.contains("12500"), "{food}");
    }
}
