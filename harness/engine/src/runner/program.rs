//! Runs a whole program once, in a process and a folder of its own.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use walkdir::WalkDir;

use super::pool::Pool;
use super::prints::Prints;
use crate::outcome::{Call, Crash, Outcome};
use crate::program::{Input, MAX_OUTPUT_BYTES, NO_FILE, Output, STREAMS, WORK};
use crate::protocol::{Request, WORKER_VARIABLE};
use crate::table::{Case, Limits};
use crate::value::{self, UnknownKeys, Value};
use crate::workers::Launch;
use crate::{paths, platform, text};

const MOST_FILES: usize = 1000;

/// A folder that is removed when this is dropped.
#[derive(Default)]
struct Folder(PathBuf);

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub(super) fn call(pool: &Pool, launch: &Launch, name: &str, request: &Request, case: &Case) -> io::Result<Call> {
    let input = match Input::read(&case.input) {
        Ok(input) => input,
        Err(misfit) => return Ok(Call::from(Outcome::Misfit(misfit))),
    };
    let mut folder = Folder::default();
    let mut worker = pool.start(launch, request, |command| {
        platform::name_program(command.args(&input.args).env(WORKER_VARIABLE, "1"), name);
        // A sandbox gives each worker a temporary folder, and lets it write nowhere else.
        let own = command.get_envs().find(|(variable, _)| *variable == "TMPDIR").and_then(|(_, path)| path);
        let unguessable = RandomState::new().hash_one(());
        folder.0 = own.map_or_else(env::temp_dir, PathBuf::from).join(format!("casebook-{unguessable:x}"));
    })?;
    let prepare = Request::Prepare { folder: folder.0.to_string_lossy().into_owned(), input: case.input.to_string() };
    match worker.ask(&prepare, Limits::default().timeout * 6)?.outcome {
        Outcome::Returns(_) => worker.used = false,
        other => return Err(io::Error::other(format!("cannot make {}: {}", folder.0.display(), other.to_value()))),
    }
    let ending = worker.ask(request, case.limits.timeout)?.outcome;
    let witness = worker.witness();
    drop(worker);
    // The program's files are read with the runner's rights, so no link may lead elsewhere.
    if !folder.0.symlink_metadata().is_ok_and(|it| it.is_dir()) {
        return Ok(witness.of(Call::from(Outcome::Refused("it removed or replaced its own folder".to_owned()))));
    }
    let call = witness.of(collect(&folder.0, ending));
    drop(folder);
    Ok(call)
}

fn collect(folder: &Path, ending: Outcome) -> Call {
    let [stdout, stderr] = [STREAMS[1], STREAMS[2]].map(|name| read(&folder.join(name), name, MAX_OUTPUT_BYTES));
    let exit = match &ending {
        Outcome::Returns(code) => value::from_value(code, UnknownKeys::Refuse).ok(),
        // Windows gives the whole number where others give its last byte, and a fault as a very large one.
        Outcome::Crash(Crash::Exited(code)) if code.unsigned_abs() < 1 << 16 => Some(*code as u8),
        _ => None,
    };
    let mut prints = Prints::default();
    let shown = [stdout.as_ref().ok().filter(|_| exit.is_none()), stderr.as_ref().ok()];
    shown.into_iter().flatten().for_each(|printed| prints.push(printed.as_bytes()));
    let outcome = stdout.and_then(|stdout| Ok((stdout, stderr?))).and_then(|(stdout, stderr)| {
        let Some(exit) = exit else { return Ok(ending) };
        let output = Output { stdout, exit, stderr, files: files_in(&folder.join(WORK))?.into_iter().collect() };
        let json = value::to_json(&output).map_err(|unwritable| unwritable.0)?;
        Value::parse(&json).map(Outcome::Returns).map_err(|error| error.message)
    });
    Call::new(outcome.unwrap_or_else(Outcome::Refused), prints.into_text())
}

fn files_in(folder: &Path) -> Result<Vec<(String, String)>, String> {
    let mut files = Vec::new();
    let mut room = MAX_OUTPUT_BYTES;
    for (count, entry) in WalkDir::new(folder).follow_root_links(false).min_depth(1).into_iter().enumerate() {
        let entry = entry.map_err(|_| "it left a folder that cannot be read")?;
        let text = match entry.file_type() {
            _ if count == MOST_FILES => return Err(format!("it left more than {MOST_FILES} files and folders")),
            kind if kind.is_file() => read(entry.path(), "its files", room)?,
            kind if kind.is_dir() && fs::read_dir(entry.path()).is_ok_and(|mut it| it.next().is_some()) => continue,
            _ => NO_FILE.to_owned(),
        };
        room = room.saturating_sub(text.len());
        files.push((paths::slash_path(folder, entry.path()), text));
    }
    Ok(files)
}

/// A byte that is not UTF-8 becomes `�\xff`, so that two such outputs still differ, and neither passes for text.
fn read(path: &Path, what: &str, limit: usize) -> Result<String, String> {
    let is_plain = path.symlink_metadata().is_ok_and(|it| it.is_file());
    let bytes = if is_plain { text::read_bytes(path, limit) } else { Err(io::ErrorKind::NotFound.into()) };
    let bytes = bytes.map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => format!("it wrote more than {} MiB to {what}", MAX_OUTPUT_BYTES >> 20),
        _ => format!("{what} could not be read: {error}"),
    })?;
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("\u{fffd}\\x{byte:02x}")));
    }
    Ok(text::with_lf(&text))
}
