//! Each colony's figures over time, for a spreadsheet.

use std::fs::File;
use std::path::Path;

use antfront_client_core::story::Sample;
use antfront_format::replay::{Fault, Replay};
use antfront_sim::{Caste, Figures, TICKS_PER_SECOND};

use crate::failure::Failure;
use crate::tools::output;

/// Writes a row a second for each colony, as far as the replay is sound. Gives the fault that stopped it, if one did.
pub(super) fn write(replay: &Replay, path: &Path) -> Result<Option<Fault>, Failure> {
    let file = output::create_file(path)?;
    let progress = output::progress((replay.last_tick() - replay.first_tick()).into(), "ticks");
    let mut samples = Vec::new();
    let played = replay.play(|world| {
        progress.inc(1);
        let tick = world.tick();
        if tick.is_multiple_of(TICKS_PER_SECOND) || tick == replay.first_tick() || tick == replay.last_tick() {
            samples.push(Sample::of(world));
        }
    });
    progress.finish_and_clear();
    write_rows(file, replay, &samples).map_err(|error| output::cannot_write(path, &error))?;
    Ok(played.err())
}

fn write_rows(file: File, replay: &Replay, samples: &[Sample]) -> csv::Result<()> {
    let mut table = csv::Writer::from_writer(file);
    let titles = ["tick", "seconds", "colony", "team", "name"].into_iter().chain(Caste::ALL.map(Caste::name));
    table.write_record(titles.chain(COLUMNS.map(|(title, _)| title)))?;
    let header = replay.header();
    for Sample { tick, colonies, .. } in samples {
        for (index, figures) in colonies.iter().enumerate() {
            let place = [*tick, tick / TICKS_PER_SECOND, index as u32 + 1, header.setup.teams[index].0.into()];
            let counts = Caste::ALL.map(|caste| figures.ants[caste]).into_iter();
            let counts = counts.chain(COLUMNS.map(|(_, figure)| figure(figures))).map(|count| count.to_string());
            let name = escape_formulas(&header.players[index].name);
            table.write_record(place.map(|number| number.to_string()).into_iter().chain([name]).chain(counts))?;
        }
    }
    Ok(table.flush()?)
}

type Column = (&'static str, fn(&Figures) -> u32);

const COLUMNS: [Column; 9] = [
    ("out", |figures| figures.out),
    ("eggs", |figures| figures.eggs),
    ("harvest", |figures| figures.harvest),
    ("income", |figures| figures.income),
    ("upkeep", |figures| figures.upkeep),
    ("queen_health", |figures| figures.queen_health),
    ("hatched", |figures| figures.hatched),
    ("lost", |figures| figures.lost),
    ("kills", |figures| figures.kills),
];

/// Puts `'` before a formula's first sign wherever a spreadsheet could start a cell: many split at `;`.
fn escape_formulas(name: &str) -> String {
    let mut safe = String::new();
    let mut at_cell_start = true;
    for c in name.chars() {
        if at_cell_start && "=+-@＝＋－＠".contains(c) {
            safe.push('\'');
        }
        at_cell_start = matches!(c, ',' | ';') || (at_cell_start && (c.is_whitespace() || c == '"'));
        safe.push(c);
    }
    safe
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_part_of_a_name_can_start_a_formula() {
        let names = ["=1+1", " @x", "a;\"+b", "Anne-Zoë"].map(super::escape_formulas);
        assert_eq!(names, ["'=1+1", " '@x", "a;\"'+b", "Anne-Zoë"]);
    }
}
