//! The pages' templates. Every value that goes into one of HTML is escaped.

use anyhow::Result;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

pub(crate) const FEEDBACK: &str = "feedback.html";
pub(crate) const FEEDBACK_AS_TEXT: &str = "feedback.txt";
pub(crate) const REVIEW: &str = "review.html";
pub(crate) const REPORT: &str = "report.html";

/// A bar fills at most this percentage of its cell, which leaves room for the count.
pub(crate) const WIDEST_BAR: usize = 65;

/// Every page has this style, and so has the page of `mark`.
pub(crate) const LOOK: &str = include_str!("look.css");

pub(crate) struct Pages(Environment<'static>);

impl Pages {
    pub(crate) fn new() -> Result<Self> {
        let mut environment = Environment::new();
        // The ending of these names is what turns escaping on.
        environment.add_template("look.html", LOOK)?;
        environment.add_template("pieces.html", include_str!("pieces.html"))?;
        environment.add_template(FEEDBACK, concat!(include_str!("head.html"), include_str!("feedback.html")))?;
        environment.add_template(REPORT, concat!(include_str!("head.html"), include_str!("report.html")))?;
        environment.add_template(REVIEW, concat!(include_str!("head.html"), include_str!("review.html")))?;
        environment.add_template(FEEDBACK_AS_TEXT, include_str!("feedback.in"))?;
        Ok(Self(environment))
    }

    pub(crate) fn render(&self, name: &str, values: &impl Serialize) -> Result<String> {
        Ok(self.0.get_template(name)?.render(Serde(values))?)
    }
}
