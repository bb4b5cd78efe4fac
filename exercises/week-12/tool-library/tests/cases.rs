use serde::Deserialize;
use tool_library::{Step, Stock};

casebook::harness! {
    use tool_library::{
        candidate, sweeps_holds, to_the_back, off_the_agenda, one_jump, never_lost, stale_release, repaired
    } as subject;

    fn run(stock: Stock, steps: Vec<Step>) {
        let mut desk = subject::Desk::new(stock);
        steps.into_iter().map(|step| desk.step(step)).collect::<Vec<_>>()
    }

    assume run = |input: Input| {
        input.steps.len() <= 200 && !input.steps.iter().any(|step| matches!(step, Step::Wait(366..)))
    };
}

#[derive(Deserialize)]
struct Input {
    steps: Vec<Step>,
}
