//! The server's imports run one way, as `docs/architecture.md` draws them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// From the bottom. Each may use those before it.
const LAYERS: [&str; 11] = [
    "base",
    "domain",
    "store",
    "runtime",
    "cluster",
    "services",
    "rooms",
    "workers",
    "api",
    "app",
    "simulation",
];

struct Source {
    /// From `server/src`.
    path: PathBuf,
    layer: usize,
    /// Without comments and unit tests.
    code: String,
}

fn read_folder(root: &Path, folder: &Path, sources: &mut Vec<Source>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let full = entry.unwrap().path();
        let path = full.strip_prefix(root).unwrap().to_owned();
        if full.file_stem().unwrap() == "tests"
            || ["lib.rs", "main.rs"].map(Path::new).contains(&&*path)
        {
            continue;
        }
        let layer = LAYERS.iter().position(|layer| path.starts_with(layer));
        let layer = layer.unwrap_or_else(|| panic!("{path:?} is in no layer"));
        if full.is_dir() {
            read_folder(root, &full, sources);
        } else if full.extension().unwrap() == "rs" {
            let text = std::fs::read_to_string(&full).unwrap();
            let lines = text
                .lines()
                .take_while(|line| !line.ends_with("mod tests {"));
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            let code = code.collect::<Vec<_>>().join("\n");
            sources.push(Source { path, layer, code });
        }
    }
}

fn sources() -> Vec<Source> {
    let (root, mut sources) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        Vec::new(),
    );
    read_folder(&root, &root, &mut sources);
    assert!(sources.len() > 50);
    sources
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
}

/// The names that follow `prefix`, alone or in braces.
fn named_after<'a>(code: &'a str, prefix: &str) -> BTreeSet<&'a str> {
    let names = |rest: &'a str| match rest.strip_prefix('{') {
        Some(list) => words(list.split(';').next().unwrap()).collect(),
        None => Vec::from_iter(words(rest).next()),
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let mut uses = BTreeMap::<usize, BTreeSet<usize>>::new();
    for Source { path, layer, code } in sources() {
        let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
        assert!(
            !code.contains(&"super::".repeat(depth)),
            "{path:?} leaves its layer by `super`"
        );
        for name in named_after(&code, "crate::") {
            if let Some(used) = LAYERS.iter().position(|layer| *layer == name) {
                assert!(used <= layer, "{path:?} uses `{name}`, which is above it");
                uses.entry(layer).or_default().insert(used);
            }
        }
    }
    assert_eq!(uses[&1], BTreeSet::from([0, 1]));
}

#[test]
fn the_rules_touch_no_store_socket_clock_entropy_or_metric() {
    let impure = [
        "tokio",
        "axum",
        "rusqlite",
        "tracing",
        "getrandom",
        "fastrand",
        "secrets",
        "metrics",
        "unix_ms",
        "HallClock",
        "Instant",
        "SystemTime",
        "new_v4",
        "async",
        "fs",
        "net",
        "thread",
    ];
    for source in sources()
        .iter()
        .filter(|source| LAYERS[source.layer] == "domain")
    {
        let found = words(&source.code).find(|word| impure.contains(word));
        assert_eq!(found, None, "in {:?}", source.path);
    }
}

#[test]
fn only_the_wiring_knows_whether_there_are_several_nodes() {
    for Source { path, layer, code } in sources() {
        if ["runtime", "services", "rooms", "workers", "api"].contains(&LAYERS[layer]) {
            assert!(
                !named_after(&code, "crate::").contains("cluster"),
                "{path:?}"
            );
            let asks = words(&code).find(|word| ["nats_url", "database_url"].contains(word));
            assert_eq!(asks, None, "in {path:?}");
        }
    }
}

#[test]
fn the_architecture_page_draws_the_layers_in_this_order() {
    let page = include_str!("../../../docs/architecture.md");
    let picture = page
        .split("```text")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let drawn = picture
        .lines()
        .rev()
        .filter_map(|line| line.split_whitespace().find(|word| word.ends_with('/')));
    let drawn = Vec::from_iter(drawn.map(|word| word.trim_end_matches('/')));
    assert_eq!(drawn, LAYERS[..10]);
}
