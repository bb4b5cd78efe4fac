//! The harness and the xtask, as a course carries them.

use std::path::Path;

use crate::{Files, Folder};

const FOLDERS: [&str; 2] = ["harness", "xtask"];

impl Folder {
    /// Every file of its harness and its xtask.
    pub fn tools(&self) -> Files {
        self.tools_under(self.root())
    }

    /// What a course gets of the tools in this copy of the repository: all but their tests and what those depend on.
    pub fn tools_shipped_by(&self, repository: &Path) -> Files {
        let mut tools = self.tools_under(repository);
        // The plugin goes into the wheel, and into no course.
        tools.retain(|path, _| !path.starts_with("xtask/pytest/"));
        let crates: Vec<_> =
            tools.keys().filter_map(|path| path.strip_suffix("Cargo.toml")).map(str::to_owned).collect();
        for folder in crates {
            tools.retain(|path, _| !path.starts_with(&format!("{folder}tests/")));
            let path = format!("{folder}Cargo.toml");
            let manifest = String::from_utf8_lossy(&tools[&path]).into_owned();
            let sections: Vec<_> = manifest.split("\n\n").filter(|it| !it.contains("dev-dependencies]")).collect();
            tools.insert(path, format!("{}\n", sections.join("\n\n").trim_end()).into());
        }
        tools
    }

    fn tools_under(&self, root: &Path) -> Files {
        let files_of = |folder| self.files(root.join(folder)).into_iter().map(move |it| (folder, it));
        FOLDERS
            .into_iter()
            .flat_map(files_of)
            .map(|(folder, (path, bytes))| (format!("{folder}/{path}"), bytes))
            .collect()
    }
}
