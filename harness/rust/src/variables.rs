//! Makes the variables in which cargo describes a package, both to the compiler and to the code that it runs.

use std::collections::BTreeMap;

use semver::Version;
use serde::Deserialize;

/// The part of `cargo metadata`'s package that they come from.
#[derive(Deserialize)]
pub(super) struct About {
    name: String,
    version: String,
    authors: Vec<String>,
    description: Option<String>,
    homepage: Option<String>,
    repository: Option<String>,
    license: Option<String>,
    license_file: Option<String>,
    rust_version: Option<String>,
    readme: Option<String>,
}

impl About {
    /// Cargo sets each of them, to nothing where the manifest is silent.
    pub(crate) fn variables(&self) -> BTreeMap<String, String> {
        let version = Version::parse(&self.version).unwrap_or(Version::new(0, 0, 0));
        let or_nothing = |value: &Option<String>| value.clone().unwrap_or_default();
        let values = [
            ("NAME", self.name.clone()),
            ("VERSION", self.version.clone()),
            ("VERSION_MAJOR", version.major.to_string()),
            ("VERSION_MINOR", version.minor.to_string()),
            ("VERSION_PATCH", version.patch.to_string()),
            ("VERSION_PRE", version.pre.to_string()),
            ("AUTHORS", self.authors.join(":")),
            ("DESCRIPTION", or_nothing(&self.description)),
            ("HOMEPAGE", or_nothing(&self.homepage)),
            ("REPOSITORY", or_nothing(&self.repository)),
            ("LICENSE", or_nothing(&self.license)),
            ("LICENSE_FILE", or_nothing(&self.license_file)),
            ("RUST_VERSION", or_nothing(&self.rust_version)),
            ("README", or_nothing(&self.readme)),
        ];
        let mut variables = BTreeMap::new();
        for (name, value) in values {
            variables.insert(format!("CARGO_PKG_{name}"), value);
        }
        variables
    }
}
