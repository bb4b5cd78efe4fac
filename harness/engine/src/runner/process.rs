//! Talks to one worker process, from the runner's side.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::prints::Prints;
use crate::build_dir::{Surroundings, WorkerCommand};
use crate::outcome::{Call, Crash, Outcome};
use crate::platform::Process;
use crate::protocol::{self, MAX_REPLY_BYTES, Reply, Request, Trace};

/// Starting is not part of any case's time, and a virus scanner can make it slow.
const START_TIMEOUT: Duration = Duration::from_secs(30);
const END_TIMEOUT: Duration = Duration::from_secs(5);
/// This bounds the extra time on a busy machine, since code can keep itself waiting by starting threads.
const MOST_EXTRA_TIMEOUTS: u32 = 20;
/// One wait for a processor can be many times a short limit.
const LEAST_EXTRA_TIME: Duration = Duration::from_secs(2);
/// A turn of the runner's loop that takes this much longer than asked means that the machine, or the run, stood still.
const LONGEST_TURN: Duration = Duration::from_millis(500);
/// These reads take more than a pipe holds, so only a stream that is still being written is cut short.
const MOST_TRAILING_READS: usize = 64;

pub(super) struct Worker {
    process: Process,
    buffer: Vec<u8>,
    stop: Arc<AtomicBool>,
    /// This comes after the process, so that it is dropped later.
    surroundings: Option<Arc<dyn Surroundings>>,
    /// What the latest request left behind.
    pub trace: Trace,
    /// How long the latest request took.
    pub(crate) latest_wait: Duration,
    /// Whether it has answered a request.
    pub(crate) has_answered: bool,
    /// Whether it can answer another request.
    pub(crate) is_usable: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    Greeting,
    /// A reply, and the trace that follows it.
    Answer,
}

/// Notes what the sandbox around a worker, if it has one, put in the way of a call.
pub(super) struct ObstacleLog(Option<Arc<dyn Surroundings>>);

impl ObstacleLog {
    /// Adds whatever stood in the call's way.
    pub(crate) fn annotate(&self, call: Call) -> Call {
        Call { obstacle: self.0.as_ref().and_then(|surroundings| surroundings.obstacle(&call)), ..call }
    }
}

impl Worker {
    pub(crate) fn start(
        WorkerCommand { command, surroundings }: WorkerCommand,
        stop: Arc<AtomicBool>,
    ) -> io::Result<Self> {
        let process = Process::spawn(command)?;
        let buffer = vec![0; 32 << 10];
        let mut worker = Self {
            process,
            buffer,
            stop,
            surroundings,
            trace: Trace::None,
            latest_wait: Duration::ZERO,
            has_answered: false,
            is_usable: true,
        };
        let mut prints = Prints::default();
        let cause = match worker.receive(Awaited::Greeting, START_TIMEOUT, None, &mut prints)? {
            Ok(Reply::Hello { version }) if version == protocol::VERSION.to_string() => return Ok(worker),
            Ok(Reply::Hello { version }) => format!(
                "it speaks protocol {version}, and this program speaks {}; use the xtask and the harness of one Casebook",
                protocol::VERSION
            ),
            Err(Outcome::Timeout) => format!("it did not announce itself within {} s", START_TIMEOUT.as_secs()),
            Err(Outcome::Crash(crash)) => {
                format!("{crash}, before it announced itself")
            }
            _ => "it did not announce itself".to_owned(),
        };
        Err(io::Error::other(format!("{cause}\n{}", prints.into_text()).trim_end()))
    }

    pub(crate) fn ask(&mut self, request: &Request, timeout: Duration) -> io::Result<Call> {
        let mut prints = Prints::default();
        let start = Instant::now();
        let allowance = request.memory_allowance();
        // A worker that is gone shows itself as such below.
        let _ = self.process.send(&request.encode(), allowance);
        let outcome = match self.receive(Awaited::Answer, timeout, allowance, &mut prints)? {
            Ok(reply) => reply.into_outcome().unwrap_or(Outcome::Crash(Crash::Garbled)),
            Err(outcome) => outcome,
        };
        self.latest_wait = start.elapsed();
        self.has_answered = true;
        self.is_usable &= !matches!(outcome, Outcome::Timeout | Outcome::Crash(_));
        Ok(Call::new(outcome, prints.into_text()))
    }

    /// Says how a worker that has no more to say ends, and what it prints until then.
    pub(crate) fn finish(mut self) -> io::Result<Call> {
        let mut prints = Prints::default();
        let ending = self.receive(Awaited::Answer, END_TIMEOUT, None, &mut prints)?;
        Ok(Call::new(ending.err().unwrap_or(Outcome::Crash(Crash::Garbled)), prints.into_text()))
    }

    /// Says whether the latest request left nothing that the next could see.
    pub(crate) fn is_clean(&self) -> bool {
        self.trace != Trace::InProcess && self.surroundings.as_ref().is_none_or(|it| it.is_untouched())
    }

    /// The worker's folder lasts for as long as the result is held, even once the worker has ended.
    pub(crate) fn obstacle_log(&self) -> ObstacleLog {
        ObstacleLog(self.surroundings.clone())
    }

    /// Waits for the next reply, or what happened in its place.
    fn receive(
        &mut self,
        awaited: Awaited,
        timeout: Duration,
        allowance: Option<u64>,
        prints: &mut Prints,
    ) -> io::Result<Result<Reply, Outcome>> {
        let mut start = Instant::now();
        let mut last_turn = Instant::now();
        let mut allowed = timeout;
        let mut message = Vec::new();
        let received = loop {
            if self.stop.load(Ordering::Relaxed) {
                return Err(io::Error::other("the run was stopped"));
            }
            let turn = last_turn.elapsed();
            last_turn = Instant::now();
            if turn > LONGEST_TURN {
                start += turn;
            }
            let left = allowed.saturating_sub(start.elapsed());
            let arrivals = self.process.wait(left.min(Process::LONGEST_WAIT))?;
            if arrivals.printed {
                self.keep_prints(prints);
            }
            if arrivals.replied {
                let count = self.process.read_reply(&mut self.buffer);
                if count == 0 {
                    break Err(Outcome::Crash(self.process.end()));
                }
                message.extend_from_slice(&self.buffer[..count]);
                match protocol::announced_length(&message) {
                    Some(length) if length > MAX_REPLY_BYTES => break Err(Outcome::Crash(Crash::Garbled)),
                    Some(length) if awaited == Awaited::Greeting && length <= message.len() => {
                        break Reply::decode(&message).ok_or(Outcome::Crash(Crash::Garbled));
                    }
                    Some(length) if length < message.len() => {
                        self.trace = message.pop().and_then(Trace::decode).unwrap_or(Trace::InProcess);
                        break Reply::decode(&message).ok_or(Outcome::Crash(Crash::Garbled));
                    }
                    _ => continue,
                }
            }
            if allowance.is_some_and(|bytes| self.process.exceeds_memory(bytes)) {
                break Err(Outcome::Crash(Crash::OutOfMemory));
            }
            if left.is_zero() {
                // A used worker's waiting includes earlier calls'; its timeouts are never final.
                let elapsed = start.elapsed();
                let waited = if self.has_answered { Duration::ZERO } else { self.process.time_kept_waiting(elapsed) };
                allowed = timeout + waited.min(LEAST_EXTRA_TIME.max(timeout * MOST_EXTRA_TIMEOUTS));
                if elapsed >= allowed {
                    break Err(Outcome::Timeout);
                }
            }
        };
        if received.is_err() {
            self.process.end();
        }
        for _ in 0..MOST_TRAILING_READS {
            if !self.process.wait(Duration::ZERO)?.printed {
                break;
            }
            self.keep_prints(prints);
        }
        Ok(received)
    }

    fn keep_prints(&mut self, prints: &mut Prints) {
        let count = self.process.read_prints(&mut self.buffer);
        prints.push(&self.buffer[..count]);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.process.end();
    }
}
