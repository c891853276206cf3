//! What `?probe` offers a script beside the game: the simulation alone, to check its hashes and to time it.

use antfront_format::replay::Replay;
use antfront_sim::{Caste, TickInputs, scenario};
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_time::Instant;

/// As in `antfront bench`, whose figure this is compared with.
const WARM_UP_TICKS: u32 = 60;

/// Plays a replay through. Gives JSON with its last tick and hash, as `antfront verify` does.
#[wasm_bindgen]
pub fn verify(replay: &[u8]) -> Result<String, JsError> {
    let world = Replay::read(replay)?.play(|_| {})?;
    Ok(json!({ "ticks": world.tick(), "hash": world.hash().to_string() }).to_string())
}

/// Times a field of fighting soldiers. Gives JSON, as `antfront bench` does.
#[wasm_bindgen]
pub fn melee(ants: u32, ticks: u32) -> String {
    let mut world = scenario::melee(ants.clamp(2, scenario::MAX_LOAD_ANTS), &[Caste::Soldier]);
    let mut time = |ticks| {
        let start = Instant::now();
        for _ in 0..ticks {
            world.step(&TickInputs::default());
        }
        start.elapsed()
    };
    time(WARM_UP_TICKS);
    let ns_per_ant_tick = time(ticks).as_secs_f64() * 1e9 / f64::from(ants) / f64::from(ticks);
    json!({ "ns_per_ant_tick": ns_per_ant_tick, "hash": world.hash().to_string() }).to_string()
}
