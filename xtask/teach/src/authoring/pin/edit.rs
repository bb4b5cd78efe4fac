//! Changes what a table's text says of implementations, or adds bare cases, and changes no other byte.

use std::collections::BTreeMap;

use anyhow::Result;
use casebook_course::files;
use casebook_engine::value::{self, Member, Node, quoted};

use casebook_course::table_text::{self, Draft, WIDTH};

/// Maps a case's position to the implementations whose pins change there. `None` removes a pin.
pub type Changes = BTreeMap<usize, Vec<(String, Option<Draft>)>>;

/// `fails` reads best right after these.
const BEFORE_FAILS: &[&str] = &["id", "input", "expected", "error", "panics", "check"];

pub fn apply(text: &str, changes: &Changes) -> Result<String> {
    let root = value::parse(text)?;
    let on_table: Vec<_> = root.get("fails").map_or(&[][..], Node::members).iter().map(|pin| &*pin.key).collect();
    let cases = root.get("cases").map_or(&[][..], Node::items);
    let step = indent_before(text, &root.members()[0]).filter(|step| !step.is_empty()).unwrap_or("  ");
    let mut out = String::new();
    let mut copied = 0;
    for (&position, pins) in changes {
        let span = &cases[position].span;
        let mut case = Editor { text: text[span.clone()].to_owned(), step, file: text };
        for (name, pin) in pins {
            // Only a `null` takes a table's pin off a case.
            case.set_pin(name, pin.clone().or_else(|| on_table.contains(&&**name).then(Draft::null)), &on_table)?;
        }
        case.wrap_fails()?;
        out += &text[copied..span.start];
        out += &case.text;
        copied = span.end;
    }
    Ok(out + &text[copied..])
}

/// Takes out all that the table says of these implementations.
pub(crate) fn without(text: &str, names: &[&str]) -> Result<String> {
    let mut table = Editor { text: text.to_owned(), step: "", file: text };
    for (key, name) in ["mistakes", "fails"].into_iter().flat_map(|key| names.iter().map(move |name| (key, name))) {
        let root = value::parse(&table.text)?;
        match root.get(key).filter(|it| it.get(name).is_some()) {
            Some(named) if named.members().len() > 1 => table.remove(named, name),
            Some(_) => table.remove(&root, key),
            None => {}
        }
    }
    let root = value::parse(&table.text)?;
    let removed_from = |case: &Node| {
        let pins = case.get("fails").map_or(&[][..], Node::members).iter();
        pins.filter(|pin| names.contains(&&*pin.key)).map(|pin| (pin.key.clone(), None)).collect::<Vec<_>>()
    };
    let changes = root.get("cases").map_or(&[][..], Node::items).iter().map(removed_from).enumerate();
    apply(&table.text, &changes.filter(|(_, pins)| !pins.is_empty()).collect())
}

/// Adds a case for each of these ids, after the others.
pub(crate) fn with_cases(text: &str, ids: &[String]) -> Result<String> {
    let case = |id: &String| Draft::object([("id", Draft::text(id))]).on_lines("    ", "  ");
    table_text::with_cases(text, &Vec::from_iter(ids.iter().map(case)))
}

/// Gives the space before a member that starts its line.
fn indent_before<'a>(text: &'a str, member: &Member) -> Option<&'a str> {
    let before = &text[..member.key_span.start];
    let rest = before.trim_end_matches([' ', '\t']);
    rest.ends_with('\n').then(|| &before[rest.len()..])
}

/// Edits the text of one case.
struct Editor<'a> {
    text: String,
    step: &'a str,
    file: &'a str,
}

impl Editor<'_> {
    fn set_pin(&mut self, name: &str, pin: Option<Draft>, on_table: &[&str]) -> Result<()> {
        let case = value::parse(&self.text)?;
        let fails = case.get("fails");
        let holds_others = fails.is_some_and(|fails| fails.members().iter().any(|member| member.key != name));
        match (fails, pin) {
            (Some(fails), Some(pin)) if holds_others || fails.get(name).is_some() => self.set(fails, name, &pin, &[]),
            (Some(fails), None) if holds_others => self.remove(fails, name),
            (_, None) => self.remove(&case, "fails"),
            (_, Some(pin)) => {
                let all_lifted = fails.is_some_and(Node::is_null);
                let lifted = on_table.iter().filter(|other| all_lifted && **other != name);
                let pins = [(name, pin)].into_iter().chain(lifted.map(|other| (*other, Draft::null())));
                self.set(&case, "fails", &Draft::object(pins), BEFORE_FAILS);
            }
        }
        Ok(())
    }

    /// Pins are added one at a time, so a `fails` that began on one line can outgrow it.
    fn wrap_fails(&mut self) -> Result<()> {
        let case = value::parse(&self.text)?;
        let Some(fails) = case.members().iter().find(|member| member.key == "fails") else { return Ok(()) };
        let Some(indent) = indent_before(&self.text, fails) else { return Ok(()) };
        let line = &self.text[fails.key_span.start..fails.node.span.end];
        if !line.contains('\n') && indent.len() + line.chars().count() >= WIDTH {
            let wrapped = Draft::as_written(&fails.node, &self.text).on_lines(indent, self.step);
            self.text.replace_range(fails.node.span.clone(), &files::with_line_ends_of(self.file, &wrapped));
        }
        Ok(())
    }

    /// A new member goes after the last of `after`, or at the end. The object has a member already.
    fn set(&mut self, object: &Node, key: &str, value: &Draft, after: &[&str]) {
        let members = object.members();
        let old = members.iter().find(|member| member.key == key);
        let neighbour = old.or(members.iter().rfind(|member| after.contains(&&*member.key)));
        let neighbour = neighbour.unwrap_or(&members[members.len() - 1]);
        let label = format!("{}{}", quoted(key), &self.text[neighbour.key_span.end..neighbour.node.span.start]);
        let (gap, written) = match indent_before(&self.text, neighbour) {
            Some(indent) => (format!("\n{indent}"), value.laid_out(indent.len() + label.len(), indent, self.step)),
            None => (" ".to_owned(), value.on_one_line()),
        };
        let (span, new) = match old {
            Some(old) => (old.node.span.clone(), written),
            None => (neighbour.node.span.end..neighbour.node.span.end, format!(",{gap}{label}{written}")),
        };
        self.text.replace_range(span, &files::with_line_ends_of(self.file, &new));
    }

    /// The object must have another member.
    fn remove(&mut self, object: &Node, key: &str) {
        let members = object.members();
        let span = match members.iter().position(|member| member.key == key) {
            None => return,
            Some(0) => members[0].key_span.start..members[1].key_span.start,
            Some(position) => members[position - 1].node.span.end..members[position].node.span.end,
        };
        self.text.replace_range(span, "");
    }
}
