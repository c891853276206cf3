//! The rules of the structure. Each returns a sentence for every breach.

use std::collections::{BTreeMap, BTreeSet};

use super::imports::{Crate, Module};

/// `layers` are the crate's top modules, lowest first.
pub fn upward_imports(code: &Crate, layers: &[&str]) -> Vec<String> {
    let missing = layers.iter().filter(|layer| !code.has(&[layer.to_string()]));
    let mut breaches: Vec<_> = missing.map(|layer| format!("the layer {layer} no longer exists")).collect();
    for (user, used) in code.imports() {
        let (Some(from), Some(to)) = (user.first(), used.first()) else { continue };
        match [from, to].map(|name| layers.iter().position(|layer| layer == name).ok_or(name)) {
            [Err(name), _] | [_, Err(name)] => breaches.push(format!("{name} is in no layer")),
            [Ok(from), Ok(to)] if from < to => breaches.push(format!("{} imports {}", show(&user), show(&used))),
            _ => {}
        }
    }
    breaches.dedup();
    breaches
}

/// No module under `folder` imports one under another child of it.
pub fn imports_between_children(code: &Crate, folder: &str) -> Vec<String> {
    let child = |module: &Module| module.get(1).filter(|_| module[0] == folder).cloned();
    let crosses = |(user, used): &(Module, Module)| child(user).zip(child(used)).is_some_and(|(from, to)| from != to);
    code.imports()
        .into_iter()
        .filter(crosses)
        .map(|(user, used)| format!("{} imports {}", show(&user), show(&used)))
        .collect()
}

/// Rings of siblings that pass through a folder. The files of one folder may share a type, and so import each other.
pub fn rings(code: &Crate) -> Vec<String> {
    let mut steps: BTreeMap<Module, BTreeMap<Module, String>> = BTreeMap::new();
    for (user, used) in code.imports() {
        if let Some(fork) = user.iter().zip(&used).position(|(ours, theirs)| ours != theirs) {
            let example = format!("{} imports {}", show(&user), show(&used));
            steps.entry(user[..=fork].to_vec()).or_default().insert(used[..=fork].to_vec(), example);
        }
    }
    let folders = steps.keys().filter(|module| code.is_folder(module));
    folders.filter_map(|folder| way_back(&steps, folder)).map(|ring| ring.join(", and ")).collect()
}

/// The shortest chain of imports that leads from `start` back to it.
fn way_back(steps: &BTreeMap<Module, BTreeMap<Module, String>>, start: &Module) -> Option<Vec<String>> {
    let mut seen = BTreeSet::new();
    let mut queue = std::collections::VecDeque::from([(start, Vec::new())]);
    while let Some((here, so_far)) = queue.pop_front() {
        for (next, example) in steps.get(here).into_iter().flatten() {
            let chain = [&so_far[..], std::slice::from_ref(example)].concat();
            if next == start {
                return Some(chain);
            }
            if seen.insert(next) {
                queue.push_back((next, chain));
            }
        }
    }
    None
}

fn show(module: &Module) -> String {
    module.join("::")
}
