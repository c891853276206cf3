use serde::Deserialize;

use super::*;

#[derive(Deserialize, Debug, PartialEq)]
struct Sample {
    max_players: u8,
    speed: f64,
    open: bool,
    password: String,
    army: Vec<Army>,
}

#[derive(Deserialize, Debug, PartialEq)]
struct Army {
    kind: Kind,
    at: [i32; 2],
}

#[derive(Deserialize, Debug, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Soldier,
    TrapJaw,
}

const TIDY: &str = "max_players = 4\nspeed = 2.0\nopen = true\npassword = \"1234\"\n
[[army]]\nkind = \"soldier\"\nat = [1, 2]\n
[[army]]\nkind = \"trap-jaw\"\nat = [-3, 4]\n";

fn parse(bytes: impl AsRef<[u8]>) -> Result<Sample, String> {
    TextFile::read("a.toml", bytes.as_ref()).and_then(|file| file.parse()).map_err(|error| error.to_string())
}

#[test]
fn a_file_means_the_same_however_it_was_saved_or_typed() {
    let tidy = parse(TIDY).unwrap();
    assert_eq!(tidy.army[1], Army { kind: Kind::TrapJaw, at: [-3, 4] });
    let utf16: Vec<u8> = format!("\u{feff}{TIDY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(parse(utf16).as_ref(), Ok(&tidy));
    assert_eq!(parse(format!("\u{feff}{TIDY}")).as_ref(), Ok(&tidy));
    for (from, to) in [
        ("\n", "\r\n"),
        ("max_players", "Max-Players"),
        ("= 4", "= \" 4\""),
        ("= 4", "= 4.0"),
        ("2.0", "2"),
        ("true", "\"True\""),
        ("\"1234\"", "1234"),
        ("trap-jaw", "Trap_Jaw"),
    ] {
        assert_eq!(parse(TIDY.replace(from, to)).as_ref(), Ok(&tidy), "with {to:?}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (from, to, message) in [
        ("max_players", "max_player", "line 1: unknown key `max_player`. Did you mean `max_players`?"),
        ("= 4", "= 4.5", "line 1: `max_players` must be a whole number, not `4.5`"),
        ("= 4", "= 400", "line 1: `max_players` must be at most 255, not `400`"),
        ("2.0", "\"2,5\"", "line 2: `speed` must be a number such as 2 or 2.5, not `2,5`"),
        ("2.0", "nan", "line 2: `speed` must be a number such as 2 or 2.5, not `nan`"),
        ("open = true", "Speed = 3", "line 3: `speed` is set twice. Remove one"),
        ("trap-jaw", "trapjow", "line 11: `kind` cannot be `trapjow`. Did you mean `trap-jaw`?"),
        ("at = [-3, 4]", "", "line 10: `army`: `at` is missing. Add it"),
        ("[-3, 4]", "[-3]", "line 12: `at` must be a list of 2 in square brackets, not a list of 1"),
        ("at = [-3, 4]", "open = true", "line 12: `open` does not belong in [army]. Move it above the first table"),
    ] {
        assert_eq!(parse(TIDY.replace(from, to)), Err(format!("a.toml, {message}")));
    }
    let curly = parse(TIDY.replace("\"1234\"", "“1234”")).unwrap_err();
    assert!(curly.contains("line 4") && curly.contains("straight quotes"), "{curly}");
    assert!(parse(b"\n# caf\xe9").unwrap_err().contains("line 2: this is not UTF-8"));
    assert!(parse(vec![b' '; 2 << 20]).unwrap_err().contains("larger than"));
}

#[test]
fn a_path_leads_to_its_line_or_to_the_table_around_it() {
    let file = TextFile::from_text("a.toml", TIDY);
    let lines = ["speed", "army.1.at", "army.1.to", "other"].map(|path| file.error_at(path, "wrong").line);
    assert_eq!(lines, [Some(2), Some(12), Some(10), None]);
}

#[test]
fn keys_left_out_come_from_the_defaults() {
    let sample: Sample = TextFile::from_text("a", "SPEED = 3").parse_over(&TextFile::from_text("b", TIDY)).unwrap();
    assert_eq!((sample.speed, sample.max_players, sample.army.len()), (3.0, 4, 2));
}

#[test]
fn a_whole_number_that_may_mean_thousands_is_read_with_a_warning() {
    let warnings = |from: &str, to: &str| {
        let file = TextFile::from_text("a.toml", &TIDY.replace(from, to));
        assert_eq!(file.parse::<Sample>().ok(), parse(TIDY).ok(), "with {to}");
        file.warnings().iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    let warning = "a.toml, line 1: `max_players` is 4.000, which is read as 4. If you meant 4000, leave out the dot";
    for written in ["= 4.000", "= \" 4.000 \"", "= +4.000"] {
        assert_eq!(warnings("= 4", written), [warning]);
    }
    assert_eq!(warnings("[-3, 4]", "[-3.000, 4.000]").len(), 2);
    for (from, to) in [("= 4", "= 4.0"), ("= 4", "= 4.0000"), ("= 4", "= 0x4"), ("2.0", "2.000")] {
        assert_eq!(warnings(from, to), [""; 0], "with {to}");
    }
}
