//! Serves as the process in which exercise code runs. That process is the test binary, started again.
//!
//! `harness!` expands into uses of the items here. It is compiled again on every edit, so few of them are generic.

mod arguments;
mod channel;
mod ordinary_test;
mod panics;
mod program;
mod replies;
mod snapshot;
mod suite;

use std::io;
use std::thread;

use casebook_engine::platform;
use casebook_engine::program::Input;
use casebook_engine::protocol::{self, Reply, Request, Trace};
use casebook_engine::value::{Misfit, Value};

pub use self::arguments::Arguments;
use self::channel::{Channel, flush_prints};
pub use self::ordinary_test::{after_test, before_test};
pub use self::program::exit_code;
pub(crate) use self::program::lay_out;
use self::replies::returns;
pub use self::replies::{
    DebuggedError, DisplayedError, Finished, PlainReturn, SerializedError, once, run_assume, run_check,
};
pub use self::suite::{Check, Function, Label, Role, Suite};
use casebook_engine::value::quoted;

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
    // Nothing runs between two requests, so the state after one is the state before the next.
    let mut before = snapshot::take();
    loop {
        let request = channel.receive()?;
        let reply = answer(suite, &request);
        flush_prints();
        let after = snapshot::take();
        let trace = match (&before, &after) {
            (Some(before), Some(after)) if before.process == after.process && before.thread == after.thread => {
                Trace::None
            }
            (Some(before), Some(after)) if before.process == after.process => Trace::InThread,
            _ => Trace::InProcess,
        };
        before = after;
        channel.send(&reply, trace)?;
        if trace == Trace::InThread {
            return Ok(());
        }
    }
}

fn answer(suite: &Suite, request: &Request) -> Reply {
    let parsed = |json: &str| Value::parse(json).map_err(|error| Misfit::new(error.message));
    let answered = match request {
        Request::Describe => Ok(returns(&suite.declarations())),
        Request::Call { implementation, function, input, .. } => {
            parsed(input).and_then(|input| call(suite.function(Some(implementation), function)?, &input, true))
        }
        Request::Calls { implementation, function, inputs, .. } => {
            suite.function(Some(implementation), function).map(|function| {
                let one = |input: &String| match parsed(input).and_then(|input| call(function, &input, true)) {
                    Ok(Reply::Returns(json)) => format!("{{\"returns\":{json}}}"),
                    Ok(Reply::Error(message)) => format!("{{\"error\":{}}}", quoted(&message)),
                    Ok(Reply::Panics { message, .. }) => format!("{{\"panics\":{}}}", quoted(&message)),
                    _ => "null".to_owned(),
                };
                Reply::Returns(format!("[{}]", inputs.iter().map(one).collect::<Vec<_>>().join(",")))
            })
        }
        Request::Fit { function, input } => {
            parsed(input).and_then(|input| call(suite.function(None, function)?, &input, false))
        }
        Request::Prepare { folder, input } => parsed(input).and_then(|input| {
            let input = Input::read(&input)?;
            match program::move_in(folder.as_ref(), &input) {
                Ok(()) => Ok(returns(&())),
                Err(error) => Ok(Reply::Refused(error.to_string())),
            }
        }),
        Request::Check { name, input, output, .. } => parsed(input).and_then(|input| {
            let check = suite.check(name)?;
            let output = parsed(output)?;
            panics::catch(&mut || check(&input, &output)).unwrap_or_else(Ok)
        }),
    };
    answered.unwrap_or_else(Reply::Misfit)
}

fn call(function: Function, input: &Value, should_call: bool) -> Result<Reply, Misfit> {
    let arguments = Arguments::new(input, should_call);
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
