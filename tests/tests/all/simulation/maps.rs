//! Every colony has the same ground.

use antfront_sim::{MapKind, Point, Rules, Setup, SetupError, SiteKind, TeamId};

use super::battle::distance;

fn setup(kind: MapKind, teams: &[u8], seed: u64) -> Result<Setup, SetupError> {
    Setup::generate(Rules::default(), kind, teams.iter().copied().map(TeamId).collect(), seed)
}

#[test]
fn every_nest_is_as_far_from_everything_as_any_other() {
    for (kind, colonies, seed) in
        MapKind::ALL.into_iter().flat_map(|kind| (2..=8).map(move |count| (kind, count, count.into())))
    {
        let map = setup(kind, &(1..=colonies).collect::<Vec<u8>>(), seed).unwrap().map;
        let ranges = |nest: &Point| {
            let sorted = |places: Vec<Point>| {
                let mut ranges: Vec<f32> = places.into_iter().map(|place| distance(place, nest.to_f32())).collect();
                ranges.sort_by(f32::total_cmp);
                ranges
            };
            let (sites, stones) = (map.sites.iter().map(|site| site.at), map.obstacles.iter().map(|stone| stone.at));
            [sorted(map.nests.clone()), sorted(sites.collect()), sorted(stones.collect())].concat()
        };
        let first = ranges(&map.nests[0]);
        assert!((first[1] - 180.0).abs() < 0.1, "{kind} for {colonies}");
        for nest in &map.nests {
            assert!(ranges(nest).iter().zip(&first).all(|(a, b)| (a - b).abs() < 0.1), "{kind} for {colonies}");
        }
        assert_eq!(map.sites.iter().filter(|site| site.kind == SiteKind::Aphids).count(), usize::from(colonies));
        assert_eq!(map.obstacles.len() > 2 * usize::from(colonies), kind != MapKind::Meadow, "{kind} for {colonies}");
    }
}

#[test]
fn allies_start_side_by_side_and_the_seed_changes_the_ground() {
    let map = |seed| setup(MapKind::Passes, &[1, 2, 1, 2], seed).unwrap().map;
    let nests = map(1).nests;
    assert!(distance(nests[0], nests[2].to_f32()) < 181.0 && distance(nests[1], nests[3].to_f32()) < 181.0);
    assert_eq!(map(1), map(1));
    assert_ne!(map(1).obstacles, map(2).obstacles);
}

#[test]
fn a_match_needs_two_to_eight_colonies_on_two_teams() {
    assert_eq!(setup(MapKind::Pond, &[1], 1), Err(SetupError::Colonies(1)));
    assert_eq!(setup(MapKind::Pond, &[1; 9], 1), Err(SetupError::Colonies(9)));
    assert_eq!(setup(MapKind::Pond, &[3, 3], 1), Err(SetupError::OneTeam));
}
