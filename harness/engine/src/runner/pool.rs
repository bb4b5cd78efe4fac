//! Starts workers, and keeps those that are idle.

use std::io;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use super::process::Worker;
use crate::protocol::{Request, WORKER_FLAG};
use crate::table::Limits;
use crate::workers::Launch;

/// What a worker may be used for.
#[derive(Clone, PartialEq)]
pub(super) enum WorkerUse {
    /// The worker answers checks and other questions. It has run no implementation, which could have tampered with
    /// them.
    Questions,
    /// The allocator keeps what an earlier call freed, so a worker stays with one limit on memory.
    Calls { apart: Option<String>, memory_mb: u64 },
}

pub(super) struct Pool {
    pub stop: Arc<AtomicBool>,
    /// The worker that has been idle longest comes first.
    idle: Mutex<Vec<(WorkerUse, Worker)>>,
    most_idle: usize,
}

impl Pool {
    /// A case may need `workers_for_a_case` at once.
    pub(crate) fn new(workers_for_a_case: usize) -> Self {
        let most_idle = 2 * workers_for_a_case * std::thread::available_parallelism().map_or(1, usize::from);
        Self { stop: Arc::default(), idle: Mutex::default(), most_idle }
    }

    /// Starts a worker. `configure` gives the command its arguments, or whatever else makes it a worker.
    pub(crate) fn start(
        &self,
        launch: &Launch,
        request: &Request,
        configure: impl FnOnce(&mut Command),
    ) -> io::Result<Worker> {
        let command = launch(request.memory_allowance().unwrap_or(Limits::default().memory_mb << 20));
        let started = command.and_then(|mut worker| {
            configure(&mut worker.command);
            Worker::start(worker, self.stop.clone())
        });
        started.map_err(|error| io::Error::new(error.kind(), format!("cannot start a worker: {error}")))
    }

    /// Starts a worker for functions and checks.
    pub(crate) fn start_for(&self, launch: &Launch, request: &Request) -> io::Result<Worker> {
        self.start(launch, request, |command| {
            command.arg(WORKER_FLAG);
        })
    }

    pub(crate) fn take(&self, wanted: &WorkerUse) -> Option<Worker> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let position = idle.iter().rposition(|(kept_for, _)| kept_for == wanted)?;
        Some(idle.remove(position).1)
    }

    pub(crate) fn keep(&self, kept_for: &WorkerUse, worker: Worker) {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push((kept_for.clone(), worker));
        let evicted = if idle.len() > self.most_idle { Some(idle.remove(0)) } else { None };
        // Ending a worker waits for it, which should hold up no other thread.
        drop(idle);
        drop(evicted);
    }

    pub(crate) fn dismiss(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}
