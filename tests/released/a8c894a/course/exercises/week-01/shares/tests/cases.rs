casebook::harness! {
    use shares::{candidate, first_pays, repaired} as subject;

    generation = "sample-candidates";

    /// Several parameters, and a type that allows `?`.
    fn split(total: u32, people: u32,) -> Result<Vec<u32>, String> {
        let shares = subject::split(total, people)?;
        Ok(shares)
    }

    fn mean(values: Vec<f64>) { subject::mean(&values) }

    fn shout(mut text: String) {
        subject::shout(&mut text);
        text
    }

    /// By name.
    check adds_up = adds_up;
    check is_even = |_: Bill, shares: Vec<u32>| {
        let is_even = shares.iter().all(|a| shares.iter().all(|b| a.abs_diff(*b) <= 1));
        if is_even { Vec::new() } else { vec!["uneven".to_owned()] }
    };
}

#[derive(serde::Deserialize)]
struct Bill {
    total: u32,
}

fn adds_up(bill: Bill, shares: Vec<u32>) -> Vec<String> {
    if shares.iter().sum::<u32>() == bill.total { Vec::new() } else { vec!["money is lost".to_owned()] }
}
