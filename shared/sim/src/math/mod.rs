//! Fixed-point lengths, points and angles. Rounding is the same on both sides of zero: flooring would drift every
//! ant to the south-west.

mod angle;
mod decimal;
mod point;

pub use angle::Angle;
pub use decimal::Decimal;
pub(crate) use point::Offset;
pub use point::Point;

/// A length in `u`, the body length of a soldier.
pub type Length = fixed::types::I22F10;

/// One `u`, in the bits of a [`Length`]. The hot loops work on these bits.
pub(crate) const U: i32 = 1 << Length::FRAC_NBITS;

/// `value / 2^bits`, with halves rounded away from zero.
#[inline(always)]
pub(crate) const fn round_shift(value: i64, bits: u32) -> i64 {
    (value + (1 << (bits - 1)) + (value >> 63)) >> bits
}

#[inline(always)]
pub(crate) const fn squared(length: i32) -> i64 {
    length as i64 * length as i64
}
