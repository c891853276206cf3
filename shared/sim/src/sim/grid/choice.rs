//! Picks the plain kernels or the vector ones. The results are the same.

use fearless_simd::{Level, Simd};

use super::kernel::{Look, Seen, Touch, Touched};
use super::{Grid, plain, vector};

const VECTOR_NAME: &str = if cfg!(target_arch = "x86_64") {
    "avx2"
} else if cfg!(target_arch = "aarch64") {
    "neon"
} else {
    "simd128"
};

/// Which code searches for neighbours.
#[derive(Clone, Copy, Debug)]
pub struct Kernels(Choice);

#[derive(Clone, Copy, Debug)]
enum Choice {
    Plain,
    /// The vector code if this CPU has the instructions, and otherwise the plain.
    Best(Level),
    #[cfg(all(test, target_arch = "x86_64"))]
    Sse2(fearless_simd::Sse2),
}

impl Kernels {
    pub const PLAIN: Self = Self(Choice::Plain);

    /// The fastest that this CPU runs.
    pub fn best() -> Self {
        Self(Choice::Best(Level::new()))
    }

    /// The vector code on instructions that every CPU of this family has, so that it is tested on all of them.
    #[cfg(test)]
    pub(crate) fn baseline() -> Self {
        #[cfg(target_arch = "x86_64")]
        return Self(Choice::Sse2(Level::new().as_sse2().expect("SSE2 is part of x86-64")));
        #[cfg(not(target_arch = "x86_64"))]
        Self::best()
    }

    pub fn name(self) -> &'static str {
        self.vector().map_or("scalar", |_| VECTOR_NAME)
    }

    /// None if this CPU lacks the instructions.
    fn vector(self) -> Option<impl Simd> {
        let Choice::Best(level) = self.0 else { return None };
        #[cfg(target_arch = "x86_64")]
        return level.as_avx2();
        #[cfg(target_arch = "aarch64")]
        return level.as_neon();
        // A browser cannot be asked at run time, so the page is built with `-C target-feature=+simd128`.
        #[cfg(target_feature = "simd128")]
        return level.as_wasm_simd128();
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
        Some(level).and(None::<fearless_simd::Fallback>)
    }

    /// The askers come in the order of their slots.
    pub(in crate::sim) fn look(self, grid: &Grid, looks: &[Look], answers: &mut [Seen]) {
        #[cfg(all(test, target_arch = "x86_64"))]
        if let Choice::Sse2(simd) = self.0 {
            return vector::look(simd, grid, looks, answers);
        }
        match self.vector() {
            Some(simd) => vector::look(simd, grid, looks, answers),
            None => plain::look(grid, looks, answers),
        }
    }

    /// The askers come in the order of their slots.
    pub(in crate::sim) fn touch(self, grid: &Grid, touches: &[Touch], answers: &mut [Touched]) {
        #[cfg(all(test, target_arch = "x86_64"))]
        if let Choice::Sse2(simd) = self.0 {
            return vector::touch(simd, grid, touches, answers);
        }
        match self.vector() {
            Some(simd) => vector::touch(simd, grid, touches, answers),
            None => plain::touch(grid, touches, answers),
        }
    }
}
