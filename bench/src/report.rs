//! Prints the results as rows of a Markdown table.

#[derive(Clone, Copy)]
pub enum Target {
    /// Casebook's figure, divided by the other, may be at most this.
    AtMost(f64),
    /// The other figure, divided by Casebook's, must be at least this.
    TimesFaster(f64),
    None,
}

pub fn header() {
    println!("| Work | Casebook | Beside | | Ratio | Target |\n|---|--:|---|--:|--:|---|");
}

fn shown(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.0} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

fn judged(target: &str, is_met: bool) -> String {
    format!("{target}: {}", if is_met { "met" } else { "**missed**" })
}

pub fn times(work: &str, ours: f64, beside: &str, theirs: f64, target: Target) {
    let ratio = ours / theirs;
    let speed = theirs / ours;
    let (figure, target) = match target {
        Target::AtMost(most) => (format!("{ratio:.2}"), judged(&format!("at most {most}"), ratio <= most)),
        Target::TimesFaster(least) => {
            (format!("{speed:.1} times faster"), judged(&format!("at least {least}"), speed >= least))
        }
        Target::None => (format!("{ratio:.2}"), String::new()),
    };
    println!("| {work} | {} | {beside} | {} | {figure} | {target} |", shown(ours), shown(theirs));
}

pub fn amount(work: &str, amount: f64, unit: &str, most: f64) {
    println!("| {work} | {amount:.0} {unit} | | | | {} |", judged(&format!("at most {most}"), amount <= most));
}

pub fn share(work: &str, count: usize, whole: usize, target: &str, is_met: bool) {
    println!("| {work} | {count} of {whole} | | | | {} |", judged(target, is_met));
}

pub fn skipped(work: &str, why: &str) {
    println!("| {work} | | skipped: {why} | | | |");
}
