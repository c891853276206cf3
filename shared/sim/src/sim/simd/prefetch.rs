//! Asks memory early for what will be needed. It is a hint, and changes no result.

const CACHE_LINE: usize = 64;

/// The items may lie past the slice's end. Only x86 has a stable instruction for this.
#[inline(always)]
pub(in crate::sim) fn prefetch<T>(items: &[T], index: usize, count: usize) {
    let item = items.as_ptr().wrapping_add(index).cast::<i8>();
    (0..count * size_of::<T>()).step_by(CACHE_LINE).for_each(|byte| fetch_line(item.wrapping_add(byte)));
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn fetch_line(byte: *const i8) {
    fearless_simd::kernel!(
        #[inline(always)]
        fn fetch(_sse2: Sse2, byte: *const i8) {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(byte);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fetch(sse2, byte);
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn fetch_line(_: *const i8) {}
