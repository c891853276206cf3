//! The tick's speed as ratios from one run: against two neighbour-search libraries, and against itself.
//!
//! The two sides of a ratio are timed in turns, so that both meet the same noise.

use std::hint::black_box;
use std::time::Instant;

use antfront_sim::bots::{self, Strategy};
use antfront_sim::scenario::{self, Scenario};
use antfront_sim::text_file::TextFile;
use antfront_sim::{Caste, Kernels, MapKind, Rules, Setup, TeamId, TickInputs, World};
use rayon::ThreadPool;

const TURNS: usize = 15;
const WARM_UP_TICKS: u32 = 60;

/// Does some work, and returns what it cost in ns for each ant.
type Timed<'a> = Box<dyn FnMut() -> f64 + 'a>;

fn main() {
    let pool = |threads: usize| rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
    let (one, two) = (pool(1), pool(2));
    let melee = |ants: u32, castes: &[Caste]| warm(&two, scenario::melee(ants, castes));
    let soldiers = |ants: u32| melee(ants, &[Caste::Soldier]);
    println!("{:<44} {:>8} {:>8} {:>6}  target ({})", "ns per ant", "a", "b", "a / b", Kernels::best().name());

    // First, while the process's peak memory is still its own.
    let million = soldiers(1_000_000);
    let peak = peak_megabytes();
    let mut sides = [ticks(&one, million.clone()), ticks(&one, soldiers(10_000))];
    compare("1,000,000 / 10,000 ants", &mut sides, "at most 1.3");
    sides = [ticks(&one, million.clone()), ticks(&two, million)];
    let [_, on_two] = compare("1,000,000 on one thread / two", &mut sides, "at least 1.6");
    println!("1,000,000 ants on two threads: {:.1} ticks a second (aim: 30)", 1000.0 / on_two);
    drop(sides);

    let world = soldiers(100_000);
    let places: Vec<[f32; 2]> = world.ants().iter().map(|ant| ant.at.to_f32()).collect();
    for cell in [2, 3, 4, 6, 8, 12] {
        let mut sides = [search(&places, move |places| flat_spatial(places, cell)), ticks(&one, world.clone())];
        compare(&format!("flat_spatial, cell {cell} / our whole tick"), &mut sides, "at least 2.5");
    }
    compare("kiddo / our whole tick", &mut [search(&places, kiddo), ticks(&one, world.clone())], "at least 2.5");
    let mut plain = world.clone();
    plain.use_kernels(Kernels::PLAIN);
    compare("plain / vector", &mut [ticks(&one, plain), ticks(&one, world.clone())], "at least 2");
    compare("one thread / two", &mut [ticks(&one, world.clone()), ticks(&two, world.clone())], "at least 1.6");
    let mut sides = [ticks(&one, world.clone()), side_by_side([world.clone(), world.clone()])];
    compare("one world / two that share nothing", &mut sides, "what this machine's second core adds");
    compare(
        "five castes / soldiers",
        &mut [ticks(&one, melee(100_000, &Caste::ALL)), ticks(&one, world)],
        "at most 1.5",
    );
    let siege = warm(&two, warm(&two, warm(&two, scenario::siege(16_000))));
    compare(
        "16,000 at an entrance / in the melee",
        &mut [ticks(&one, siege), ticks(&one, soldiers(16_000))],
        "at most 3",
    );
    compare("200 ants on 1,000 u / on 200 u", &mut [1000, 200].map(|side| ticks(&one, scattered(side))), "at most 2");

    println!(
        "peak memory at 1,000,000 ants: {} (target: under 300 MB)",
        peak.map_or("unknown".into(), |mb| format!("{mb} MB"))
    );
    whole_match();
}

fn compare(name: &str, sides: &mut [Timed; 2], target: &str) -> [f64; 2] {
    let turns: Vec<[f64; 2]> = (0..TURNS).map(|_| [sides[0](), sides[1]()]).collect();
    let median = |of: fn(&[f64; 2]) -> f64| {
        let mut values: Vec<f64> = turns.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[TURNS / 2]
    };
    let (a, b, ratio) = (median(|turn| turn[0]), median(|turn| turn[1]), median(|turn| turn[0] / turn[1]));
    println!("{name:<44} {a:>8.1} {b:>8.1} {ratio:>6.2}  {target}");
    [a, b]
}

fn warm(pool: &ThreadPool, mut world: World) -> World {
    pool.install(|| (0..WARM_UP_TICKS).for_each(|_| world.step(&TickInputs::default())));
    world
}

/// A turn is some whole rounds of scans for a small world, and one tick for a vast one.
fn ticks(pool: &ThreadPool, mut world: World) -> Timed<'_> {
    let count = (600_000 / world.ants().len()).clamp(1, 60);
    Box::new(move || {
        pool.install(|| {
            let start = Instant::now();
            (0..count).for_each(|_| world.step(&TickInputs::default()));
            start.elapsed().as_nanos() as f64 / (count * world.ants().len()) as f64
        })
    })
}

/// Each world has a thread to itself.
fn side_by_side([mut first, mut second]: [World; 2]) -> Timed<'static> {
    let alone = || rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    let pools = [alone(), alone()];
    Box::new(move || {
        let run = |pool: &ThreadPool, world: &mut World| {
            pool.install(|| (0..6).for_each(|_| world.step(&TickInputs::default())))
        };
        let start = Instant::now();
        std::thread::scope(|scope| {
            scope.spawn(|| run(&pools[0], &mut first));
            run(&pools[1], &mut second);
        });
        start.elapsed().as_nanos() as f64 / (12 * first.ants().len()) as f64
    })
}

fn search<'a>(places: &'a [[f32; 2]], find: impl Fn(&[[f32; 2]]) -> usize + 'a) -> Timed<'a> {
    Box::new(move || {
        let start = Instant::now();
        assert!(black_box(find(places)) > places.len());
        start.elapsed().as_nanos() as f64 / places.len() as f64
    })
}

/// A radius of 1 for every ant, and of 4 for one in six.
fn queries(places: &[[f32; 2]]) -> impl Iterator<Item = ([f32; 2], f32)> {
    places
        .iter()
        .enumerate()
        .flat_map(|(index, &at)| [(at, 1.0), (at, 4.0)].into_iter().take(1 + usize::from(index % 6 == 0)))
}

fn flat_spatial(places: &[[f32; 2]], cell: i32) -> usize {
    let mut grid = flat_spatial::Grid::<(), [f32; 2]>::new(cell);
    for &at in places {
        grid.insert(at, ());
    }
    queries(places).map(|(at, radius)| grid.query_around(at, radius).count()).sum()
}

fn kiddo(places: &[[f32; 2]]) -> usize {
    let tree = kiddo::ImmutableKdTree::<f32, 2>::new_from_slice(places).expect("a tree");
    let mut found = 0;
    for (at, radius) in queries(places) {
        tree.query(&at).within::<kiddo::SquaredEuclidean<f32>>(radius * radius).unsorted().visit(|_| found += 1);
    }
    found
}

/// Ten parties of twenty, marching from all over a square field to the other side of it.
fn scattered(side: i32) -> World {
    let party = |index: i32| {
        let [x, y] = [index * 7 % 10, index].map(|place| (2 * place - 9) * side / 21);
        format!(
            "[[army]]\nteam = 1\ncaste = 'soldier'\ncount = 20\nstart = 'disc'\nat = [{x}, {y}]\ntoward = [{}, {}]\n",
            -x, -y
        )
    };
    let text = format!("seconds = 600\nsize = [{side}, {side}]\n{}", (0..10).map(party).collect::<String>());
    let scenario = Scenario::from_file(&TextFile::from_text("scattered", &text)).expect("a valid scenario");
    scenario.world(Rules::default(), 1).expect("room for the ants")
}

fn whole_match() {
    let setup = Setup::generate(Rules::default(), MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1);
    let mut world = setup.and_then(World::new).expect("a valid match");
    let (start, mut hashing) = (Instant::now(), 0.0);
    while world.outcome().is_none() {
        world.step(&bots::inputs(&[Strategy::Pulser, Strategy::Counter], &world));
        if world.tick().is_multiple_of(30) {
            let start = Instant::now();
            black_box(world.hash());
            hashing += start.elapsed().as_secs_f64();
        }
    }
    let seconds = start.elapsed().as_secs_f64();
    let (speed, share) = (f64::from(world.tick()) / 30.0 / seconds, 100.0 * hashing / seconds);
    println!("a default match: {speed:.0} × real time (target: 200), {share:.1}% of it hashing (target: under 5%)");
}

fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<u64>().ok()? * 1024 / 1_000_000)
}
