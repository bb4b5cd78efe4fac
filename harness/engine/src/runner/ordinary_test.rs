//! Runs one ordinary test, in a process of its own.

use std::io;

use super::pool::Pool;
use crate::outcome::Call;
use crate::protocol::Request;
use crate::table::Case;
use crate::workers::{Launch, Workers};

pub(super) fn call(
    pool: &Pool,
    workers: &dyn Workers,
    launch: &Launch,
    request: &Request,
    case: &Case,
) -> io::Result<Call> {
    let mut worker = pool.start(launch, request, |command| {
        command.args(workers.arguments_for_test(&case.id));
    })?;
    let obstacle_log = worker.obstacle_log();
    let answer = worker.ask(request, case.limits.timeout)?;
    let ending = if worker.is_usable { Some(worker.finish()?) } else { None };
    Ok(obstacle_log.annotate(workers.result_of_test(answer, ending)))
}
