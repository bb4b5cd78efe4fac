//! A package, as `cargo metadata` describes it.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use casebook_engine::build_dir::Permissions;
use serde::Deserialize;

use crate::settings::Settings;
use crate::variables::About;

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    #[serde(flatten)]
    about: About,
    pub(super) edition: String,
    features: BTreeMap<String, Vec<String>>,
    pub(super) manifest_path: PathBuf,
    pub(super) targets: Vec<Target>,
    pub(super) dependencies: Vec<Dependency>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
pub struct Target {
    pub(super) name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
}

#[derive(Deserialize)]
pub(super) struct Dependency {
    pub name: String,
    pub(crate) req: String,
    pub kind: Option<String>,
    pub rename: Option<String>,
    pub optional: bool,
    pub target: Option<String>,
    pub path: Option<PathBuf>,
}

impl Package {
    /// Reads what [`metadata`](super::metadata) gave.
    pub fn all_in(metadata: &[u8]) -> io::Result<Vec<Self>> {
        #[derive(Deserialize)]
        struct Metadata {
            packages: Vec<Package>,
        }
        Ok(serde_json::from_slice::<Metadata>(metadata)?.packages)
    }

    /// The `CARGO_PKG_` variables.
    pub fn variables(&self) -> BTreeMap<String, String> {
        self.about.variables()
    }

    /// An error reads on from the exercise's name.
    pub fn settings(&self) -> Result<(Settings, Permissions), String> {
        Settings::read(&self.metadata)
    }

    /// Cargo reports the features only of a library that compiled.
    pub(super) fn default_features(&self) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        let mut waiting = vec!["default"];
        while let Some(name) = waiting.pop() {
            if let Some(implied) = self.features.get(name)
                && found.insert(name.to_owned())
            {
                // `DEPENDENCY/FEATURE` also turns on the feature that has the dependency's name.
                waiting.extend(implied.iter().filter_map(|it| it.split('/').next()));
            }
        }
        found
    }
}

impl Target {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|it| it == kind)
    }

    pub fn is_library(&self) -> bool {
        self.is("lib") || self.is("rlib")
    }
}
