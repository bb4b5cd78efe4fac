//! What a language hands to marking, so that it can show that a test could have failed.

/// A file of tests in which each test is followed by its controls: copies of itself, each with one value changed.
pub struct ControlFile {
    /// This is its path from the exercise's folder.
    pub name: String,
    /// This is the path of the file that it is made from.
    pub original: String,
    pub source: String,
    /// Each pair holds the ids of a test and of one of its controls.
    controls: Vec<(String, String)>,
    /// This holds, for each line of `source`, the number of the line that it came from.
    origins: Vec<usize>,
}

/// The say that a submission could have in what a test's assertion means.
pub struct Influence {
    /// A wrong yes costs time, and no mark.
    pub(crate) calls_for_controls: bool,
    /// The submission has this word, which can change an assertion, and the worked repair does without it.
    pub(crate) own_word: Option<&'static str>,
}

impl ControlFile {
    pub fn named(name: String, original: String) -> Self {
        Self { name, original, source: String::new(), controls: Vec::new(), origins: Vec::new() }
    }

    /// Appends `text` on lines of its own. It began on the line `origin`.
    pub fn push(&mut self, text: &str, origin: usize) {
        self.origins.extend(origin..=origin + text.matches('\n').count());
        self.source += text;
        self.source.push('\n');
    }

    pub(crate) fn add_control(&mut self, test: String, control: String) {
        self.controls.push((test, control));
    }

    pub(crate) fn controls_of<'a>(&'a self, test: &'a str) -> impl Iterator<Item = &'a str> {
        self.controls.iter().filter(move |(original, _)| original == test).map(|(_, control)| control.as_str())
    }

    pub(crate) fn original_line(&self, line: usize) -> usize {
        self.origins.get(line.wrapping_sub(1)).copied().unwrap_or(line)
    }
}
