//! One worker's own folder, and what can be seen from it of whatever stood in a call's way.

use std::path::Path;
use std::{fs, io};

use casebook_engine::build_dir::{Permissions, Surroundings};
use casebook_engine::outcome::{Call, Crash, Outcome};
use tempfile::TempDir;

use super::policy::MOST_FILE_MIB;
use super::{kernel, run_folder};

/// With less room than this, a program that failed may have run out of it, and then removed its files.
const LEAST_ROOM: u64 = 32 << 20;
/// These are Linux's numbers for the errors that limits cause, which each language's standard library prints.
const LIMITS: &[(u8, &str)] = &[
    (11, "the sandbox's limit on threads may have been reached"),
    (24, "the sandbox's limit on open files was reached"),
    (28, "the grader's temporary disk was full"),
    (38, "the sandbox refused a system call"),
    (122, "the quota on the grader's temporary disk was used up"),
];

pub(crate) struct WorkerFolder {
    folder: TempDir,
    permissions: Permissions,
    pub(crate) supervisor: Option<kernel::Supervisor>,
}

impl WorkerFolder {
    pub(crate) fn new(cell: &Path, permissions: Permissions) -> io::Result<Self> {
        Ok(Self { folder: TempDir::with_prefix_in("scratch-", cell)?, permissions, supervisor: None })
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }
}

impl Surroundings for WorkerFolder {
    fn is_untouched(&self) -> bool {
        // Each case has its own processes and its own ports.
        if self.permissions.are_any() {
            return false;
        }

        let has_been_refused = self.supervisor.as_ref().is_some_and(|it| it.refusal().is_some());
        !has_been_refused && fs::read_dir(self.path()).is_ok_and(|mut entries| entries.next().is_none())
    }

    fn obstacle(&self, call: &Call) -> Option<String> {
        if let Some(refusal) = self.supervisor.as_ref().and_then(kernel::Supervisor::refusal) {
            return Some(format!("the sandbox refused {refusal}"));
        }
        if kernel::room_in(self.path()).is_some_and(|bytes| bytes < LEAST_ROOM) {
            return Some("the grader's temporary disk was full, or nearly so".to_owned());
        }
        let message = match &call.outcome {
            Outcome::Crash(Crash::FileTooLarge) => {
                return Some(format!("the sandbox refused a file of more than {MOST_FILE_MIB} MiB"));
            }
            Outcome::Error(message) | Outcome::Panics { message, .. } => message,
            _ => "",
        };
        let mut said = [message, &call.prints].into_iter().filter(|text| !text.is_empty());
        said.find_map(limit_named_in).map(str::to_owned)
    }
}

fn limit_named_in(text: &str) -> Option<&'static str> {
    let is_named = |code| {
        [format!("(os error {code})"), format!("Os {{ code: {code},"), format!("[Errno {code}]")]
            .iter()
            .any(|words| text.contains(words))
    };
    LIMITS.iter().find(|(code, _)| is_named(code)).map(|(_, words)| *words)
}

impl Drop for WorkerFolder {
    fn drop(&mut self) {
        run_folder::remove(self.path());
    }
}
