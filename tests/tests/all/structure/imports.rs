//! Reads which module of a crate uses which. A name is followed through re-exports to where it is defined.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

/// A module's path from its crate's root, which is the empty path.
pub type Module = Vec<String>;

/// Re-exports that go round in a circle do not compile, so this is only a backstop.
const MAX_HOPS: u32 = 16;

#[derive(Default)]
pub struct Crate(BTreeMap<Module, Source>);

#[derive(Default)]
struct Source {
    defines: BTreeSet<String>,
    /// What each name that `use` brings in stands for.
    aliases: BTreeMap<String, Vec<String>>,
    globs: Vec<Vec<String>>,
    /// Every path in the file, outside its tests.
    mentions: Vec<Vec<String>>,
}

impl Crate {
    pub fn read(src: &Path) -> Self {
        let mut files = Vec::new();
        let mut folders = vec![src.to_owned()];
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else if path.extension().is_some_and(|extension| extension == "rs") {
                    let name = path.strip_prefix(src).unwrap().to_string_lossy().replace('\\', "/");
                    files.push((name, fs::read_to_string(path).unwrap()));
                }
            }
        }
        Self::of(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }

    pub fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let mut modules = BTreeMap::new();
        for (name, text) in files {
            let mut module: Module = name.trim_end_matches(".rs").split('/').map(String::from).collect();
            if module == ["main"] || module.iter().any(|part| part == "tests") {
                continue;
            }
            module.retain(|part| part != "mod" && part != "lib");
            let mut source = Source::default();
            source.visit_file(&syn::parse_file(text).unwrap_or_else(|error| panic!("{name}: {error}")));
            modules.insert(module, source);
        }
        Self(modules)
    }

    pub fn has(&self, module: &[String]) -> bool {
        self.0.contains_key(module)
    }

    pub fn is_folder(&self, module: &[String]) -> bool {
        self.0.keys().any(|other| other.len() > module.len() && other.starts_with(module))
    }

    /// Each pair is a module and one that it uses.
    pub fn imports(&self) -> BTreeSet<(Module, Module)> {
        let pairs = self.0.iter().flat_map(|(module, source)| {
            source.mentions.iter().filter_map(|path| Some((module.clone(), self.home_of(module, path, 0)?)))
        });
        pairs.filter(|(user, used)| user != used).collect()
    }

    /// None for a path that leads out of the crate.
    fn home_of(&self, from: &Module, path: &[String], hops: u32) -> Option<Module> {
        let mut here = from.clone();
        for (index, part) in path.iter().enumerate().filter(|_| hops < MAX_HOPS) {
            let child = [&here[..], std::slice::from_ref(part)].concat();
            let onward = |start: &[String], rest| self.home_of(&here, &[start, &path[rest..]].concat(), hops + 1);
            match part.as_str() {
                "crate" => here.clear(),
                "super" => drop(here.pop()),
                "self" => {}
                _ if self.has(&child) => here = child,
                name => {
                    let source = self.0.get(&here)?;
                    return match source.aliases.get(name) {
                        _ if source.defines.contains(name) => Some(here),
                        Some(alias) => onward(alias, index + 1),
                        None => source.globs.iter().find_map(|glob| onward(glob, index)),
                    };
                }
            }
        }
        Some(here).filter(|_| hops < MAX_HOPS)
    }
}

impl Source {
    fn note_use(&mut self, mut path: Vec<String>, tree: &UseTree) {
        let (last, known_as) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.note_use(path, &step.tree);
            }
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.note_use(path.clone(), tree)),
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        let known_as = if known_as == "self" { path.last().cloned().unwrap_or_default() } else { known_as.to_string() };
        path.push(last.to_string());
        self.mentions.push(path.clone());
        // `use serde;` names another crate, and nothing to follow.
        if path[0] != known_as {
            self.aliases.insert(known_as, path);
        }
    }
}

impl Visit<'_> for Source {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Use(import) => return self.note_use(Vec::new(), &import.tree),
            Item::Const(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Fn(item) => Some(&item.sig.ident),
            Item::Static(item) => Some(&item.ident),
            Item::Struct(item) => Some(&item.ident),
            Item::Trait(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.defines.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    /// `pub(in path)` uses nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone name is a variable, or was imported above. Only a type's could have come through a glob.
        let parts: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        if parts.len() > 1 || parts[0].starts_with(char::is_uppercase) {
            self.mentions.push(parts);
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments =
            call.parse_body_with(syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}
