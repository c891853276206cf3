//! What kind of place a map is: its soil, what grows there, and what lies about.

use antfront_sim::{Map, codec};
use bevy::math::Vec3;

use crate::field::art::{Prop, rgb};

pub struct Biome {
    map: &'static str,
    /// Dark and light.
    pub soil: [Vec3; 2],
    /// Of a worn path.
    pub trodden: Vec3,
    /// Dry and lush.
    pub moss: [Vec3; 2],
    pub stone: Vec3,
    /// Added to the growth of moss, which covers about half of the ground at 0.
    pub growth: f32,
    /// How rough the soil is up close, from 0 to 1.
    pub grit: f32,
    pub relief: Relief,
    /// How deep the shade of a canopy is, from 0 to 1.
    pub canopy: f32,
    /// What closes the map in, with the colour that it is washed in.
    pub border: (&'static [Prop], Vec3),
    pub on_soil: &'static [Strewn],
    pub on_moss: &'static [Strewn],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relief {
    Lumps,
    /// Left by the wind.
    Ripples,
    /// Of dried mud.
    Cracks,
    /// Of bedrock.
    Ledges,
}

pub struct Strewn {
    /// Of the places that are tried.
    pub percent: f32,
    pub props: &'static [Prop],
    /// The least and the greatest half length, in u.
    pub size: [f32; 2],
    /// With none, it keeps its own.
    pub colours: &'static [Vec3],
}

const fn strewn(percent: f32, props: &'static [Prop], size: [f32; 2], colours: &'static [Vec3]) -> Strewn {
    Strewn { percent, props, size, colours }
}

const TUFTS: &[Prop] = &[Prop::Tuft, Prop::ThinTuft];
const LEAVES: &[Prop] = &[Prop::BeechLeaf, Prop::OakLeaf, Prop::WillowLeaf];
const STONES: &[Prop] = &[Prop::Pebble, Prop::Flint];
const WEEDS: &[Prop] = &[Prop::Rosette, Prop::Rosette, Prop::Tuft];
const BOULDERS: &[Prop] = &[Prop::Boulder, Prop::MossyBoulder];
const AUTUMN: &[Vec3] = &[rgb(0x8c5c34), rgb(0x70543a), rgb(0x857240), rgb(0x7c442a)];
const STRAW: &[Vec3] = &[rgb(0xa89c68), rgb(0x8c9060)];
const PETALS: &[Vec3] = &[rgb(0xd8d4c8), rgb(0xd8d4c8), rgb(0xa094cc)];

#[rustfmt::skip]
const BIOMES: [Biome; 7] = [
    Biome {
        map: "meadow", soil: [rgb(0x54422f), rgb(0x6e5a40)], trodden: rgb(0x8a7456), moss: [rgb(0x566430), rgb(0x3c5a2e)],
        stone: rgb(0x8e8a80), growth: 0.0, grit: 0.75, relief: Relief::Lumps, canopy: 0.2, border: (WEEDS, rgb(0x3c7434)),
        on_soil: &[strewn(12.0, STONES, [0.25, 0.7], &[rgb(0x7c6c5c)]), strewn(1.6, LEAVES, [2.2, 4.4], AUTUMN),
            strewn(0.8, &[Prop::Twig], [2.5, 5.5], &[]), strewn(2.0, TUFTS, [1.1, 2.0], &[])],
        on_moss: &[strewn(11.0, TUFTS, [1.6, 3.8], &[]), strewn(7.0, &[Prop::Clover], [1.3, 2.3], &[]),
            strewn(6.0, &[Prop::Flower], [0.55, 0.95], PETALS)],
    },
    Biome {
        map: "passes", soil: [rgb(0x4e4e52), rgb(0x6c6a68)], trodden: rgb(0x85807a), moss: [rgb(0x626850), rgb(0x46584a)],
        stone: rgb(0x8c9098), growth: -0.14, grit: 0.9, relief: Relief::Ledges, canopy: 0.1, border: (BOULDERS, rgb(0x80848c)),
        on_soil: &[strewn(26.0, STONES, [0.3, 1.1], &[rgb(0x74767c), rgb(0x5c5e64)]), strewn(1.0, TUFTS, [1.0, 1.8], STRAW)],
        on_moss: &[strewn(8.0, TUFTS, [1.2, 2.6], &[rgb(0x64745c)]), strewn(5.0, &[Prop::Flower], [0.4, 0.6], &[rgb(0x8c6c9c)])],
    },
    Biome {
        map: "pond", soil: [rgb(0x3e3c2c), rgb(0x565038)], trodden: rgb(0x70664a), moss: [rgb(0x3e5c3c), rgb(0x2a5040)],
        stone: rgb(0x748078), growth: 0.07, grit: 0.45, relief: Relief::Lumps, canopy: 0.25, border: (TUFTS, rgb(0x3c7460)),
        on_soil: &[strewn(1.2, &[Prop::Snail], [0.9, 1.5], &[]), strewn(3.0, &[Prop::WillowLeaf], [2.6, 4.6], &[rgb(0x6c7444)])],
        on_moss: &[strewn(12.0, &[Prop::ThinTuft], [2.6, 5.5], &[rgb(0x4c7c58), rgb(0x68844c)]), strewn(0.8, &[Prop::Snail], [0.9, 1.5], &[])],
    },
    Biome {
        map: "pasture", soil: [rgb(0x5c5234), rgb(0x706440)], trodden: rgb(0x887850), moss: [rgb(0x607834), rgb(0x4a6c30)],
        stone: rgb(0x9c988c), growth: 0.26, grit: 0.6, relief: Relief::Lumps, canopy: 0.08, border: (TUFTS, rgb(0x64943c)),
        on_soil: &[strewn(4.0, TUFTS, [1.1, 2.0], STRAW)],
        on_moss: &[strewn(13.0, &[Prop::Clover], [1.3, 2.6], &[]), strewn(7.0, TUFTS, [1.6, 3.4], &[]),
            strewn(5.0, &[Prop::Flower], [0.6, 1.0], &[rgb(0xd8d4c8)])],
    },
    Biome {
        map: "thicket", soil: [rgb(0x3e2e24), rgb(0x54402c)], trodden: rgb(0x745c44), moss: [rgb(0x40482a), rgb(0x2c4428)],
        stone: rgb(0x6c7060), growth: -0.08, grit: 0.8, relief: Relief::Lumps, canopy: 0.55, border: (WEEDS, rgb(0x2c5430)),
        on_soil: &[strewn(17.0, LEAVES, [2.4, 5.2], &[rgb(0x64442c), rgb(0x54402c), rgb(0x6c5430), rgb(0x603824)]),
            strewn(3.5, &[Prop::Twig], [3.0, 7.5], &[]), strewn(0.7, &[Prop::Toadstool], [1.0, 2.2], &[])],
        on_moss: &[strewn(5.0, LEAVES, [2.4, 4.6], AUTUMN), strewn(2.5, &[Prop::Toadstool], [1.0, 2.4], &[])],
    },
    Biome {
        map: "gully", soil: [rgb(0x6c4634), rgb(0x845a40)], trodden: rgb(0x987458), moss: [rgb(0x70683c), rgb(0x5c6038)],
        stone: rgb(0xb8a48c), growth: -0.22, grit: 0.5, relief: Relief::Cracks, canopy: 0.1, border: (BOULDERS, rgb(0x94604a)),
        on_soil: &[strewn(9.0, STONES, [0.3, 1.0], &[rgb(0x885c48), rgb(0x987868)]), strewn(0.8, &[Prop::Twig], [2.5, 6.0], &[rgb(0xa09480)])],
        on_moss: &[strewn(12.0, TUFTS, [1.4, 3.0], STRAW)],
    },
    Biome {
        map: "dunes", soil: [rgb(0x8c7a58), rgb(0x9e8c68)], trodden: rgb(0x80704f), moss: [rgb(0x84805a), rgb(0x707a56)],
        stone: rgb(0xb0a48c), growth: -0.24, grit: 0.3, relief: Relief::Ripples, canopy: 0.05, border: (TUFTS, rgb(0xa8a870)),
        on_soil: &[strewn(0.7, &[Prop::Snail], [0.6, 1.2], &[rgb(0xd0c8b4)]), strewn(2.0, STONES, [0.2, 0.5], &[rgb(0xa09480)]),
            strewn(0.3, &[Prop::Twig], [3.0, 6.5], &[rgb(0xb0a898)])],
        on_moss: &[strewn(14.0, &[Prop::ThinTuft], [2.2, 5.0], STRAW)],
    },
];

const WATER: [Vec3; 2] = [rgb(0x47786c), rgb(0x153c50)];

impl Biome {
    /// A host's own map gets one by its name, and a scenario is in the meadow.
    pub fn of(map: &Map) -> &'static Self {
        let by_chance = &BIOMES[(codec::checksum(map.name().as_bytes()) % BIOMES.len() as u64) as usize];
        let named = BIOMES.iter().find(|biome| biome.map == map.name() || map.nests.is_empty());
        named.unwrap_or(by_chance)
    }

    /// Dry moss, lush moss, shallow water and deep water.
    pub fn palette(&self) -> [Vec3; 4] {
        [self.moss[0], self.moss[1], WATER[0], WATER[1]]
    }
}

#[cfg(test)]
mod tests {
    use antfront_sim::MapPlan;

    use super::*;

    #[test]
    fn every_built_in_map_is_a_place_of_its_own() {
        assert_eq!(Vec::from_iter(MapPlan::built_in().iter().map(MapPlan::name)), BIOMES.map(|biome| biome.map));
    }
}
