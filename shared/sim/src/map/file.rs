//! Reads a map from TOML, and lays it out for every number of colonies, so that a mistake shows before a match does.

use serde::Deserialize;

use super::WORTHS;
use super::generate::{Flaw, Part};
use super::plan::{Holding, Landmark, MapPlan, Place, SiteDesign};
use crate::text_file::{Checked, TextFile};
use crate::{MAX_COLONIES, Percent, one_line, read_name};

const MAX_ABOUT_CHARS: usize = 120;
/// With eight colonies, these are all that a map has room for.
const MAX_SITES: usize = 12;
const MAX_STONES: usize = 12;

#[derive(Deserialize)]
struct MapText {
    name: String,
    #[serde(default)]
    about: String,
    spacing: Option<i32>,
    #[serde(default)]
    pond: bool,
    #[serde(default)]
    ridge: bool,
    #[serde(default)]
    scattered_stones: u32,
    aphids: AphidsText,
    site: Vec<SiteText>,
    #[serde(default)]
    stone: Vec<StoneText>,
}

#[derive(Deserialize)]
struct AphidsText {
    from: Landmark,
    out: Option<i32>,
    aside: Option<i32>,
    worth: Option<u16>,
}

#[derive(Deserialize)]
struct SiteText {
    kind: Holding,
    from: Landmark,
    out: Option<i32>,
    aside: Option<i32>,
    worth: Option<u16>,
    least_colonies: Option<u32>,
}

#[derive(Deserialize)]
struct StoneText {
    from: Landmark,
    out: Option<i32>,
    aside: Option<i32>,
    radius: i32,
}

impl MapPlan {
    /// docs/maps.md describes the file.
    pub fn from_file(file: &TextFile) -> Checked<Self> {
        let text: MapText = file.parse()?;
        let name = read_name(&text.name).map_err(|fault| file.error_at("name", fault))?;
        let about = one_line(&text.about);
        if about.chars().count() > MAX_ABOUT_CHARS {
            return Err(file.error_at("about", format!("`about` takes at most {MAX_ABOUT_CHARS} characters")));
        }
        for (key, count, most) in [("site", text.site.len(), MAX_SITES), ("stone", text.stone.len(), MAX_STONES)] {
            if count > most {
                return Err(file.error_at(&format!("{key}.{most}"), format!("a map takes at most {most} of [[{key}]]")));
            }
        }

        let reader = Reader { file, has_pond: text.pond };
        let AphidsText { from, out, aside, worth } = text.aphids;
        let aphids = SiteText { kind: Holding::Aphids, from, out, aside, worth, least_colonies: None };
        let sites = text.site.iter().zip(0..).map(|(site, index)| reader.site(Part::Site(index), site));
        let stones = text.stone.iter().zip(0..).map(|(stone, index)| reader.stone(Part::Stone(index), stone));
        let plan = Self {
            kind: None,
            name,
            about,
            spacing: file.limited("spacing", text.spacing.unwrap_or(180), 100..=400)?,
            has_pond: text.pond,
            has_ridge: text.ridge,
            scattered_stones: file.limited("scattered_stones", text.scattered_stones, 0..=8)? as usize,
            aphids: reader.site(Part::Aphids, &aphids)?,
            sites: sites.collect::<Checked<_>>()?,
            stones: stones.collect::<Checked<_>>()?,
        };
        // Programs count on prey coming straight after the aphids.
        if !plan.sites.iter().any(|site| site.holds.creature().is_some() && site.least_colonies == 2) {
            return Err(file.error_at("site", "a map needs a beetle or a spider, for any number of colonies"));
        }
        for colonies in 2..=MAX_COLONIES {
            if let Some(Flaw { part, cause }) = plan.flaw(colonies) {
                return Err(file.error_at(&path(part), format!("with {colonies} colonies, {cause}")));
            }
        }
        Ok(plan)
    }
}

fn path(part: Part) -> String {
    match part {
        Part::Aphids => "aphids".into(),
        Part::Site(index) => format!("site.{index}"),
        Part::Stone(index) => format!("stone.{index}"),
    }
}

struct Reader<'a> {
    file: &'a TextFile,
    has_pond: bool,
}

impl Reader<'_> {
    fn place(&self, part: Part, from: Landmark, out: Option<i32>, aside: Option<i32>) -> Checked<Place> {
        let path = path(part);
        if from == Landmark::Shore && !self.has_pond {
            return Err(self.file.error_at(&format!("{path}.from"), "there is no shore without `pond = true`"));
        }
        let length =
            |key, value: Option<i32>| self.file.limited(&format!("{path}.{key}"), value.unwrap_or(0), -300..=300);
        Ok(Place { from, out: length("out", out)?, aside: length("aside", aside)? })
    }

    fn site(&self, part: Part, text: &SiteText) -> Checked<SiteDesign> {
        let (file, path) = (self.file, path(part));
        let least_colonies = text.least_colonies.unwrap_or(2) as usize;
        Ok(SiteDesign {
            holds: text.kind,
            place: self.place(part, text.from, text.out, text.aside)?,
            worth: file.limited(&format!("{path}.worth"), text.worth.map(Percent).unwrap_or_default(), WORTHS)?,
            least_colonies: file.limited(&format!("{path}.least_colonies"), least_colonies, 2..=MAX_COLONIES)?,
        })
    }

    fn stone(&self, part: Part, text: &StoneText) -> Checked<(Place, i32)> {
        let radius = self.file.limited(&format!("{}.radius", path(part)), text.radius, 1..=30)?;
        Ok((self.place(part, text.from, text.out, text.aside)?, radius))
    }
}
