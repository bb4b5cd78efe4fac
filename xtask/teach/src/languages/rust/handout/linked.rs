//! The harness as a shared library, which spares a student a third of the wait after each edit.
//!
//! Cargo gives a shared library one file name, whatever its features. So a build of one exercise can replace the library
//! that another's tests are using. A verb keeps a copy of each. A test binary cannot, so one that calls cargo links the
//! harness in.

use anyhow::Result;
use casebook_course::build::Built;
use casebook_course::course::Entry;
use casebook_course::files;
use casebook_engine::exercise::Exercise;

use toml_edit::{DocumentMut, InlineTable, Item, value};

pub(crate) const FOLDER: &str = ".cargo/linked";
pub(crate) const FILES: [(&str, &str); 5] = [
    (".cargo/linked/Cargo.toml", include_str!("../../../templates/linked/manifest.in")),
    (".cargo/linked/lib.rs", include_str!("../../../templates/linked/lib.in")),
    (".cargo/linked/shared/Cargo.toml", include_str!("../../../templates/linked/shared-manifest.in")),
    (".cargo/linked/shared/build.rs", include_str!("../../../templates/linked/shared-build.in")),
    (".cargo/linked/shared/lib.rs", "pub use casebook::*;\n"),
];

/// A shared library would go on using the system's allocator, so no exercise may have one of its own.
pub(crate) fn suits(entries: &[&Entry], built: &Built) -> Result<bool> {
    let mut sources = built.shared_sources()?;
    for entry in entries {
        sources.extend(built.all_sources(entry)?);
    }
    for source in sources {
        if String::from_utf8_lossy(&files::read(&source)?).contains("global_allocator") {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Gives it to each exercise that takes the harness from the workspace.
pub(crate) fn use_in(root_manifest: &mut DocumentMut) {
    let dependency = InlineTable::from_iter([("path", FOLDER), ("package", "casebook-linked")]);
    root_manifest["workspace"]["dependencies"]["casebook"] = value(dependency);
}

/// Gives the harness itself to an exercise whose test binary asks cargo how to make further builds.
pub(crate) fn avoid_if_needed(manifest: &mut DocumentMut, entry: &Entry, exercise: &Exercise) {
    let has_further_builds = exercise.tables.iter().any(|table| !table.kind.takes_an_input() && !table.hidden);
    let may_listen = manifest.to_string().contains("loopback");
    if !has_further_builds && !may_listen && exercise.declarations.apart.is_empty() {
        return;
    }
    let harness = "../".repeat(entry.path("").split('/').count()) + "harness";
    for section in ["dependencies", "dev-dependencies"] {
        let dependencies = manifest.as_table_mut().get_mut(section).and_then(Item::as_table_like_mut);
        if let Some(dependencies) = dependencies.filter(|it| it.contains_key("casebook")) {
            dependencies.insert("casebook", value(InlineTable::from_iter([("path", harness.as_str())])));
        }
    }
}
