//! Touches go through the real egui, in frames that take two seconds each.

use bevy::input::touch::TouchPhase::{self, Canceled, Ended, Moved, Started};
use bevy_egui::egui::{Context, Id, RawInput, Rect, Sense, pos2, vec2};

use super::hand::{Hand, Touch, allow_long_presses};

/// Three controls side by side, each 100 points wide. Each slice of `frames` arrives within one frame.
fn what_happens(frames: &[&[(u64, TouchPhase, f32)]]) -> Vec<String> {
    let (ctx, mut hand, mut log) = (Context::default(), Hand::default(), Vec::new());
    allow_long_presses(&ctx, true);
    let place = |index: u8| Rect::from_min_size(pos2(100.0 * f32::from(index), 0.0), vec2(100.0, 100.0));
    for frame in 0..16_usize {
        for &(id, phase, x) in frames.get(frame.wrapping_sub(1)).copied().unwrap_or_default() {
            hand.add(Touch { id, phase, at: pos2(x, 50.0) });
        }
        let input = hand.next_frame(place(2));
        log.extend(input.gestures.other_taps.iter().map(|tap| format!("other tap at {}", tap.x)));
        log.extend(input.gestures.pinches.iter().map(|pinch| format!("pinch by {}", pinch.factor)));
        let raw = RawInput { events: input.events, time: Some(2.0 * frame as f64), ..RawInput::default() };
        let mut output = ctx.run_ui(raw, |ui| {
            for (index, name) in (0..).zip(["door", "chamber", "field"]) {
                let response = ui.interact(place(index), Id::new(name), Sense::CLICK | Sense::DRAG);
                log.extend(response.clicked().then(|| format!("tap {name}")));
                let dropped = response.drag_stopped() && !input.gestures.cancelled;
                let at = ui.input(|input| input.pointer.interact_pos()).filter(|_| dropped);
                log.extend(at.map(|at| format!("drag {name} to {}", at.x)));
            }
        });
        output.textures_delta.clear();
    }
    log
}

#[test]
fn taps_and_a_drag_within_one_frame_all_count_in_order() {
    let frame = [
        (1, Started, 50.0),
        (1, Ended, 50.0),
        (2, Started, 150.0),
        (2, Ended, 250.0),
        (3, Started, 98.0),
        (3, Ended, 104.0),
    ];
    assert_eq!(what_happens(&[&frame]), ["tap door", "drag chamber to 250", "tap door"]);
}

#[test]
fn a_finger_that_rests_keeps_its_drag_and_its_tap() {
    let (down, rest) = (&[(1, Started, 150.0)][..], &[][..]);
    assert_eq!(what_happens(&[down, rest, rest, &[(1, Moved, 200.0), (1, Ended, 250.0)]]), ["drag chamber to 250"]);
    assert_eq!(what_happens(&[down, rest, rest, &[(1, Ended, 150.0)]]), ["tap chamber"]);
}

#[test]
fn a_pinch_taps_nothing() {
    let frame =
        [(1, Started, 220.0), (2, Started, 250.0), (2, Moved, 280.0), (1, Canceled, 220.0), (2, Canceled, 280.0)];
    assert_eq!(what_happens(&[&frame]), ["pinch by 2"]);
    assert_eq!(what_happens(&[&frame[..1], &frame[1..]]), ["pinch by 2"]);
}

#[test]
fn the_other_thumb_taps_while_one_is_down() {
    let frames = [&[(1, Started, 250.0)][..], &[(2, Started, 50.0), (2, Ended, 50.0)], &[(1, Ended, 210.0)]];
    assert_eq!(what_happens(&frames), ["other tap at 50", "drag field to 210"]);
}

#[test]
fn a_touch_that_the_system_takes_away_does_nothing() {
    assert!(what_happens(&[&[(1, Started, 50.0), (1, Canceled, 50.0)]]).is_empty());
    assert!(what_happens(&[&[(1, Started, 150.0), (1, Moved, 250.0), (1, Canceled, 250.0)]]).is_empty());
}
