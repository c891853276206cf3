//! A map that a host writes.

use antfront_sim::text_file::TextFile;
use antfront_sim::{MapPlan, Rules, Setup, SiteId, TeamId, World};

const PAGE: &str = include_str!("../../../../docs/maps.md");

const MAP: &str = r#"name = "orchard"

[aphids]
from = "border"
out = 60
worth = 50

[[site]]
kind = "herd"
from = "border"
out = 100

[[site]]
kind = "spider"
from = "centre"
"#;

fn read(text: &str) -> Result<MapPlan, String> {
    MapPlan::from_file(&TextFile::read("mine.toml", text.as_bytes()).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_file_gives_the_sites_that_it_describes_however_it_was_typed() {
    let plan = read(MAP).unwrap();
    let world = World::new(Setup::generate(Rules::default(), &plan, vec![TeamId(1), TeamId(2)], 1).unwrap()).unwrap();
    let flows: Vec<u32> = (2..7).map(|site| world.flow_per_minute(SiteId(site))).collect();
    assert_eq!((world.map().name(), flows), ("orchard", vec![480, 480, 0, 180, 180]));
    assert_eq!(world.creatures()[0].site, SiteId(4));
    assert_eq!(World::restore(&world.snapshot()).unwrap().setup(), world.setup());

    let typed = MAP.replace("centre", "Center").replace("out = 60", "Out = \"60\"").replace('\n', "\r\n");
    assert_eq!(read(&format!("\u{feff}{typed}")), Ok(plan));
}

#[test]
fn the_example_in_the_manual_is_a_map() {
    read(PAGE.split("```toml\n").nth(1).unwrap().split("```").next().unwrap()).unwrap();
}

#[test]
fn a_wrong_file_gets_its_line_and_cause() {
    let stone = format!("{MAP}\n[[stone]]\nfrom = \"nest\"\nout = -20\nradius = 5");
    for (text, line, cause) in [
        (MAP.replace("orchard", "a\\u001b[2Jb"), 1, "letters, digits"),
        (MAP.replace("worth = 50", "worth = 5"), 6, "`worth` is 5%, but must be from 10% to 1000%"),
        (MAP.replace("\"herd\"", "\"hurd\""), 9, "Did you mean `herd`?"),
        (MAP.replace("out = 100", "out = 70"), 8, "with 2 colonies, this site is less than 20 u from another site"),
        (MAP.replace("out = 100", "out = -40"), 8, "with 3 colonies, this site is less than 20 u"),
        (MAP.replace("\"centre\"", "\"nest\""), 13, "less than 50 u from a nest"),
        (MAP.replace("\"centre\"", "\"shore\""), 15, "no shore"),
        (MAP.replace("\"spider\"", "\"herd\""), 8, "needs a beetle or a spider"),
        (MAP.replace("\"border\"\nout = 60", "\"centre\""), 3, "each colony needs some of its own"),
        (format!("pond = true\n{MAP}"), 14, "from the water"),
        (stone, 17, "41 u to a nest"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.starts_with(&format!("mine.toml, line {line}: ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_name_is_the_same_however_its_accents_were_saved() {
    assert_eq!(read(&MAP.replace("orchard", "Zoe\u{308}")).unwrap().name(), "Zo\u{eb}");
    assert!(read(&format!("```toml\n{MAP}```")).unwrap_err().contains("Delete the lines of ```"));
}
