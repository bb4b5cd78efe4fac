//! Calls a function on many inputs with one request. The calls share a process, so nothing that they show counts yet.

use std::io;
use std::time::Duration;

use super::Runner;
use super::pool::WorkerUse;
use crate::outcome::Outcome;
use crate::protocol::Request;
use crate::table::{Case, Kind};
use crate::value::Value;

/// After this long, the cases are better called one by one, which shows the one that is slow.
const PATIENCE: Duration = Duration::from_secs(1);

impl Runner {
    /// Gives an outcome for each of `cases`, or `None` for one that needs a call of its own.
    pub fn first_look(
        &self,
        implementation: &str,
        function: &str,
        cases: &[&Case],
    ) -> io::Result<Vec<Option<Outcome>>> {
        let unknown = Ok(vec![None; cases.len()]);
        let Some(first) = cases.first().filter(|case| case.kind == Kind::Function) else { return unknown };
        let Ok((launch, name)) = self.runnable.worker_for(implementation, first.kind, function)? else {
            return unknown;
        };
        let _turn = self.runnable.workers.wait_for_the_ports()?;
        let memory_mb = first.limits.memory_mb;
        let inputs = cases.iter().map(|case| case.input.to_string()).collect();
        let request =
            Request::Calls { implementation: name.to_owned(), function: function.to_owned(), inputs, memory_mb };
        let apart = self.runnable.is_apart(implementation).then(|| implementation.to_owned());
        let worker_use = WorkerUse::Calls { apart, memory_mb };
        let pool = &self.caller.pool;
        let mut worker = pool.take(&worker_use).map_or_else(|| pool.start_for(&launch, &request), Ok)?;
        let call = worker.ask(&request, PATIENCE.min(first.limits.timeout))?;
        let call = worker.obstacle_log().annotate(call);
        if call.obstacle.is_some() {
            return unknown;
        }
        self.caller.release(&worker_use, worker);
        match call.outcome {
            Outcome::Returns(Value::Array(all)) if all.len() == cases.len() => {
                Ok(all.into_iter().map(outcome_in).collect())
            }
            _ => unknown,
        }
    }
}

fn outcome_in(pin: Value) -> Option<Outcome> {
    let Value::Object(mut members) = pin else { return None };
    let (tag, value) = members.pop()?;
    match (tag.as_str(), value) {
        ("returns", value) => Some(Outcome::Returns(value)),
        ("error", Value::String(message)) => Some(Outcome::Error(message)),
        ("panics", Value::String(message)) => Some(Outcome::Panics { message, location: None }),
        _ => None,
    }
}
