//! Starts workers, and keeps those that are idle.

use std::io;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use super::process::Worker;
use crate::build::Launch;
use crate::protocol::{Request, WORKER_FLAG};
use crate::table::Limits;

pub(super) struct Pool {
    pub stop: Arc<AtomicBool>,
    /// By implementation, the longest idle first.
    idle: Mutex<Vec<(String, Worker)>>,
    most_idle: usize,
}

impl Pool {
    pub fn new() -> Self {
        // At least one for each implementation of a large exercise, which may be called in turn.
        let most_idle = 16.max(3 * std::thread::available_parallelism().map_or(1, usize::from));
        Self { stop: Arc::default(), idle: Mutex::default(), most_idle }
    }

    /// The `role` gives the command its arguments, or whatever else makes it a worker.
    pub fn start(&self, launch: &Launch, request: &Request, role: impl FnOnce(&mut Command)) -> io::Result<Worker> {
        let command = launch(request.memory_allowance().unwrap_or(Limits::default().memory_mb << 20));
        let started = command.and_then(|mut command| {
            role(&mut command);
            Worker::start(command, self.stop.clone())
        });
        started.map_err(|error| io::Error::new(error.kind(), format!("cannot start a worker: {error}")))
    }

    /// One for functions and checks.
    pub fn start_for(&self, launch: &Launch, request: &Request) -> io::Result<Worker> {
        self.start(launch, request, |command| _ = command.arg(WORKER_FLAG))
    }

    pub fn take(&self, implementation: &str) -> Option<Worker> {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let position = idle.iter().rposition(|(name, _)| name == implementation)?;
        Some(idle.remove(position).1)
    }

    pub fn keep(&self, implementation: &str, worker: Option<Worker>) {
        let Some(worker) = worker.filter(|worker| worker.sound) else { return };
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        idle.push((implementation.to_owned(), worker));
        let evicted = (idle.len() > self.most_idle).then(|| idle.remove(0));
        // Ending a worker waits for it, which should hold up no other thread.
        drop(idle);
        drop(evicted);
    }

    pub fn dismiss(&self) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }
}
