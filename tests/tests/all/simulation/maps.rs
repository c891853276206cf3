//! Every colony has the same ground.

use antfront_sim::{MapKind, MapPlan, Percent, Point, Rules, Setup, SetupError, SiteKind, TeamId, World};

use super::battle::distance;

fn setup(kind: impl Into<MapPlan>, teams: &[u8], seed: u64) -> Result<Setup, SetupError> {
    Setup::generate(Rules::default(), kind, teams.iter().copied().map(TeamId).collect(), seed)
}

#[test]
fn every_nest_is_as_far_from_everything_as_any_other() {
    for (kind, colonies, seed) in
        MapPlan::built_in().iter().flat_map(|kind| (2..=8).map(move |count| (kind, count, count.into())))
    {
        let map = setup(kind, &(1..=colonies).collect::<Vec<u8>>(), seed).unwrap().map;
        let kind = kind.name();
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
        let spacing = match kind {
            "gully" => 130.0,
            "dunes" => 240.0,
            _ => 180.0,
        };
        assert!((first[1] - spacing).abs() < 0.1, "{kind} for {colonies}");
        for nest in &map.nests {
            assert!(ranges(nest).iter().zip(&first).all(|(a, b)| (a - b).abs() < 0.1), "{kind} for {colonies}");
        }
        assert_eq!(map.sites.iter().filter(|site| site.kind == SiteKind::Aphids).count(), usize::from(colonies));
        assert_eq!(map.obstacles.is_empty(), ["meadow", "pasture"].contains(&kind), "{kind} for {colonies}");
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

#[test]
fn sites_keep_the_order_that_programs_rely_on_and_new_kinds_show_no_food() {
    for (plan, colonies) in MapPlan::built_in().iter().flat_map(|plan| (2..=8).map(move |count| (plan, count))) {
        let world = World::new(setup(plan, &Vec::from_iter(1..=colonies), 1).unwrap()).unwrap();
        let rank = |kind| match kind {
            SiteKind::Seeds { .. } => 0,
            SiteKind::Aphids => 1,
            SiteKind::Prey => 2,
            _ => 3,
        };
        let ranks: Vec<usize> = world.map().sites.iter().map(|site| rank(site.kind)).collect();
        assert!(ranks.is_sorted() && ranks[2 * usize::from(colonies)] == 2, "{} for {colonies}", plan.name());
        assert!(
            world.sites()[2 * usize::from(colonies)..].iter().all(|site| site.food == 0 && site.lands_at.is_none())
        );
    }
}

#[test]
fn with_many_colonies_every_map_has_herds_and_food_inside_the_ring_of_nests() {
    for (plan, colonies) in MapPlan::built_in().iter().flat_map(|plan| [(plan, 4), (plan, 8)]) {
        let map = setup(plan, &Vec::from_iter(1..=colonies), 1).unwrap().map;
        let out = |at: Point| distance(at, [0.0; 2]);
        let inner = map.sites.iter().filter(|site| out(site.at) < 0.7 * out(map.nests[0])).count();
        assert!(inner >= usize::from(colonies), "{} for {colonies}", plan.name());
        assert!(map.site_of(SiteKind::Herd).is_some(), "{} for {colonies}", plan.name());
    }
}

#[test]
fn revision_1_has_its_three_maps_without_what_came_later() {
    let first = |plan: &MapPlan| Setup::generate_for(1, Rules::default(), plan, vec![TeamId(1), TeamId(2)], 1);
    let counts: Vec<_> =
        MapPlan::built_in().iter().map(|plan| first(plan).map(|setup| setup.map.sites.len())).collect();
    assert_eq!(counts[..4], [Ok(5), Ok(5), Ok(6), Err(SetupError::TooNew("this map"))]);
    let handicapped = first(&MapPlan::default()).unwrap().with_handicaps(&[Percent(150)]);
    assert_eq!(handicapped, Err(SetupError::TooNew("a handicap")));
}
