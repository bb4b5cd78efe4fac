//! A cell as the folder that a recipe builds in.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use casebook_engine::build_dir::{BuildDir, Usage, WorkerCommand, WorkerFiles};

use super::cell::Cell;

/// The sandbox limits the compiler's processor time. This is for one that waits, and allows for a busy machine.
const LONGEST_COMPILATION: Duration = Duration::from_secs(600);
const MOST_ERROR_BYTES: u64 = 8 << 20;

impl BuildDir for Cell {
    fn sources(&self) -> PathBuf {
        Cell::sources(self)
    }

    fn out(&self) -> PathBuf {
        Cell::out(self)
    }

    fn usage(&self) -> Usage {
        Usage::Grading
    }

    fn compile(&self, compiler: Command) -> io::Result<Output> {
        let mut command = self.compiler(&compiler)?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(self.log())?);
        let mut child = command.spawn().map_err(|it| io::Error::other(format!("cannot start the compiler: {it}")))?;
        let start = Instant::now();
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None if start.elapsed() > LONGEST_COMPILATION => child.kill()?,
                None => {}
            }
            std::thread::sleep(Duration::from_millis(1));
        };
        let mut stderr = Vec::new();
        File::open(self.log())?.take(MOST_ERROR_BYTES).read_to_end(&mut stderr)?;
        Ok(Output { status, stdout: Vec::new(), stderr })
    }

    fn worker(&self, executable: &Path, memory: u64, files: Option<&WorkerFiles>) -> io::Result<WorkerCommand> {
        self.worker_among(executable, memory, files.unwrap_or(&WorkerFiles::default()))
    }

    fn has_own_ports(&self) -> bool {
        self.is_confined()
    }

    fn another(&self, _: &str) -> io::Result<Arc<dyn BuildDir>> {
        Ok(Arc::new(self.sibling()?))
    }
}
