//! Serves as the process in which exercise code runs. That process is the test binary, started again.

mod binding;
mod ordinary_test;
mod panics;
mod program;
mod snapshot;

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::thread;

use casebook_engine::platform;
use casebook_engine::program::Input;
use casebook_engine::protocol::{self, MAX_REPLY_BYTES, Reply, Request, Trace};
use casebook_engine::value::{MAX_VALUE_BYTES, Misfit, Value};

pub use self::binding::*;
pub use self::ordinary_test::{after_test, before_test};
pub use self::program::exit_code;
pub(crate) use self::program::lay_out;

/// A main thread has this much stack on Linux and macOS. Fixing the size makes recursion end alike everywhere.
const STACK_BYTES: usize = 8 << 20;
/// This is enough for a thread that runs no exercise code.
const SMALL_STACK_BYTES: usize = 128 << 10;

/// Answers requests until the runner is gone.
pub fn serve(suite: &'static Suite) -> ! {
    // SAFETY: there is no other thread yet.
    unsafe { std::env::remove_var(protocol::WORKER_VARIABLE) };
    let parent = platform::Parent::current();
    let calls = thread::Builder::new().stack_size(SMALL_STACK_BYTES).spawn(move || {
        if let Err(error) = answer_all(suite)
            && error.kind() != io::ErrorKind::UnexpectedEof
        {
            eprintln!("the worker cannot reach its runner: {error}");
        }
        platform::end_worker()
    });
    match calls {
        Ok(_) => parent.wait_until_gone(),
        Err(error) => eprintln!("the worker cannot start a thread: {error}"),
    }
    platform::end_worker()
}

/// A worker's side of the talk with its runner.
struct Channel {
    requests: BufReader<File>,
    replies: File,
    allowance: Option<u64>,
}

impl Channel {
    fn open() -> io::Result<Self> {
        let (requests, mut replies) = platform::take_channel()?;
        replies.write_all(&Reply::Hello { version: protocol::VERSION.to_string() }.encode())?;
        Ok(Self { requests: BufReader::new(requests), replies, allowance: None })
    }

    /// Reads the next request, and sets its limit on memory.
    fn receive(&mut self) -> io::Result<Request> {
        let mut message = vec![0; 4];
        self.requests.read_exact(&mut message)?;
        let length = protocol::announced_length(&message).unwrap_or_default();
        message.resize(length, 0);
        self.requests.read_exact(&mut message[4..])?;
        let request =
            Request::decode(&message).ok_or_else(|| io::Error::other("it sent something that is no request"))?;
        drop(message);
        if request.memory_allowance() != self.allowance {
            self.allowance = request.memory_allowance();
            platform::limit_own_memory(self.allowance)?;
        }
        Ok(request)
    }

    fn send(&mut self, reply: &Reply, trace: Trace) -> io::Result<()> {
        let mut reply = reply.encode();
        if reply.len() > MAX_REPLY_BYTES {
            reply = Reply::Refused(format!("its message is longer than the limit of {} MiB", MAX_VALUE_BYTES >> 20))
                .encode();
        }
        reply.push(trace.encode());
        self.replies.write_all(&reply)
    }
}

fn answer_all(suite: &Suite) -> io::Result<()> {
    panics::record_in_place_of_printing();
    let mut channel = Channel::open()?;
    loop {
        thread::scope(|scope| {
            let builder = thread::Builder::new().name("case".to_owned()).stack_size(STACK_BYTES);
            let calls = builder.spawn_scoped(scope, || answer_while_the_thread_is_clean(suite, &mut channel))?;
            calls.join().unwrap_or_else(|_| Err(io::Error::other("its thread panicked")))
        })?;
    }
}

fn answer_while_the_thread_is_clean(suite: &Suite, channel: &mut Channel) -> io::Result<()> {
    // The first use of each of these changes the state, which is not to be put down to a call.
    flush_prints();
    let _ = panics::catch(&mut || ());
    loop {
        let request = channel.receive()?;
        let before = snapshot::take();
        let reply = answer(suite, &request);
        flush_prints();
        let trace = match (before, snapshot::take()) {
            (Some(before), Some(after)) if before.process == after.process && before.thread == after.thread => {
                Trace::None
            }
            (Some(before), Some(after)) if before.process == after.process => Trace::InThread,
            _ => Trace::InProcess,
        };
        channel.send(&reply, trace)?;
        if trace == Trace::InThread {
            return Ok(());
        }
    }
}

/// A last line without a line end is still in the buffer, and belongs to the call that printed it.
fn flush_prints() {
    let _ = io::stdout().flush();
    let _ = io::stderr().flush();
}

fn answer(suite: &Suite, request: &Request) -> Reply {
    let parsed = |json: &str| Value::parse(json).map_err(|error| Misfit::new(error.message));
    let answered = match request {
        Request::Describe => Ok(returns(&suite.declarations())),
        Request::Call { implementation, function, input, .. } => {
            parsed(input).and_then(|input| call(suite.function(Some(implementation), function)?, &input, true))
        }
        Request::Fit { function, input } => {
            parsed(input).and_then(|input| call(suite.function(None, function)?, &input, false))
        }
        Request::Prepare { folder, input } => parsed(input).and_then(|input| Input::read(&input)).map(|input| {
            program::move_in(folder.as_ref(), &input)
                .map_or_else(|error| Reply::Refused(error.to_string()), |()| returns(&()))
        }),
        Request::Check { name, input, output, .. } => parsed(input).and_then(|input| {
            let check = suite.check(name)?;
            let output = parsed(output)?;
            panics::catch(&mut || check(&input, &output)).unwrap_or_else(Ok)
        }),
    };
    answered.unwrap_or_else(Reply::Misfit)
}

fn call(function: Function, input: &Value, proceed: bool) -> Result<Reply, Misfit> {
    let arguments = Arguments::new(input, proceed);
    panics::catch(&mut || function(&arguments)).unwrap_or_else(|panic| match panic {
        // A parameter's own `Deserialize` panicked, which must not satisfy `panics`.
        Reply::Panics { message, .. } if !arguments.were_read() => {
            Err(Misfit::new(format!("reading it panicked: {message}")))
        }
        panic => Ok(panic),
    })
}

/// Calls a function in this very process, for a debugger.
pub(crate) fn call_here(suite: &Suite, implementation: &str, function: &str, input: &Value) -> Reply {
    panics::record_in_place_of_printing();
    suite
        .function(Some(implementation), function)
        .and_then(|function| call(function, input, true))
        .unwrap_or_else(Reply::Misfit)
}
