//! Reads the value of a flag or of its variable in the same way as a file's.

use std::io::{self, Write};

use antfront_sim::text_file;

use super::unquoted::unquoted;

pub(super) fn whole<T: TryFrom<i128>>(key: &'static str) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        let number = text_file::whole(unquoted(text));
        // The parser of flags has no way to hand a warning on.
        if let Some(warning) = number.as_ref().and_then(|_| text_file::whole_warning(key, unquoted(text))) {
            writeln!(io::stderr(), "warning: {warning}").ok();
        }
        let max = u64::MAX >> (64 - 8 * size_of::<T>());
        number.ok_or_else(|| format!("{} must be a whole number from 0 to {max}", flag_or_variable(key)))
    }
}

pub(super) fn decimal(key: &'static str) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text_file::decimal(unquoted(text))
            .ok_or_else(|| format!("{} must be a number such as 2 or 2.5", flag_or_variable(key)))
    }
}

pub(super) fn boolean(key: &'static str) -> impl Fn(&str) -> Result<bool, String> + Clone {
    move |text| match unquoted(text) {
        "y" | "Y" | "t" | "T" => Ok(true),
        "n" | "N" | "f" | "F" => Ok(false),
        word => text_file::boolean(word).ok_or_else(|| format!("{} must be true or false", flag_or_variable(key))),
    }
}

pub(super) fn flag_or_variable(key: &str) -> String {
    format!("--{} (or ANTFRONT_{})", key.replace('_', "-"), key.to_uppercase())
}
