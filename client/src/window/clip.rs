//! `antfront clip`.

use std::io::Write;
use std::path::Path;
use std::sync::mpsc;

use antfront_gui::field::{self, Clip, ClipPlan, Film, Filmed};
use antfront_sim::TICKS_PER_SECOND;
use antfront_sim::clock::Clock;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use serde_json::json;

use super::display;
use crate::failure::Failure;
use crate::launch::ClipArgs;
use crate::tools::{input, output};

/// So much is played before the first frame, for the trails and the dead.
const RUN_UP_TICKS: u32 = 20 * TICKS_PER_SECOND;

pub fn run(args: ClipArgs) -> Result<(), Failure> {
    let replay = input::open_replay(&args.file)?;
    let from_tick = input::moment(&args.file, args.at, &replay)?.unwrap_or(0).max(replay.first_tick());
    if !args.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif")) {
        return Err(Failure::input(format!("--out {}: a clip is a GIF, so end its name in .gif", args.out.display())));
    }
    // Made first, so that a wrong folder is known at once. It takes the place of an old file only once it is whole.
    let unwritable = |error: std::io::Error| Failure::input(format!("cannot write {}: {error}", args.out.display()));
    let folder = args.out.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let open = |path: &Path| std::fs::File::create_new(path);
    let mut draft = tempfile::Builder::new().make_in(folder, open).map_err(unwritable)?;

    let damaged = |cause: &dyn std::fmt::Display| Failure::job(format!("{}: {cause}", args.file.display()));
    let mut cursor = replay.cursor().map_err(|fault| damaged(&fault))?;
    cursor.seek(from_tick.saturating_sub(RUN_UP_TICKS)).map_err(|fault| damaged(&fault))?;
    let view = args.view.map(|[x, y, across]| (Vec2::new(x, y), across));
    let plan = ClipPlan { from_tick, seconds: args.seconds, width: args.width, view };
    let (clip, adapter) = shoot(Film::new(cursor, plan))?;
    let clip = clip.map_err(|cause| damaged(&cause))?;
    draft.write_all(&clip.gif).map_err(unwritable)?;
    draft.persist(&args.out).map_err(|failed| unwritable(failed.error))?;

    let (frames, bytes, frame_ms) = (clip.frames, clip.gif.len(), clip.frame_time.as_secs_f64() * 1e3);
    if args.json {
        return output::json(
            &json!({ "tick": from_tick, "frames": frames, "bytes": bytes, "frame_ms": frame_ms, "adapter": adapter }),
        );
    }
    let (path, megabytes) = (args.out.display(), bytes as f64 / 1e6);
    output::line(format!("Wrote {path}: {frames} frames from {}, {megabytes:.1} MB", Clock(from_tick)))
}

/// Gives the clip, and the name of what drew it.
fn shoot(film: Film) -> Result<(Result<Clip, String>, String), Failure> {
    let (sender, receiver) = mpsc::channel();
    let hand_over = move |world: &mut World| {
        if let Some(Filmed(clip)) = world.remove_resource() {
            sender.send((clip, world.resource::<RenderAdapterInfo>().name.clone())).ok();
            world.write_message(AppExit::Success);
        }
    };
    display::new_app_with_no_window()?
        .add_plugins(field::studio)
        .insert_resource(film)
        .add_systems(Last, hand_over)
        .run();
    receiver.try_recv().map_err(|_| Failure::job("the clip was stopped before it was finished"))
}
