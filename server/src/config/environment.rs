//! The environment, as people's scripts and tools really deliver it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::paths;
use super::unquoted::unquoted;

const PREFIX: &str = "ANTFRONT_";
const PASSWORD: &str = "ANTFRONT_PASSWORD";
const PATHS: [&str; 4] = ["ANTFRONT_CONFIG", "ANTFRONT_DATA_DIR", "ANTFRONT_HOME", "ANTFRONT_RULES"];
const LISTS: [&str; 2] = ["ANTFRONT_BOTS", "ANTFRONT_TEAMS"];
/// The variables that no flag stands for.
const OTHERS: [&str; 3] = ["ANTFRONT_HOME", "ANTFRONT_LOG", "ANTFRONT_PROBE"];
/// What the scripts that build a server leave set when they start it.
const OF_THE_BUILD: [&str; 2] = ["ANTFRONT_PAGE_TARGET", "ANTFRONT_WASM_TOOLCHAIN"];

/// Rewrites the game's variables as they were meant. A file of variables often leaves quotes, spaces or a carriage
/// return in a value.
///
/// # Safety
///
/// No other thread may be running, so call it first in `main`.
#[allow(unsafe_code, reason = "the libraries that need this read the environment themselves")]
pub unsafe fn tidy_environment() {
    for (name, value) in variables().filter(|(name, _)| name.starts_with(PREFIX) && !name.contains('=')) {
        // SAFETY: the caller has only this thread.
        unsafe { env::set_var(&name, tidy(&name, &value)) };
    }
    // The game speaks HTTP only to the router. The library for that obeys `http_proxy`, and has no option not to.
    if variables().any(|(name, _)| ["http_proxy", "all_proxy"].iter().any(|proxy| name.eq_ignore_ascii_case(proxy))) {
        // SAFETY: as above.
        unsafe { env::set_var("no_proxy", "*") };
    }
}

fn variables() -> impl Iterator<Item = (String, OsString)> {
    env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value)))
}

fn tidy(name: &str, value: &OsStr) -> OsString {
    let Some(text) = value.to_str() else { return value.into() };
    match name {
        _ if unquoted(text).is_empty() => OsString::new(),
        // Quotes and spaces may be part of a password, but nobody can type the end of a line.
        PASSWORD => text.trim_end_matches(['\r', '\n']).into(),
        // What cannot be mended here is warned of when the settings are read.
        _ if PATHS.contains(&name) => {
            paths::read(Path::new(text), Path::new(""), &mut Vec::new()).unwrap_or_default().into()
        }
        _ if LISTS.contains(&name) => {
            let items = unquoted(text).trim_matches(['[', ']']).split([',', ';']).map(unquoted);
            items.filter(|item| !item.is_empty()).collect::<Vec<_>>().join(",").into()
        }
        _ => unquoted(text).into(),
    }
}

/// A warning for each variable that looks like a setting and is not one. `known` has the flags' variables, and
/// `file_keys` every key of a configuration file.
pub(super) fn unknown_variables(known: &[String], file_keys: &[String]) -> Vec<String> {
    let known: Vec<_> = known.iter().map(String::as_str).chain(OTHERS).collect();
    let unknown = variables().filter(|(name, value)| {
        let is_known = known.contains(&name.as_str()) || OF_THE_BUILD.contains(&name.as_str());
        !is_known && !value.is_empty() && !is_from_kubernetes(name, &value.to_string_lossy())
    });
    let warnings = unknown.filter_map(|(name, _)| {
        let advice = advice_for(&name.to_uppercase().replace('-', "_"), &known, file_keys)?;
        Some(format!("the variable {name:?} is not a setting, and is ignored. {advice}"))
    });
    warnings.collect()
}

/// None for a variable that is some other program's.
fn advice_for(name: &str, known: &[&str], file_keys: &[String]) -> Option<String> {
    let Some((_, setting)) = name.split_once(PREFIX) else {
        return closest(name, known.iter().copied()).map(|meant| format!("Did you mean {meant}?"));
    };
    let key = setting.trim().trim_start_matches("LIMITS_").trim_start_matches('_').to_lowercase();
    let settings = known.iter().map(|known| known.trim_start_matches(PREFIX));
    let meant = match key.as_str() {
        "port" | "host" | "address" | "bind" => Some("LISTEN"),
        _ if file_keys.contains(&key) && !settings.clone().any(|known| known.eq_ignore_ascii_case(&key)) => {
            return Some(format!("Set `{key}` in the configuration file"));
        }
        _ => settings.clone().find(|known| setting.contains(known)).or_else(|| closest(setting, settings)),
    };
    Some(meant.map_or("--help lists the variables".into(), |meant| format!("Did you mean {PREFIX}{meant}?")))
}

fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let slips = |known: &&str| strsim::damerau_levenshtein(name, known);
    known.min_by_key(slips).filter(|known| slips(known) <= 2)
}

/// For a service called `antfront` or `antfront-…`, Kubernetes sets `…_SERVICE_HOST`, `…_SERVICE_PORT`,
/// `…_PORT=udp://…` and `…_PORT_26870_UDP…` in every pod.
fn is_from_kubernetes(name: &str, value: &str) -> bool {
    let names_a_port = name.split("_PORT_").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_address = name.ends_with("_PORT") && value.contains("://");
    name.ends_with("_SERVICE_HOST") || name.contains("_SERVICE_PORT") || names_a_port || is_address
}

/// A warning for a password that has gone missing, or that holds something left by the script that passed it on.
pub(super) fn odd_password(password: Option<&str>) -> Option<String> {
    let Some(password) = password else {
        let is_empty = env::var_os(PASSWORD).is_some_and(|value| value.is_empty());
        return is_empty.then(|| format!("{PASSWORD} is empty, so no password is asked for"));
    };
    let oddity = if password.trim() != password {
        "begins or ends with a space or a line break"
    } else if unquoted(password) != password {
        "is in quotes"
    } else if password.starts_with("${") || password.starts_with("$(") {
        "looks like a variable that was not filled in"
    } else if password.contains(" #") {
        "seems to end in a comment"
    } else {
        return None;
    };
    Some(format!("the password {oddity}. It is used as it is, so players must type all of it"))
}
