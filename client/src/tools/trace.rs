//! Every ant's place and state, as CSV.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use antfront_sim::{Ant, World};

use super::output::{cannot_write, create_file};
use crate::failure::Failure;

pub struct Trace {
    path: PathBuf,
    out: BufWriter<File>,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let mut trace = Self { path: path.into(), out: BufWriter::new(create_file(path)?) };
        writeln!(trace.out, "tick,id,army,x,y,state").map_err(|error| cannot_write(path, &error))?;
        Ok(trace)
    }

    pub fn write_frame(&mut self, world: &World) -> Result<(), Failure> {
        let mut ants: Vec<&Ant> = world.ants().iter().collect();
        ants.sort_unstable_by_key(|ant| ant.id);
        let written = ants.iter().try_for_each(|ant| {
            let (x, y): (f64, f64) = (ant.at.x.to_num(), ant.at.y.to_num());
            writeln!(self.out, "{},{},{},{x:.3},{y:.3},{}", world.tick(), ant.id, ant.colony.number(), ant.state.name())
        });
        written.map_err(|error| cannot_write(&self.path, &error))
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.out.flush().map_err(|error| cannot_write(&self.path, &error))
    }
}
