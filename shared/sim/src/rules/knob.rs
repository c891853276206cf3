//! One number of the balance table with its name and limits, for files and for the lab's sliders.

use std::ops::RangeInclusive;

use crate::Decimal;

pub struct Knob<'a> {
    pub name: &'static str,
    pub min: f64,
    pub max: f64,
    number: Number<'a>,
}

pub(super) enum Number<'a> {
    Whole(&'a mut u32),
    Decimal(&'a mut Decimal),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{key}` is {value}, but must be a {kind} from {min} to {max}")]
pub struct RuleError {
    pub key: String,
    value: f64,
    kind: &'static str,
    min: f64,
    max: f64,
}

impl<'a> Knob<'a> {
    pub(super) fn new(name: &'static str, number: impl Into<Number<'a>>, limits: RangeInclusive<f64>) -> Self {
        Self { name, min: *limits.start(), max: *limits.end(), number: number.into() }
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.number, Number::Whole(_))
    }

    pub fn get(&self) -> f64 {
        match &self.number {
            Number::Whole(number) => f64::from(**number),
            Number::Decimal(number) => number.to_f64(),
        }
    }

    /// Takes the nearest value that is allowed.
    pub fn set(&mut self, value: f64) {
        let value = value.max(self.min).min(self.max);
        match &mut self.number {
            Number::Whole(number) => **number = value.round() as u32,
            Number::Decimal(number) => **number = Decimal::from_f64(value),
        }
    }

    pub(super) fn key(&self, table: &str) -> String {
        if table.is_empty() { self.name.into() } else { format!("{table}.{}", self.name) }
    }

    pub(super) fn check(&self, table: &str, value: f64) -> Result<(), RuleError> {
        if (self.min..=self.max).contains(&value) && (!self.is_whole() || value.fract() == 0.0) {
            return Ok(());
        }
        let kind = if self.is_whole() { "whole number" } else { "number" };
        Err(RuleError { key: self.key(table), value, kind, min: self.min, max: self.max })
    }
}

impl<'a> From<&'a mut u32> for Number<'a> {
    fn from(number: &'a mut u32) -> Self {
        Self::Whole(number)
    }
}

impl<'a> From<&'a mut Decimal> for Number<'a> {
    fn from(number: &'a mut Decimal) -> Self {
        Self::Decimal(number)
    }
}

/// Declares a table of numbers with their limits, so that no number can lack them.
macro_rules! table {
    ($table:ident { $($name:ident: $type:ty = $limits:expr,)* } $($other:ident: $other_type:ty)?) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub struct $table {
            $(pub $name: $type,)*
            $(pub $other: $other_type,)?
        }

        impl $table {
            pub fn knobs(&mut self) -> Vec<Knob<'_>> {
                vec![$(Knob::new(stringify!($name), &mut self.$name, $limits)),*]
            }
        }
    };
}
pub(super) use table;
