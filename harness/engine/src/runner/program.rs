//! Runs a whole program once, in a process and a folder of its own.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use walkdir::WalkDir;

use super::pool::Pool;
use super::prints::Prints;
use crate::outcome::{Call, Crash, Outcome};
use crate::program::{self, Input, MAX_OUTPUT_BYTES, NO_FILE, Output, STDERR, STDOUT, WORK};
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

/// The worker is started under the `name`, if it is given one.
pub(super) fn call(
    pool: &Pool,
    launch: &Launch,
    name: Option<&str>,
    request: &Request,
    case: &Case,
) -> io::Result<Call> {
    let input = match Input::read(&case.input) {
        Ok(input) => input,
        Err(misfit) => return Ok(Call::from(Outcome::Misfit(misfit))),
    };
    let mut folder = Folder::default();
    let mut worker = pool.start(launch, request, |command| {
        command.args(&input.args).env(WORKER_VARIABLE, "1");
        if let Some(name) = name {
            platform::name_program(command, name);
        }
        // A sandbox gives each worker a temporary folder, and lets it write nowhere else.
        let own = command.get_envs().find(|(variable, _)| *variable == "TMPDIR").and_then(|(_, path)| path);
        let unguessable = RandomState::new().hash_one(());
        folder.0 = own.map_or_else(env::temp_dir, PathBuf::from).join(format!("casebook-{unguessable:x}"));
    })?;
    let is_exact = case.rules.is_exact;
    let input = value::to_json(&input.as_bytes(is_exact)).map_err(|unwritable| io::Error::other(unwritable.0))?;
    let prepare = Request::Prepare { folder: folder.0.to_string_lossy().into_owned(), input };
    match worker.ask(&prepare, Limits::default().timeout * 6)?.outcome {
        Outcome::Returns(_) => worker.has_answered = false,
        other => return Err(io::Error::other(format!("cannot make {}: {}", folder.0.display(), other.to_value()))),
    }
    let ending = worker.ask(request, case.limits.timeout)?.outcome;
    let obstacle_log = worker.obstacle_log();
    drop(worker);
    // The program's files are read with the runner's rights, so no link may lead elsewhere.
    if !folder.0.symlink_metadata().is_ok_and(|it| it.is_dir()) {
        let refusal = Outcome::Refused("it removed or replaced its own folder".to_owned());
        return Ok(obstacle_log.annotate(Call::from(refusal)));
    }
    let call = obstacle_log.annotate(collect(&folder.0, ending, is_exact));
    drop(folder);
    Ok(call)
}

fn collect(folder: &Path, ending: Outcome, is_exact: bool) -> Call {
    let stdout = read(&folder.join(STDOUT), STDOUT, MAX_OUTPUT_BYTES, is_exact);
    let stderr = read(&folder.join(STDERR), STDERR, MAX_OUTPUT_BYTES, is_exact);
    let exit = match &ending {
        Outcome::Returns(code) => value::from_value(code, UnknownKeys::Refuse).ok(),
        // Windows gives the whole number where others give its last byte, and a fault as a very large one.
        Outcome::Crash(Crash::Exited(code)) if code.unsigned_abs() < 1 << 16 => Some(*code as u8),
        _ => None,
    };
    let mut prints = Prints::default();
    if exit.is_none()
        && let Ok(stdout) = &stdout
    {
        prints.push(stdout.as_bytes());
    }
    if let Ok(stderr) = &stderr {
        prints.push(stderr.as_bytes());
    }
    let outcome = match (stdout, stderr, exit) {
        (Err(reason), _, _) | (_, Err(reason), _) => Outcome::Refused(reason),
        (Ok(_), Ok(_), None) => ending,
        (Ok(stdout), Ok(stderr), Some(exit)) => {
            output(folder, stdout, stderr, exit, is_exact).map_or_else(Outcome::Refused, Outcome::Returns)
        }
    };
    Call::new(outcome, prints.into_text())
}

/// Gives all that a finished program left as one value, or the reason why it cannot be compared.
fn output(folder: &Path, stdout: String, stderr: String, exit: u8, is_exact: bool) -> Result<Value, String> {
    let files = files_in(&folder.join(WORK), is_exact)?.into_iter().collect();
    let json = value::to_json(&Output { stdout, exit, stderr, files }).map_err(|unwritable| unwritable.0)?;
    Value::parse(&json).map_err(|error| error.message)
}

fn files_in(folder: &Path, is_exact: bool) -> Result<Vec<(String, String)>, String> {
    let mut files = Vec::new();
    let mut room = MAX_OUTPUT_BYTES;
    for (count, entry) in WalkDir::new(folder).follow_root_links(false).min_depth(1).into_iter().enumerate() {
        let entry = entry.map_err(|_| "it left a folder that cannot be read")?;
        let text = match entry.file_type() {
            _ if count == MOST_FILES => return Err(format!("it left more than {MOST_FILES} files and folders")),
            kind if kind.is_file() => read(entry.path(), "its files", room, is_exact)?,
            kind if kind.is_dir() && fs::read_dir(entry.path()).is_ok_and(|mut it| it.next().is_some()) => continue,
            _ => NO_FILE.to_owned(),
        };
        room = room.saturating_sub(text.len());
        files.push((paths::slash_path(folder, entry.path()), text));
    }
    Ok(files)
}

fn read(path: &Path, what: &str, limit: usize, is_exact: bool) -> Result<String, String> {
    let is_plain = path.symlink_metadata().is_ok_and(|it| it.is_file());
    let bytes = if is_plain { text::read_bytes(path, limit) } else { Err(io::ErrorKind::NotFound.into()) };
    let bytes = bytes.map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => format!("it wrote more than {} MiB to {what}", MAX_OUTPUT_BYTES >> 20),
        _ => format!("{what} could not be read: {error}"),
    })?;
    Ok(program::compared(&bytes, is_exact))
}
