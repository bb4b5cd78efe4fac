//! Reads `exercise.toml`.

use anyhow::{Context, Result, ensure};
use casebook_engine::build_dir::Permissions;
use casebook_engine::declarations::{CANDIDATE, REPAIRED};
use casebook_engine::home::Home;
use serde::Deserialize;

use super::conventions::{CONVENTIONS, MANIFEST};
use crate::plumbing::files;
use std::path::Path;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    language: String,
    pub generation: Option<String>,
    /// Within a week, exercises come in this order, and then in that of their names.
    #[serde(default)]
    order: i64,
    /// Students write their answers in the file of this name.
    pub answers: Option<String>,
    #[serde(default)]
    pub near_misses: Vec<String>,
    #[serde(default)]
    pub proposals: Vec<String>,
    /// Every implementation may import these modules of the exercise, and students get them.
    #[serde(default)]
    pub shared: Vec<String>,
    /// These exceptions are errors. Any other is a panic.
    #[serde(default)]
    pub errors: Vec<String>,
    /// These are requirements, as pip takes them.
    #[serde(default)]
    pub packages: Vec<String>,
    #[serde(default)]
    pub allow: Vec<String>,
}

impl Manifest {
    pub fn of(home: &Home) -> Result<Self> {
        let text = files::read_text(&home.dir.join(MANIFEST))?;
        let read = || {
            let manifest: Self = toml::from_str(&text)?;
            manifest.check(home).map(|()| manifest)
        };
        read().with_context(|| format!("cannot read {}", home.relative(&home.dir.join(MANIFEST))))
    }

    /// A manifest that cannot be read is reported when its exercise is built.
    pub(super) fn order_of(dir: &Path) -> i64 {
        let manifest = files::read_text(&dir.join(MANIFEST)).ok().and_then(|text| toml::from_str::<Self>(&text).ok());
        manifest.map_or(0, |it| it.order)
    }

    fn check(&self, home: &Home) -> Result<()> {
        let name = CONVENTIONS.name;
        ensure!(self.language == name, "its `language` has to be \"{name}\"; a Rust exercise has a Cargo.toml instead");
        self.permissions()?;
        let mut seen = vec![CANDIDATE, REPAIRED, "checks"];
        for module in self.near_misses.iter().chain(&self.proposals).chain(&self.shared) {
            let shown = module.escape_debug();
            ensure!(is_a_name(module), "`{shown}` is no module's name; give the name alone, without `.py`");
            ensure!(!seen.contains(&&**module), "`{shown}` is listed twice, or is one that needs no listing");
            ensure!(
                !CONVENTIONS.files_of(&home.dir, module).is_empty(),
                "it lists `{shown}`, and there is no {shown}.py"
            );
            seen.push(module);
        }
        for error in &self.errors {
            ensure!(
                is_a_name(error),
                "`errors` takes plain names such as ValueError, and has `{}`",
                error.escape_debug()
            );
        }
        // These go into a file for pip, where anything else could be an option or an address.
        for package in &self.packages {
            let is_plain = package.starts_with(|c: char| c.is_ascii_alphanumeric())
                && package.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,<>=!~* ".contains(c));
            ensure!(
                is_plain,
                "`packages` takes such as \"numpy\" or \"numpy>=2\", and has `{}`",
                package.escape_debug()
            );
        }
        Ok(())
    }

    pub(super) fn permissions(&self) -> Result<Permissions> {
        Permissions::named(&self.allow).map_err(anyhow::Error::msg)
    }
}

fn is_a_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}
