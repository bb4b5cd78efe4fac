//! A folder to keep files and run commands in.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::command::{self, CARGO};
use crate::{Output, cache};

/// Paths given to its methods are relative to it. Its builds go to [`Folder::target`], outside it.
#[derive(Clone)]
pub struct Folder {
    root: PathBuf,
    temporary: Arc<TempDir>,
    target: Arc<OnceLock<TempDir>>,
    /// In place of that one.
    kept_target: Option<PathBuf>,
    /// Every command that it runs gets these.
    variables: Vec<(&'static str, &'static str)>,
}

impl Folder {
    /// An empty folder with no course or workspace above it, removed with its last user.
    pub fn empty() -> Self {
        Self::at(tempfile::Builder::new().prefix("casebook-").tempdir().expect("a temporary folder"))
    }

    /// An empty folder whose target folder is empty too, for work that compiles nothing.
    pub fn without_rust() -> Self {
        Self::empty().with_builds(tempfile::tempdir().expect("a target folder"))
    }

    /// An empty folder for the one test that compiles the tools for this `purpose`. Until their sources change, it has the
    /// same path and the same builds in every run, which begin with the xtask's dependencies.
    pub fn for_building_tools(purpose: &str) -> Self {
        let (name, target) = cache::kept_target(purpose);
        let name = format!("casebook-{name}");
        // A run that was killed leaves it behind.
        _ = fs::remove_dir_all(std::env::temp_dir().join(&name));
        let temporary = tempfile::Builder::new().prefix(&name).rand_bytes(0).tempdir().expect("a temporary folder");
        Self { kept_target: Some(target), ..Self::at(temporary) }
    }

    fn at(temporary: TempDir) -> Self {
        // Cargo reports real paths, and macOS reaches its temporary folder through a link.
        let root =
            if cfg!(unix) { temporary.path().canonicalize().expect("its real path") } else { temporary.path().into() };
        Self { root, temporary: Arc::new(temporary), target: Arc::default(), kept_target: None, variables: Vec::new() }
    }

    /// Its builds go to this folder, which outlasts the test.
    pub(crate) fn keeping_builds_in(self, target: PathBuf) -> Self {
        Self { kept_target: Some(target), ..self }
    }

    /// Its builds begin as these.
    pub(crate) fn with_builds(self, target: TempDir) -> Self {
        Self { target: Arc::new(target.into()), ..self }
    }

    /// Cargo gives each unit a folder of its own there.
    pub(crate) fn under_new_layout(self) -> Self {
        Self { variables: cache::NEW_LAYOUT.into(), ..self }.with_builds(cache::seeded_target_under_new_layout())
    }

    /// An empty folder in which cargo is set up as in this one.
    pub(crate) fn another(&self) -> Self {
        Self { variables: self.variables.clone(), ..Self::empty() }
    }

    /// Whether it builds other dependencies than the warm folders hold, or builds them in another way.
    pub(crate) fn builds_its_own_way(&self) -> bool {
        self.kept_target.is_some() || !self.variables.is_empty()
    }

    /// A subfolder of the same workspace, which shares this one's builds.
    pub fn inside(&self, path: impl AsRef<Path>) -> Self {
        Self { root: self.path(path), ..self.clone() }
    }

    /// A subfolder that is a workspace of its own, such as a handout, with builds of its own.
    pub fn workspace(&self, path: impl AsRef<Path>) -> Self {
        Self {
            root: self.path(path),
            temporary: Arc::clone(&self.temporary),
            target: Arc::default(),
            kept_target: None,
            variables: self.variables.clone(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// The `CARGO_TARGET_DIR` of its commands.
    pub fn target(&self) -> &Path {
        self.kept_target.as_deref().unwrap_or_else(|| self.target.get_or_init(cache::seeded_target).path())
    }

    pub fn exists(&self, path: impl AsRef<Path>) -> bool {
        self.path(path).exists()
    }

    /// Makes the file's folder if need be.
    #[track_caller]
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        let written =
            fs::create_dir_all(path.parent().expect("a file's folder")).and_then(|()| fs::write(&path, bytes));
        written.unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
        self
    }

    #[track_caller]
    pub fn read(&self, path: impl AsRef<Path>) -> String {
        let path = self.path(path);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
    }

    #[track_caller]
    pub fn read_json(&self, path: impl AsRef<Path>) -> serde_json::Value {
        let text = self.read(path);
        serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error}, in:\n{text}"))
    }

    /// Replaces every `old`, of which there must be one.
    #[track_caller]
    pub fn replace(&self, path: impl AsRef<Path>, old: &str, new: &str) -> &Self {
        let text = self.read(&path);
        assert!(text.contains(old), "no {old:?} in {}:\n{text}", path.as_ref().display());
        self.write(path, text.replace(old, new))
    }

    /// Rewrites a JSON file.
    #[track_caller]
    pub fn edit_json(&self, path: impl AsRef<Path>, edit: impl FnOnce(&mut serde_json::Value)) -> &Self {
        let mut json = self.read_json(&path);
        edit(&mut json);
        self.write(path, format!("{json:#}\n"))
    }

    /// Removes a file, or a folder with all in it.
    #[track_caller]
    pub fn remove(&self, path: impl AsRef<Path>) -> &Self {
        let path = self.path(path);
        let removed = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
        removed.unwrap_or_else(|error| panic!("cannot remove {}: {error}", path.display()));
        self
    }

    /// Copies a file or a folder from anywhere.
    #[track_caller]
    pub fn copy_in(&self, from: &Path, to: impl AsRef<Path>) -> &Self {
        if from.is_file() {
            return self.write(to, fs::read(from).expect("a file to copy"));
        }
        for (path, bytes) in self.files(from) {
            self.write(to.as_ref().join(path), bytes);
        }
        self
    }

    /// The bytes of every file in a folder, by `/` path from that folder.
    pub fn files(&self, folder: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
        let folder = self.path(folder);
        let entries = WalkDir::new(&folder).into_iter().map(|entry| entry.expect("a readable folder"));
        let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| {
            (
                casebook_engine::paths::slash_path(&folder, entry.path()),
                fs::read(entry.path()).expect("a readable file"),
            )
        });
        files.collect()
    }

    /// For a run that needs more than arguments. [`Output::of`] runs it.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = command::clean(&program);
        // A handout's test binary needs the shared harness beside it, as cargo would tell it.
        if let Some(folder) = Path::new(&program).parent().filter(|folder| folder.starts_with(self.target())) {
            let inherited = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
            let folders = [folder.to_owned()].into_iter().chain(std::env::split_paths(&inherited));
            command.env("LD_LIBRARY_PATH", std::env::join_paths(folders).expect("folders that can be in a path"));
        }
        cache::build_in(&mut command, self.target()).current_dir(&self.root).envs(self.variables.clone());
        command
    }

    #[track_caller]
    pub fn run(&self, program: impl AsRef<OsStr>, arguments: &[&str]) -> Output {
        Output::of(self.command(program).args(arguments))
    }

    #[track_caller]
    pub fn cargo(&self, arguments: &[&str]) -> Output {
        self.run(CARGO, arguments)
    }

    #[track_caller]
    pub fn xtask(&self, arguments: &[&str]) -> Output {
        self.run(cache::xtask_binary(), arguments)
    }

    /// Builds an exercise's test binary, which [`Folder::run`] starts faster than cargo does.
    #[track_caller]
    pub fn test_binary(&self, exercise: &str) -> PathBuf {
        let format = "--message-format=json-render-diagnostics";
        self.cargo(&["test", "--no-run", "-p", exercise, "--test", "cases", format]).executable()
    }
}
