//! Vector instructions. The plain code states each rule, and the hottest have a second form here and there that gives
//! the same bits. That form is written once, for any width, and is all safe code.

mod prefetch;
mod stance;
mod words;

use fearless_simd::{Level, Simd};

pub(super) use self::prefetch::prefetch;
pub(super) use self::stance::Stances;
pub(super) use self::words::{Words, select};

/// Which instructions a tick uses.
#[derive(Clone, Copy, Debug)]
pub struct Kernels(Choice);

#[derive(Clone, Copy, Debug)]
enum Choice {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// Every CPU of the family has it, so the vector code is tested on all of them.
    #[cfg(all(test, target_arch = "x86_64"))]
    Sse2(fearless_simd::Sse2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    /// A browser cannot be asked at run time, so the page is built with `-C target-feature=+simd128`.
    #[cfg(target_feature = "simd128")]
    Simd128(fearless_simd::WasmSimd128),
}

impl Kernels {
    pub const PLAIN: Self = Self(Choice::Plain);

    /// Those that this CPU runs, the fastest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let _level = Level::new();
        let choices = [
            #[cfg(target_arch = "x86_64")]
            _level.as_avx512().map(Choice::Avx512),
            #[cfg(target_arch = "x86_64")]
            _level.as_avx2().map(Choice::Avx2),
            #[cfg(all(test, target_arch = "x86_64"))]
            _level.as_sse2().map(Choice::Sse2),
            #[cfg(target_arch = "aarch64")]
            _level.as_neon().map(Choice::Neon),
            #[cfg(target_feature = "simd128")]
            _level.as_wasm_simd128().map(Choice::Simd128),
            Some(Choice::Plain),
        ];
        choices.into_iter().flatten().map(Self)
    }

    pub fn best() -> Self {
        Self::all().next().unwrap_or(Self::PLAIN)
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Choice::Plain => "scalar",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            #[cfg(all(test, target_arch = "x86_64"))]
            Choice::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(_) => "neon",
            #[cfg(target_feature = "simd128")]
            Choice::Simd128(_) => "simd128",
        }
    }
}

/// Work that can be done in vectors of any width.
pub(super) trait InLanes {
    type Output;

    /// Must be `#[inline(always)]`, with all that it calls: only so does it get the CPU's features.
    fn run<S: Simd, V: Words<S>>(self, simd: S) -> Self::Output;
}

impl Kernels {
    /// None if the choice is the plain code.
    #[inline(always)]
    pub(super) fn run<W: InLanes>(self, work: W) -> Option<W::Output> {
        match self.0 {
            Choice::Plain => None,
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(simd) => Some(run_with::<_, fearless_simd::i32x16<_>, W>(simd, work)),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(simd) => Some(run_with::<_, fearless_simd::i32x8<_>, W>(simd, work)),
            #[cfg(all(test, target_arch = "x86_64"))]
            Choice::Sse2(simd) => Some(run_with::<_, fearless_simd::i32x8<_>, W>(simd, work)),
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(simd) => Some(run_with::<_, fearless_simd::i32x8<_>, W>(simd, work)),
            #[cfg(target_feature = "simd128")]
            Choice::Simd128(simd) => Some(run_with::<_, fearless_simd::i32x8<_>, W>(simd, work)),
        }
    }
}

#[inline(always)]
fn run_with<S: Simd, V: Words<S>, W: InLanes>(simd: S, work: W) -> W::Output {
    simd.vectorize(
        #[inline(always)]
        || work.run::<S, V>(simd),
    )
}
