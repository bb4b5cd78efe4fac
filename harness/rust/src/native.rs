//! Describes a folder in which a dependency's build script has the linker look for native libraries.

use std::path::{Path, PathBuf};
use std::{fs, io};

use casebook_engine::hash;
use casebook_engine::tree::failed;
use serde::{Deserialize, Serialize};

const LIBRARY_EXTENSIONS: &[&str] = &["a", "lib", "o", "so", "dylib"];

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct NativeFolder {
    /// The kind of search path, as rustc names it, such as `native`.
    kind: String,
    path: PathBuf,
    /// Whether the dependency made it or came with it. Any other folder is the system's.
    is_own: bool,
}

impl NativeFolder {
    /// Reads `[KIND=]PATH`, from the script of a dependency whose files are in `own_folders`.
    pub(crate) fn new(reported: &str, own_folders: &[&Path]) -> Self {
        let is_kind = |word: &str| ["dependency", "crate", "native", "framework", "all"].contains(&word);
        let (kind, path) = reported.split_once('=').filter(|(kind, _)| is_kind(kind)).unwrap_or(("all", reported));
        let path = PathBuf::from(path);
        Self { kind: kind.to_owned(), is_own: own_folders.iter().any(|own| path.starts_with(own)), path }
    }

    pub(crate) fn flag(&self) -> String {
        format!("-L{}={}", self.kind, self.path.display())
    }

    /// Uses copies of its libraries under `folder`, and of nothing else that lies beside them.
    pub(crate) fn move_under(&mut self, folder: &Path) -> io::Result<()> {
        if !self.is_own || !self.path.is_dir() {
            return Ok(());
        }
        let copy = folder.join(format!("{:.12}", hash::sha256(self.path.as_os_str().as_encoded_bytes())));
        fs::create_dir_all(&copy)?;
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let file = entry.path();
            let is_library = file.extension().is_some_and(|it| LIBRARY_EXTENSIONS.iter().any(|known| it == *known));
            let to = copy.join(entry.file_name());
            if is_library && file.is_file() && !to.exists() {
                fs::copy(&file, to).map_err(|error| failed(&format!("copy {}", file.display()), &error))?;
            }
        }
        self.path = copy;
        Ok(())
    }
}
