//! Writes frames as a GIF of a bounded size.

use color_quant::NeuQuant;

pub const FRAMES_PER_SECOND: u32 = 20;
/// Besides the first frame of each shot. Five seconds stay under 10 MB at any width.
const BYTES_PER_SECOND: usize = 1_600_000;
/// A pixel that has changed by less than this, in every channel, is left as it was.
const LEAST_CHANGE: u8 = 5;
const UNCHANGED: u8 = 255;

pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
    /// Each pixel as it was when it was last written. Empty at the start of a shot.
    written: Vec<[u8; 4]>,
    bytes_to_spare: usize,
}

impl Gif {
    pub fn new(size: [u16; 2]) -> Result<Self, gif::EncodingError> {
        let mut encoder = gif::Encoder::new(Vec::new(), size[0], size[1], &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, size, written: Vec::new(), bytes_to_spare: 0 })
    }

    /// The next frame has nothing in common with the last.
    pub fn cut(&mut self) {
        self.written.clear();
    }

    /// A frame that would be too large leaves out its slightest changes.
    pub fn add(&mut self, pixels: &[[u8; 4]]) -> Result<(), gif::EncodingError> {
        self.bytes_to_spare += BYTES_PER_SECOND / FRAMES_PER_SECOND as usize;
        let (is_first, mut least) = (self.written.is_empty(), LEAST_CHANGE);
        self.written.resize(pixels.len(), [0; 4]);
        loop {
            let differs = |(new, old): (&[u8; 4], &[u8; 4])| (0..3).any(|part| new[part].abs_diff(old[part]) > least);
            let changed: Vec<bool> = pixels.iter().zip(&self.written).map(|pair| is_first || differs(pair)).collect();
            let frame = self.encode(pixels, &changed);
            if is_first || frame.buffer.len() <= self.bytes_to_spare || least == u8::MAX {
                self.bytes_to_spare -= if is_first { 0 } else { frame.buffer.len().min(self.bytes_to_spare) };
                let pairs = self.written.iter_mut().zip(pixels).zip(changed);
                pairs.filter(|(_, has_changed)| *has_changed).for_each(|((old, new), _)| *old = *new);
                return self.encoder.write_lzw_pre_encoded_frame(&frame);
            }
            least = least.saturating_mul(2);
        }
    }

    pub fn finish(self) -> Result<Vec<u8>, gif::EncodingError> {
        self.encoder.into_inner()
    }

    /// Its palette is chosen for just the pixels that have changed.
    fn encode(&self, pixels: &[[u8; 4]], changed: &[bool]) -> gif::Frame<'static> {
        let opaque = |&[red, green, blue, _]: &[u8; 4]| [red, green, blue, u8::MAX];
        let new = pixels.iter().zip(changed).filter(|(_, has_changed)| **has_changed).map(|(pixel, _)| opaque(pixel));
        let samples: Vec<[u8; 4]> = new.chain([opaque(&pixels[0])]).collect();
        let one_in = (samples.len() / 12_000).clamp(1, 30) as i32;
        let palette = NeuQuant::new(one_in, UNCHANGED.into(), samples.as_flattened());
        let index =
            |(pixel, &has_changed)| if has_changed { palette.index_of(&opaque(pixel)) as u8 } else { UNCHANGED };
        let mut frame = gif::Frame {
            delay: (100 / FRAMES_PER_SECOND) as u16,
            transparent: Some(UNCHANGED),
            width: self.size[0],
            height: self.size[1],
            palette: Some([palette.color_map_rgb(), vec![0; 3]].concat()),
            buffer: pixels.iter().zip(changed).map(index).collect(),
            ..gif::Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::art::noise::scramble;

    #[test]
    fn a_second_of_pure_noise_keeps_to_its_share_of_ten_megabytes() {
        let mut gif = Gif::new([400, 300]).unwrap();
        for frame in 0..FRAMES_PER_SECOND {
            gif.add(&Vec::from_iter((0..120_000).map(|pixel| scramble(pixel + (frame << 20)).to_le_bytes()))).unwrap();
        }
        let bytes = gif.finish().unwrap();
        assert!((1_000_000..1_900_000).contains(&bytes.len()), "{}", bytes.len());
        let frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter();
        assert_eq!(frames.map(|frame| frame.unwrap().delay).sum::<u16>(), 100);
    }
}
