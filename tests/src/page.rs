//! A page of the manual, as steps that a test can take.

pub enum Step {
    /// A fenced block after a line that ends with the file's name in backticks and a colon.
    File { path: String, text: String, is_added: bool },
    /// A `$` line of a `console` block, with its `# exits N` and the lines under it.
    Command { words: Vec<String>, exit: i32, prints: Vec<String> },
}

/// Every fenced block must be a step, so that none goes untested.
pub fn steps_of(page: &str) -> Vec<Step> {
    let parts: Vec<_> = page.split("```").collect();
    let mut steps = Vec::new();
    for pair in parts.chunks_exact(2) {
        let before = pair[0].trim_end();
        let (language, text) = pair[1].split_once('\n').expect("a fenced block");
        if language == "console" {
            steps.extend(format!("\n{text}").split("\n$ ").skip(1).map(command));
            continue;
        }
        let named = before.strip_suffix("`:").and_then(|before| before.rsplit_once('`'));
        let (lead, path) = named.unwrap_or_else(|| panic!("no file is named for this block:\n{text}"));
        steps.push(Step::File { path: path.to_owned(), text: text.to_owned(), is_added: lead.ends_with("Add to ") });
    }
    steps
}

fn command(text: &str) -> Step {
    let mut lines = text.lines();
    let line = lines.next().expect("a command");
    let (line, exit) = line.split_once("# exits ").unwrap_or((line, "0"));
    Step::Command {
        words: line.split_whitespace().map(str::to_owned).collect(),
        exit: exit.parse().expect("an exit code"),
        prints: lines.map(str::to_owned).collect(),
    }
}
